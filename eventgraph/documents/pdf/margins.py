"""What a PDF prints around its text: page numbers, running heads, and the stamps on scanned pages."""

import re
from collections import Counter
from itertools import pairwise

from eventgraph.documents.pdf.lines import Line, Page

_PAGE_NUMBER = re.compile(r"\W*(page )?\d{1,5}(\s*(of|/)\s*\d+)?\W*", re.IGNORECASE)
_MAX_STEP = 1.7  # between two lines of a paragraph, in units of the font's size


def drop_running_heads(pages: list[Page]) -> None:
    """Takes these lines out of the pages."""
    counts = Counter(place for page in pages for place in set(map(_place, page.lines)))
    sizes = Counter(round(line.size) for page in pages for line in page.lines if not line.is_in_margin)
    body_size = max(sizes, key=sizes.__getitem__, default=0)

    headlines = " ".join(line.text for page in pages for line in page.lines if line.size > 1.15 * body_size)

    def is_running(line: Line, page: Page) -> bool:
        repeats_headline = line.size < 1.15 * body_size and len(line.text) > 10 and line.text in headlines
        if _PAGE_NUMBER.fullmatch(line.text) or (repeats_headline and page.number > 1):
            return True
        is_large = round(line.size) >= body_size
        is_headline = page.number == 1 and line is page.lines[0] and is_large  # which later pages may repeat
        is_sentence = is_large and line.text.endswith(".") and line.text.count(" ") > 2 and "©" not in line.text
        return counts[_place(line)] >= max(2, min(len(pages) / 2, 3)) and not (is_headline or is_sentence)

    for page in pages:
        if page.is_scanned:
            page.lines = [line for line in page.lines if counts[_place(line)] == 1 and not line.is_in_margin]
        else:
            _keep_paragraphs_whole(page.lines)
            page.lines = [line for line in page.lines if not (line.is_in_margin and is_running(line, page))]


def _place(line: Line) -> tuple[str, int]:
    """The same for a line that recurs at one height, with another page's number in it."""
    return re.sub(r"\d+", "0", line.text), round(line.base / 2)


def _keep_paragraphs_whole(lines: list[Line]) -> None:
    """Where margins are narrow the text runs into them. A running head stands apart from it."""
    downwards = sorted(lines, key=lambda line: (line.turns, -line.base))
    for order in (downwards, downwards[::-1]):
        for inner, outer in pairwise(order):
            is_close = inner.turns == outer.turns and abs(inner.base - outer.base) < _MAX_STEP * inner.size
            if is_close and not inner.is_in_margin and abs(inner.size - outer.size) < 0.5:
                outer.is_in_margin = False
