"""Which of a table's first rows is its header, and the rows below it as records."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from eventgraph.documents.columns import Options, fields_of

ROWS_SEARCHED = 20
_LONGEST_NAME = 200
# A date, an address or a sentence.
_DATA = re.compile(r"\d+[-/.]\d+[-/.]\d+|\w+://|(\S+ ){3}\S*[.!][\"'”’]?$")


class Header(NamedTuple):
    fields: int  # how many of text, title, date, url and id it names
    at: int  # its place among the rows searched
    names: Sequence[str]


def find_header(rows: Sequence[Sequence[str]], options: Options) -> Header | None:
    """The row that names a text column and the most other fields, unless it may be data.

    A cell of data can be "article" or "story", so a row that names nothing else must look like a header too.
    """
    found = []
    widest_above = 0
    for at, cells in enumerate(rows):
        fields = named_fields(cells, options)
        is_below_a_table = widest_above >= max(width(cells), 2)
        if "text" in fields:
            doubts = is_below_a_table + has_data(cells)
            if len(fields) > doubts or "text" in dict(options.columns):
                found.append(Header(len(fields), at, cells))
        widest_above = max(widest_above, width(cells))
    return max(found, key=lambda header: header.fields, default=None)


def named_fields(cells: Sequence[str], options: Options) -> dict[str, list[str]]:
    return fields_of(tuple(cell for cell in cells if 0 < len(cell) < _LONGEST_NAME), options)


def has_data(cells: Sequence[str]) -> bool:
    return any(len(cell) >= _LONGEST_NAME or _DATA.search(cell.strip()) for cell in cells)


def width(cells: Sequence[str]) -> int:
    """How many cells are filled."""
    return sum(bool(cell.strip()) for cell in cells)


def likeliest_names(rows: Sequence[Sequence[str]]) -> Sequence[str]:
    """What a table with no text column seems to call its columns, for a message."""
    return max((cells for cells in rows if not has_data(cells)), key=width, default=())


def record(header: Sequence[str], cells: Sequence[str]) -> dict[str, str] | None:
    """The cells by name, or None for an empty row or the header again. Of like names, the first filled counts."""
    if not any(map(str.strip, cells)) or list(cells) == list(header):
        return None
    filled = [(name, cell) for name, cell in zip(header, cells, strict=False) if cell]
    return dict.fromkeys(header, "") | dict(reversed(filled))
