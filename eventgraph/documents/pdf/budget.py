"""Limits on the work that a PDF can ask for. pdfminer has none, and a few kilobytes can unpack to gigabytes."""

import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress

from pdfminer import pdftypes
from pdfminer.ascii85 import ascii85decode, asciihexdecode
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFStream
from pdfminer.runlength import rldecode

from eventgraph.documents.limits import MB, Allowance
from eventgraph.errors import InputError

# Pages pack to about a fifth.
_BYTES_FOR_ANY_FILE, _TIMES_FILE_SIZE = 1 * MB, 20
_STEPS_FOR_ANY_FILE, _STEPS_A_BYTE = 1_000_000, 4
_STEPS_TO_START = 50  # on a page, or on a figure that it reuses
_BYTES_A_STEP = 20  # of spaces, comments and pictures
_INSTRUCTION_WORD = re.compile(rb"[A-Za-z]+|[0-9.]+|[(<\[/'\"]")
_MAX_STREAM_BYTES = 50 * MB
_RUN_LENGTH_GROWTH = 64


def drawing_allowance(file_size: int) -> Allowance:
    """The steps that a file's pages may take. A step is a letter, or a word or number of the instructions."""
    limit = max(_STEPS_FOR_ANY_FILE, _STEPS_A_BYTE * file_size)
    return Allowance(limit, f"its pages draw more than the limit for a PDF of its size, {limit:,} steps")


def steps_in(instructions: bytes) -> int:
    words = sum(1 for _ in _INSTRUCTION_WORD.finditer(instructions))
    return _STEPS_TO_START + words + len(instructions) // _BYTES_A_STEP


class MeasuringParser(PDFParser):
    """A parser whose streams are measured before they are unpacked."""

    def __init__(self, content: bytes) -> None:
        super().__init__(io.BytesIO(content))
        limit = _BYTES_FOR_ANY_FILE + _TIMES_FILE_SIZE * len(content)
        refusal = f"its pages unpack to over the limit for a PDF of its size, {limit / MB:,.1f} MB"
        self._allowance = Allowance(limit, refusal)

    def push(self, *entries: tuple[int, object]) -> None:
        for position, entry in entries:
            if isinstance(entry, PDFStream):
                entry = MeasuredStream(entry, self._allowance)
            super().push((position, entry))  # type: ignore[arg-type]


class MeasuredStream(PDFStream):
    def __init__(self, stream: PDFStream, allowance: Allowance) -> None:
        super().__init__(stream.attrs, stream.rawdata or b"", stream.decipher)
        self._allowance = allowance
        self.is_damaged = False

    def decode(self) -> None:
        data = self.rawdata or b""
        if self.decipher and self.objid is not None and self.genno is not None:
            data = self.decipher(self.objid, self.genno, data, self.attrs)
        for name, _ in self.get_filters():
            data = self._measured(self._unpacked(name, data))
        super().decode()

    def _measured(self, pieces: Iterable[bytes]) -> bytes:
        whole = bytearray()
        for piece in pieces:
            self._allowance.spend(len(piece))
            whole += piece
            if len(whole) > _MAX_STREAM_BYTES:
                raise InputError(f"a part of it unpacks to over the limit of {_MAX_STREAM_BYTES // MB} MB")
        return bytes(whole)

    def _unpacked(self, name: object, data: bytes) -> Iterator[bytes]:
        if name in pdftypes.LITERALS_FLATE_DECODE:
            yield from self._inflated(data)
        elif name in pdftypes.LITERALS_LZW_DECODE:
            yield from LZWDecoder(io.BytesIO(data)).run()
        elif name in pdftypes.LITERALS_ASCII85_DECODE:
            yield ascii85decode(data)
        elif name in pdftypes.LITERALS_ASCIIHEX_DECODE:
            yield asciihexdecode(data)
        elif name in pdftypes.LITERALS_RUNLENGTH_DECODE:
            self._allowance.spend(len(data) * _RUN_LENGTH_GROWTH)
            yield rldecode(data)
        elif name in pdftypes.LITERALS_CCITTFAX_DECODE:
            raise InputError("it is broken: a part that is no picture is packed as one")

    def _inflated(self, data: bytes) -> Iterator[bytes]:
        inflater = zlib.decompressobj()
        with suppress(zlib.error):
            while piece := inflater.decompress(data, MB // 16):
                yield piece
                data = inflater.unconsumed_tail
        self.is_damaged |= bool(self.rawdata) and not inflater.eof
