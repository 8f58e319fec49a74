"""The named queries in queries/."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from pathlib import Path

from eventgraph.resources import QUERIES


@cache
def named_queries() -> dict[str, Path]:
    return {path.stem: path for path in sorted(QUERIES.glob("*.rq"))}


def descriptions() -> Iterator[str]:
    """Each name, with the comment that its file opens with."""
    width = max(map(len, named_queries()))
    for name, path in named_queries().items():
        comment = takewhile(lambda line: line.startswith("#"), path.read_text(encoding="utf-8").splitlines())
        yield from (f"{'' if number else name:{width}} {line[1:]}" for number, line in enumerate(comment))
