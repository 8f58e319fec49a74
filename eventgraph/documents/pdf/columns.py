"""The lines of a page in reading order, as runs of lines that stand one under another."""

import re
from collections import Counter
from dataclasses import replace

from eventgraph.documents.pdf.hyphens import english_words
from eventgraph.documents.pdf.lines import Line

type Column = list[Line]

_MAX_STEP = 3.2  # from one line of a column down to the next, in units of the font's size
_COLUMNS_TRIED = 8
_MAX_INITIALS = 30  # on a page; more single letters than that are a table or a map


def columns_of(lines: list[Line]) -> list[Column]:
    """Columns come in the order in which they are drawn, which is nearly always that in which they are read."""
    columns: list[Column] = []
    for line in _mended(_with_initials_joined(lines)):
        if column := _column_above(line, columns[-_COLUMNS_TRIED:]):
            column.append(line)
        else:
            columns.append([line])
    sizes = Counter[int]()
    for line in lines:
        sizes[line.turns] += len(line.text)
    return [
        column
        for turns, _ in sizes.most_common()
        for column in _top_first([each for each in columns if each[0].turns == turns])
    ]


def _with_initials_joined(lines: list[Line]) -> list[Line]:
    """A large capital that opens a paragraph belongs to the first line beside it, wherever the file draws it."""
    initials = [line for line in lines if re.fullmatch(r"\W?[A-Z]", line.text)][:_MAX_INITIALS]
    for initial in initials:
        beside = [
            line
            for line in lines
            if line.size < initial.size / 1.8
            and -line.size < line.left - initial.right < 1.5 * line.size
            and -line.size / 2 < line.base - initial.base < 0.8 * initial.size
        ]
        if first := max(beside, key=lambda line: line.base, default=None):
            word = (initial.text[-1] + re.split(r"\W", first.text)[0]).lower()
            is_word = initial.text[-1] in "AI" and word not in english_words() and word[1:] in english_words()
            first.text = initial.text + (" " if is_word else "") + first.text
            for line in beside:
                line.left = initial.left
            lines = [line for line in lines if line is not initial]
    return lines


def _mended(lines: list[Line]) -> list[Line]:
    """Pieces of one row are joined if the row above or below spans them both, as their gap is then no gutter."""
    rows: list[list[Line]] = []
    for line in lines:
        last = rows[-1][-1] if rows else None
        if last and last.turns == line.turns and abs(last.base - line.base) < line.size / 3 and last.right < line.left:
            rows[-1].append(line)
        else:
            rows.append([line])
    mended = []
    for at, row in enumerate(rows):
        first, last = row[0], row[-1]
        beside = [each for other in rows[max(at - 2, 0) : at + 3] if other is not row for each in other]
        spanning = [each for each in beside if each.left < first.right and last.left < each.right]
        has_gutter = any(abs(each.left - last.left) < 0.5 and len(each.text) > 20 for each in beside)
        if len(row) > 1 and not has_gutter and any(abs(each.size - first.size) < 1 for each in spanning):
            mended.append(replace(first, right=last.right, text=" ".join(each.text for each in row)))
        else:
            mended.extend(row)
    return mended


def _column_above(line: Line, columns: list[Column]) -> Column | None:
    """The latest column that the line overlaps, if the line comes right under it. Some files draw row by row."""
    for column in reversed(columns):
        last = column[-1]
        if last.turns == line.turns and _overlap(column[-3:], [line]):
            return column if 0 < last.base - line.base < _MAX_STEP * max(last.size, line.size) else None
    return None


def _top_first(columns: list[Column]) -> list[Column]:
    """A column that lies above all the others comes first, as a headline may be drawn last."""
    by_top = sorted(columns, key=lambda column: -column[0].base)
    count = 0
    while count + 1 < len(by_top) and by_top[count][-1].base > by_top[count + 1][0].base:
        count += 1
    placed = set(map(id, by_top[:count]))
    return by_top[:count] + [column for column in columns if id(column) not in placed]


def _overlap(one: Column, other: Column) -> bool:
    return any(a.left < b.right and b.left < a.right for a in one for b in other)
