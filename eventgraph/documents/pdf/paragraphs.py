"""Printed lines joined into paragraphs again, whatever the width of their column."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from eventgraph.documents.date_lines import date_in_line
from eventgraph.documents.pdf.columns import Column
from eventgraph.documents.pdf.lines import Line

type Paragraph = list[Line]

_SENTENCE_END = re.compile(r"""[.!?:]["'”’)\]]*( ?\d\d?)?$""")
_MID_SENTENCE = re.compile(r"(,|\b(an?|the|of|to|in|on|at|by|for|from|with|and|or|that|Mrs?\.|Ms\.|Dr\.))$")
_BULLET = re.compile(r"[•▪●◦■*\uf0b7] ")
_NUMBERED = re.compile(r"\(?(\d\d?|[a-z])[.)] [A-Z]")
_BYLINE_OR_LABEL = re.compile(r"By [A-Z]|Copyright\b|©|[A-Z][A-Za-z-]+( \d+)?: |End of Document|\d[\d,]* words$")
_WIDER_SPACING = 1.2  # times the usual step between lines, from which on it parts paragraphs
_USUAL_SPACING, _MAX_SPACING = 1.4, 2.6  # in units of the font's size; double spacing is 2.3
_NEARBY = 4  # lines, which show where a column's edge is
_MAX_INTERRUPTIONS = 60  # footnotes and labels of figures between the two halves of a paragraph


def paragraphs_of(columns: list[Column]) -> list[list[str]]:
    """The texts of the lines in each paragraph."""
    spacing = _usual_spacing(columns)
    body_size = median(line.size for column in columns for line in column)
    found: list[Paragraph] = []
    for column in columns:
        previous = None
        for block in _blocks(column, spacing):
            is_headline = block[0].size > 1.15 * body_size and len(block) <= _NEARBY
            first, *others = [block] if is_headline and not any(map(_is_whole_line, block)) else _split(block)
            follows_break = previous is None or not _same_size(previous, first[0]) or first[0].text[0].islower()
            if follows_break and (start := _broken_off(found, first)):
                start.extend(first)
            else:
                found.append(first)
            found.extend(others)
            previous = block[-1]
    return [[line.text for line in paragraph] for paragraph in found]


def _usual_spacing(columns: list[Column]) -> dict[int, float]:
    """For each size of font, the commonest step down to a line that starts in mid-sentence."""
    steps = Counter(
        (round(line.size), round(above.base - line.base, 1))
        for column in columns
        for above, line in pairwise(column)
        if _same_size(above, line) and _is_mid_sentence(above, line)
    )
    return {size: step for (size, step), _ in reversed(steps.most_common())}


def _blocks(column: Column, spacing: dict[int, float]) -> Iterator[list[Line]]:
    """Runs of lines of one size with no extra space between them."""
    block = [column[0]]
    for above, line in pairwise(column):
        usual = spacing.get(round(line.size), _USUAL_SPACING * line.size)
        widest = _MAX_SPACING * line.size if _is_mid_sentence(above, line) else _WIDER_SPACING * usual
        if above.base - line.base > widest or not _same_size(above, line):
            yield block
            block = []
        block.append(line)
    yield block


def _split(block: list[Line]) -> list[Paragraph]:
    paragraphs = [[block[0]]]
    for at in range(1, len(block)):
        if _goes_on(paragraphs[-1][-_NEARBY:], block[at : at + _NEARBY]):
            paragraphs[-1].append(block[at])
        else:
            paragraphs.append([block[at]])
    return paragraphs


def _goes_on(before: list[Line], after: list[Line]) -> bool:
    """Whether a paragraph that ends so far with the lines `before` goes on with the first of those `after`."""
    above, line = before[-1], after[0]
    if _BULLET.match(line.text):
        return False
    if len(before) == 1 and date_in_line(above.text) and not line.text[0].islower():
        return False
    if _is_mid_sentence(above, line):
        return True
    if _is_whole_line(line) and (len(before) == 1 or _SENTENCE_END.search(above.text) or not _is_prose(line)):
        return False
    # A line that was wrapped had no room for the next word.
    next_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    if _SENTENCE_END.search(above.text):
        is_indented = line.left - above.left > 0.7 * line.size and not _BULLET.match(above.text)
        is_full = _room(above, before + after) < next_word + line.size / 2
        return is_full and not is_indented and not _NUMBERED.match(line.text)
    # Of a list of names or headings, even the longest line is not wrapped.
    is_prose = len(before) > 1 or any(map(_is_prose, (above, *after)))
    return is_prose and _room(above, [*before, line]) < next_word + 0.15 * (above.right - above.left)


def _broken_off(found: list[Paragraph], rest: Paragraph) -> Paragraph | None:
    """The paragraph that a new column, a page or a figure broke off, if `rest` is the rest of it."""
    line = rest[0]
    alike = [each for each in found[-_MAX_INTERRUPTIONS:] if _same_size(each[-1], line) and each[0].turns == line.turns]
    if not alike or _BULLET.match(line.text):
        return None
    if _is_mid_sentence(alike[-1][-1], line) and len(alike[-1][-1].text) > 20:
        return alike[-1]
    if line.text[0].islower() and len(rest) > 1:  # a caption in the same font may stand between
        return next(filter(_is_unfinished, reversed(alike)), None)
    is_prose = _is_prose(line) or (len(rest) > 1 and len(line.text) > 20)
    return alike[-1] if is_prose and _is_unfinished(alike[-1]) and not _is_whole_line(line) else None


def _is_unfinished(paragraph: Paragraph) -> bool:
    """Whether its last line is full, and ends no sentence."""
    last = paragraph[-1]
    if _SENTENCE_END.search(last.text) or _BYLINE_OR_LABEL.match(paragraph[0].text):
        return False
    if len(paragraph) == 1:
        return sum(map(str.islower, last.text.split())) > 6
    return len(last.text) > 20 and last.right - last.left > 0.75 * (paragraph[-2].right - paragraph[-2].left)


def _is_mid_sentence(above: Line, line: Line) -> bool:
    return bool(_MID_SENTENCE.search(above.text)) or (line.text[0].islower() and not _SENTENCE_END.search(above.text))


def _is_whole_line(line: Line) -> bool:
    """Whether it is a byline, a date line or the like, which continues no other."""
    return bool(_BYLINE_OR_LABEL.match(line.text) or date_in_line(line.text))


def _is_prose(line: Line) -> bool:
    return line.text[0].islower() or line.text.endswith((".", "”", '"')) or len(line.text) > 60


def _room(line: Line, nearby: list[Line]) -> float:
    return max(each.right for each in nearby) - line.right


def _same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) < 0.07 * one.size
