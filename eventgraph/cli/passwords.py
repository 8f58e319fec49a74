"""Keeps a store's password off stderr, even where it was typed in the wrong place and an error repeats it."""

import re
import sys
from collections.abc import Iterable
from typing import Any, TextIO

_PASSWORD = re.compile(r"(?<=://)([^\s:/@]*:)\S+(?=@)|(password=)[^\s&'\"]+", re.IGNORECASE)


class _Masked:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        return self._stream.write(_PASSWORD.sub(lambda found: f"{found[1] or found[2]}***", text))

    def __getattr__(self, name: str) -> Any:
        if name == "buffer":  # through which a library would go round the mask
            raise AttributeError(name)
        return getattr(self._stream, name)


def mask_passwords(arguments: Iterable[str]) -> None:
    if any(map(_PASSWORD.search, arguments)):
        sys.stderr = _Masked(sys.stderr)
