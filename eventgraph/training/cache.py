"""Slow results kept on disk under a hash of what they were made from, so that a stale one is never used."""

import hashlib
import logging
import pickle
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import cast

log = logging.getLogger(__name__)


def content_key(*sources: Iterable[object]) -> str:
    """A hash of the items of each source: a file by its bytes, a tensor by its values, anything else by its repr."""
    digest = hashlib.sha256()
    for source in sources:
        for item in source:
            if isinstance(item, Path):
                digest.update(item.read_bytes())
            elif hasattr(item, "numpy"):
                digest.update(item.numpy().tobytes())
            else:
                digest.update(repr(item).encode())
    return digest.hexdigest()[:12]


def kept[T](work: Path, name: str, key: str, make: Callable[[], T]) -> T:
    """What `make` returns, from the work folder if it has been made under this key before."""
    path = work / f"{name}-{key}.pickle"
    if not path.exists():
        log.info("Making %s", name)
        path.with_suffix(".partial").write_bytes(pickle.dumps(make()))
        path.with_suffix(".partial").replace(path)
    return cast(T, pickle.loads(path.read_bytes()))
