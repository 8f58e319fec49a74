"""The lines of text that each page of a PDF draws.

pdfminer's own layout analysis is not used. It reads only text that lies level, and cuts a justified line at wide gaps.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdffont import PDFFont, PDFType3Font, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import stream_value
from pdfminer.utils import MATRIX_IDENTITY, Matrix

from eventgraph.documents.limits import Allowance, check_characters
from eventgraph.documents.pdf.budget import MeasuringParser, drawing_allowance, steps_in
from eventgraph.errors import InputError

_MAX_PAGE_CHARACTERS = 200_000  # a broadsheet's page has 40,000
_STEPS_A_LINE = 5  # for finding its column and paragraph
_STAMP_CHARACTERS, _SCAN_SHARE, _OUTLINED_SHAPES = 300, 0.2, 200  # a scan can have a stamp or heading in real text
_MARGIN = 0.09  # of a page's height, where running heads and page numbers stand
# Gaps, in units of the font's size.
_WORD_GAP, _COLUMN_GAP, _JUSTIFIED_GAP = 0.13, 1.2, 8


@dataclass(slots=True)
class Line:
    """Its measures are taken with the page turned so that the line is upright. `base` grows upwards."""

    turns: int  # quarter turns from level
    left: float
    right: float
    base: float
    size: float
    pieces: list[str] = field(default_factory=list)
    votes: int = 1  # for `size` and `base`, which are those of most of its letters and not of a footnote's mark
    text: str = ""
    is_in_margin: bool = False


@dataclass
class Page:
    number: int
    lines: list[Line] = field(default_factory=list)
    characters: int = 0
    unreadable: int = 0  # characters whose font does not say which letters they are
    picture_share: float = 0  # of the page's area
    shapes: int = 0
    is_damaged: bool = False

    @property
    def is_scanned(self) -> bool:
        """Whether it is a picture with little or no text. Letters that are drawn as outlines are a shape each."""
        size = sum(len(line.text) for line in self.lines if not line.is_in_margin)
        is_drawn = self.picture_share > (_SCAN_SHARE if size else 0.02) or self.shapes > _OUTLINED_SHAPES
        return is_drawn and size < _STAMP_CHARACTERS


def drawn_pages(content: bytes) -> Iterator[Page]:
    resources = PDFResourceManager()
    device = _LineDevice(resources, drawing_allowance(len(content)))
    characters = 0
    for number, page in enumerate(PDFPage.create_pages(PDFDocument(MeasuringParser(content))), 1):
        device.page = Page(number)
        # Not process_page, which turns the page as a viewer shows it.
        _Interpreter(resources, device).render_contents(page.resources, page.contents)
        check_characters(characters := characters + device.page.characters)
        yield _finished(device.page, page.mediabox)


def _finished(page: Page, box: tuple[float, float, float, float]) -> Page:
    page.picture_share /= abs((box[2] - box[0]) * (box[3] - box[1])) or 1
    for line in page.lines:
        line.text = " ".join("".join(line.pieces).split())
        line.pieces.clear()
        low, high = sorted((_upright(box[0], box[1], line.turns)[1], _upright(box[2], box[3], line.turns)[1]))
        line.is_in_margin = not _MARGIN < (line.base + line.size / 3 - low) / (high - low or 1) < 1 - _MARGIN
    # A line is drawn twice to look bold, or to have a shadow.
    once = {(line.text, round(line.left / 4), round(line.base / 4)): line for line in page.lines if line.text}
    page.lines = list(once.values())
    return page


def _upright(x: float, y: float, turns: int) -> tuple[float, float]:
    return ((x, y), (y, -x), (-x, -y), (-y, x))[turns]


class _LineDevice(PDFTextDevice):
    """pdfminer calls its methods for each thing that a page draws."""

    def __init__(self, resources: PDFResourceManager, allowance: Allowance) -> None:
        super().__init__(resources)
        self.allowance = allowance
        self.page = Page(0)

    def render_char(
        self, matrix: Matrix, font: PDFFont, fontsize: float, scaling: float, rise: float, cid: int, *colours: object
    ) -> float:
        advance = font.char_width(cid) * fontsize * scaling
        self.allowance.spend(1)
        self.page.characters += 1
        if self.page.characters > _MAX_PAGE_CHARACTERS:
            raise InputError(f"page {self.page.number} is over the limit of {_MAX_PAGE_CHARACTERS:,} characters")
        try:
            letter = font.to_unichr(cid)
        except PDFUnicodeNotDefined:
            self.page.unreadable += 1
            letter = "\ufffd"
        a, b, c, d, x, y = matrix
        sign = math.copysign(1, fontsize)
        turns = round(math.atan2(b * sign, a * sign) / (math.pi / 2)) % 4
        size = abs(fontsize) * math.hypot(c, d)
        if isinstance(font, PDFType3Font):  # which has units of its own
            size *= abs(font.get_height()) or 1
        left, base = _upright(x, y, turns)
        self._add(letter, Line(turns, left, left + abs(advance) * math.hypot(a, b), base, size or 1))
        return float(advance)

    def _add(self, letter: str, glyph: Line) -> None:
        line = self.page.lines[-1] if self.page.lines else None
        if letter.isspace():  # which has no ink, so it does not count in the line's measures
            if line and glyph.left > line.right - glyph.size:
                line.pieces.append(" ")
            return
        if line is None or not _continues(line, glyph):
            self.allowance.spend(_STEPS_A_LINE)
            glyph.pieces.append(letter)
            self.page.lines.append(glyph)
            return
        if glyph.left - line.right > _WORD_GAP * glyph.size:
            line.pieces.append(" ")
        line.votes += 1 if abs(glyph.size - line.size) < 0.1 else -1
        if line.votes <= 0:
            line.size, line.base, line.votes = glyph.size, glyph.base, 1
        line.pieces.append(letter)
        line.right = max(line.right, glyph.right)

    def render_image(self, name: str, stream: object) -> None:
        a, b, c, d, _, _ = self.ctm or MATRIX_IDENTITY
        self.page.picture_share += abs(a * d - b * c)

    def paint_path(self, *path: Any) -> None:
        self.page.shapes += 1


def _continues(line: Line, glyph: Line) -> bool:
    size = max(line.size, glyph.size)
    if glyph.turns != line.turns or abs(glyph.base - line.base) > 0.6 * size:
        return False
    # Justified text widens the space that it draws. Between columns none is drawn.
    widest = _JUSTIFIED_GAP if line.pieces[-1].isspace() else _COLUMN_GAP
    return -size < glyph.left - line.right < widest * size


class _Interpreter(PDFPageInterpreter):
    device: _LineDevice

    def execute(self, streams: Sequence[object]) -> None:
        """Called for each page, and again for each use of a figure, so that reuse is paid for."""
        for stream in map(stream_value, streams):
            self.device.allowance.spend(steps_in(stream.get_data()))
            self.device.page.is_damaged |= getattr(stream, "is_damaged", False)
        super().execute(streams)

    def pop(self, n: int) -> list[Any]:
        """pdfminer's own copies the whole stack each time, which a page of spare numbers makes endless."""
        start = max(len(self.argstack) - n, 0)
        taken = self.argstack[start:]
        del self.argstack[start:]
        return taken

    def do_Do(self, xobjid_arg: Any) -> None:  # noqa: N802
        super().do_Do(xobjid_arg)
        self.device.set_ctm(self.ctm)  # pdfminer leaves the figure's own in force
