"""Bytes to text: UTF-8, UTF-16 with a byte-order mark, or Windows-1252, with Unix line ends."""

import io
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import IO

from bs4.dammit import EncodingDetector, UnicodeDammit

from eventgraph.documents.limits import LINE_BYTES, MB
from eventgraph.errors import InputError

_BLOCK = 2 * MB
_SAMPLE = 4000
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f]")
_BYTES_AS_THEY_ARE = "latin-1"
_USUAL_ENCODINGS = re.compile(r"utf-?(8|16)|(us-)?ascii|iso-?8859-1|latin-?1|windows-1252", re.IGNORECASE)
_NOT_ASCII = re.compile("[\x80-\xff]+")


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return "".join(text_blocks(file))
    except OSError as error:
        raise InputError(error.strerror or str(error)) from error


def decoded(content: bytes) -> str:
    return "".join(text_blocks(io.BytesIO(content)))


def decoded_markup(content: bytes, declared: str | None = None) -> str:
    """HTML or XML, in the encoding that it or its server declares, unless it has since been saved as UTF-8."""
    declared = declared or EncodingDetector.find_declared_encoding(content, is_html=True)
    if not declared or _USUAL_ENCODINGS.fullmatch(declared):
        return decoded(content)
    return UnicodeDammit(content, user_encodings=["utf-8", declared]).unicode_markup or ""


def text_lines(stream: IO[bytes]) -> Iterator[str]:
    return (line for block in text_blocks(stream) for line in io.StringIO(block))


def text_blocks(stream: IO[bytes]) -> Iterator[str]:
    """Whole lines, some thousands at a time, so that a file of any size can be read."""
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    head = buffered.peek(4)[:4]
    rest, marked = EncodingDetector.strip_byte_order_mark(head)
    buffered.read(len(head) - len(rest))
    is_wide = marked not in (None, "utf-8")
    lines = io.TextIOWrapper(buffered, marked if is_wide else _BYTES_AS_THEY_ARE, errors="replace")
    while block := lines.read(_BLOCK):
        if len(_CONTROL.findall(block, 0, _SAMPLE)) > 1 + min(len(block), _SAMPLE) / 20:
            raise InputError("not text: it is binary, or UTF-16 without a byte-order mark")
        block += lines.readline(LINE_BYTES)
        if len(block) >= _BLOCK + LINE_BYTES:
            raise InputError(f"a line is over the limit of {LINE_BYTES // MB} MB; the file was read no further")
        yield block if is_wide or block.isascii() else _NOT_ASCII.sub(lambda run: _characters(run[0]), block)


@lru_cache(maxsize=10_000)
def _characters(run: str) -> str:
    """Each run of bytes outside ASCII is decoded by itself, so that a stray one cannot garble the others."""
    # The space keeps "ÿþ" from being taken for a byte-order mark.
    content = f" {run}".encode(_BYTES_AS_THEY_ARE)
    return (UnicodeDammit(content, ["utf-8", "windows-1252", "latin-1"]).unicode_markup or "")[1:]
