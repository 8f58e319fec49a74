"""Limits on the work that a PDF can ask for. pdfminer has none, and a few kilobytes can unpack to gigabytes."""

import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress

from pdfminer import pdftypes
from pdfminer.ascii85 import ascii85decode, asciihexdecode
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFStream
from pdfminer.runlength import rldecode

from eventgraph.documents.limits import MB
from eventgraph.errors import InputError

# Pages pack to about a fifth, and pages that share a letterhead draw it again each time.
_BYTES_FOR_ANY_FILE, _TIMES_FILE_SIZE = 1 * MB, 20
_MAX_STREAM_BYTES = 50 * MB
_RUN_LENGTH_GROWTH = 64


class Allowance:
    """A number of bytes that may be used, in step with the size of the file."""

    def __init__(self, file_size: int) -> None:
        self._limit = self.left = _BYTES_FOR_ANY_FILE + _TIMES_FILE_SIZE * file_size

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise InputError(f"its pages unpack to over the limit for a PDF of its size, {self._limit / MB:,.1f} MB")


class MeasuringParser(PDFParser):
    """A parser whose streams are measured before they are unpacked."""

    def __init__(self, content: bytes) -> None:
        super().__init__(io.BytesIO(content))
        self._allowance = Allowance(len(content))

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
