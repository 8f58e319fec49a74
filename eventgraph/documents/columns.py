"""Which column of a table, or key of a record, holds what."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from eventgraph.documents.dates import DateOrder
from eventgraph.errors import InputError

# For each field its usual names, the likeliest first.
_USUAL = {
    "text": "text body content articletext fulltext maintext articlebody bodytext articlecontent article story",
    "title": "title headline articletitle",
    "date": "date published publishedat publisheddate datepublished publishdate publicationdate pubdate datetime",
    "url": "url link articleurl weburl",
    "id": "id articleid docid documentid",
}
NO_TEXT = "no column or key is named text, body or content; name it with --text-column"


class Options(NamedTuple):
    date_order: DateOrder | None = None
    columns: tuple[tuple[str, str], ...] = ()  # a field, and the name that the user gives for it

    @classmethod
    def checked(cls, date_order: str | None, columns: Mapping[str, str]) -> Options:
        if date_order not in (None, *DateOrder):
            raise InputError(f"The date order is {' or '.join(DateOrder)}, not {date_order!r}.")
        for field in columns.keys() - _USUAL.keys():
            raise InputError(f"A column can be named for {', '.join(_USUAL)}, not for {field!r}.")
        return cls(DateOrder(date_order) if date_order else None, tuple(columns.items()))

    @property
    def no_text(self) -> str:
        named = dict(self.columns).get("text")
        return f"no column or key is named {named!r}" if named else NO_TEXT


@lru_cache(maxsize=256)
def fields_of(names: tuple[str, ...], options: Options) -> dict[str, str]:
    """The name that each field has among these, if it is there."""
    spelt = {squeezed(name): name for name in reversed(names)}
    given = {field: [squeezed(name)] for field, name in options.columns}
    taken = {name for (name,) in given.values()}
    wanted = {field: [name for name in usual.split() if name not in taken] for field, usual in _USUAL.items()} | given
    return {field: spelt[name] for field, likeliest in wanted.items() for name in reversed(likeliest) if name in spelt}


def is_header(cells: Iterable[object], options: Options) -> bool:
    return "text" in fields_of(tuple(cell for cell in cells if isinstance(cell, str) and len(cell) < 200), options)


def squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
