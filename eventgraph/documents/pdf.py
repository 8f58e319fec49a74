"""A PDF with a text layer, as one article whose printed lines are joined into paragraphs again."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pdfminer.high_level import extract_pages
from pdfminer.layout import LAParams, LTContainer, LTItem, LTTextLine
from pdfminer.pdfdocument import PDFEncryptionError

from eventgraph.documents.articles import article
from eventgraph.documents.columns import Options
from eventgraph.documents.document import Document
from eventgraph.documents.limits import check_characters
from eventgraph.documents.sources import Source
from eventgraph.errors import InputError

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_PAGE_NUMBER = re.compile(r"\W*(page )?\d+(\s*(of|/)\s*\d+)?\W*", re.IGNORECASE)
_MARGIN = 0.09  # of a page's height, where running heads and page numbers stand
_RAGGED = 0.12  # of a column's width


class _Line(NamedTuple):
    text: str
    left: float
    right: float
    top: float
    height: float
    is_in_margin: bool


def read_pdf(source: Source, options: Options) -> Iterator[Document]:
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    try:
        lines = _without_running_heads(list(_lines(source.whole())))
    except PDFEncryptionError as error:
        raise InputError("it needs a password") from error
    if sum(len(re.findall(r"[^\W\d]", re.sub(r"\(cid:\d+\)", "", line.text))) for line in lines) <= len(lines):
        raise InputError("it has no text layer, so it may be scanned; run OCR on it first")
    yield article(_joined(lines), source, options)


def _lines(content: bytes) -> Iterator[_Line]:
    size = 0
    for page in extract_pages(io.BytesIO(content), laparams=LAParams(all_texts=True)):
        for line in _text_lines(page):
            if text := " ".join(line.get_text().translate(_LIGATURES).split()):
                check_characters(size := size + len(text))
                is_in_margin = not _MARGIN < (line.y0 + line.y1) / 2 / page.height < 1 - _MARGIN
                yield _Line(text, line.x0, line.x1, line.y1, line.height, is_in_margin)


def _text_lines(item: LTItem) -> Iterator[LTTextLine]:
    if isinstance(item, LTTextLine):
        yield item
    elif isinstance(item, LTContainer):
        yield from (line for part in item for line in _text_lines(part))


def _without_running_heads(lines: list[_Line]) -> list[_Line]:
    """A line that recurs at one height in the margin is kept the first time only, and that if it opens the text."""
    counts = Counter((line.text, round(line.top)) for line in lines if line.is_in_margin)

    def is_running(line: _Line) -> bool:
        is_short = len(line.text) < 60 and not line.text.endswith(".")
        return bool(_PAGE_NUMBER.fullmatch(line.text)) or (counts[line.text, round(line.top)] > 1 and is_short)

    return [line for at, line in enumerate(lines) if not (line.is_in_margin and at and is_running(line))]


def _joined(lines: list[_Line]) -> str:
    edges: dict[int, float] = {}  # the right edge of each column
    for line in lines:
        edges[round(line.left / 40)] = max(edges.get(round(line.left / 40), 0), line.right)
    spacing = min((a.top - b.top for a, b in pairwise(lines) if a.top - b.top > b.height * 0.9), default=0)
    words = {word for line in lines for word in line.text.lower().split()}
    parts = []
    for at, (line, following) in enumerate(pairwise(lines)):
        edge, first = edges[round(line.left / 40)], following.text.split()[0]
        room = (following.right - following.left) * (len(first) + 1) / len(following.text)
        is_full = at > 0 and line.right + room > edge - _RAGGED * (edge - line.left)
        is_apart = abs(line.height - following.height) > 1 or line.top - following.top > 1.6 * max(spacing, line.height)
        if not is_apart and first[0].islower() and re.search(r"[a-z][-\u00ad]$", line.text):
            is_compound = {line.text.split()[-1][:-1].lower(), first} <= words and line.text[-1] == "-"
            parts.append(line.text if is_compound else line.text[:-1])
        else:
            is_wrapped = not is_apart and (is_full or first[0].islower())
            parts.append(line.text + (" " if is_wrapped else "\n\n" if is_apart or at else "\n"))
    return "".join(parts) + lines[-1].text
