"""Which column of a table, or key of a record, holds what."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from eventgraph.documents.dates import DateOrder
from eventgraph.errors import InputError

# For each field, patterns for its usual names once they are squeezed, the likeliest first.
_USUAL = {
    "text": "text fieldsbodytext body content articletext fulltext maintext articlebody bodytext articlecontent "
    "article story contentencoded (story|news|plain|page|full)(text|content|body) (content|text|body)(text|html) "
    "blocksbody",
    "title": "title headline articletitle webtitle",
    # Beside a name for the time of publication, a plain "date" is often the day of the crawl.
    "date": "datetimepub published publishedat publisheddate datepublished publishdate publicationdate "
    "pubdate webpublicationdate "
    "(first)?pub(lish|lished|lication)?(date|time|datetime|timestamp|day|at|on)(utc|gmt)? "
    "(date|time|datetime)(of)?pub(lish|lished|lication)? (article|story|news|post|posted)date dateposted "
    "date datetime (release|issue)date",
    "url": "url link articleurl weburl",
    "id": "id articleid docid documentid",
}
# APIs nest a field under a wrapper, as in fields.bodyText, or make it an object, as in title.rendered.
WRAPPERS = ("fields", "attributes", "_source", "metadata", "meta")
_VALUE_KEYS = ("rendered", "main", "$date", "$oid")
_NAMES_LISTED = 20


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


def missing(field: str, options: Options, names: Iterable[str] = ()) -> str:
    """The message for a file that lacks the text, or a field named by option, with the names that it does have."""
    named = dict(options.columns).get(field)
    wanted = repr(named) if named else "text, body or content; name it with --text-column"
    found = [name[:40] for name in names if name.strip()]
    listed = ", ".join(found[:_NAMES_LISTED]) + (", ..." if len(found) > _NAMES_LISTED else "")
    return f"no column or key is named {wanted}" + (f" (it has {listed})" if found else "")


@lru_cache(maxsize=256)
def fields_of(names: tuple[str, ...], options: Options) -> dict[str, list[str]]:
    """For each field that is there, those of the names that can hold it, the likeliest first."""
    given = {field: _spelt_as(wanted, names) for field, wanted in options.columns}
    taken = {name for found in given.values() for name in found}
    usual: dict[str, list[str]] = {}
    for _, field, name in sorted(
        ((*meaning, name) for name in names if name not in taken and (meaning := _usual_meaning(name))),
        key=lambda each: each[0],
    ):
        usual.setdefault(field, []).append(name)
    return {field: found for field, found in (usual | given).items() if found}


def _spelt_as(wanted: str, names: tuple[str, ...]) -> list[str]:
    exact = [name for name in names if name == wanted]
    alike = [name for name in names if squeezed(name) == squeezed(wanted)]
    nested = [name for name in names if squeezed(_unwrapped(name)) == squeezed(wanted)]
    return (exact or alike or nested)[:1]


@lru_cache(maxsize=4096)
def _usual_meaning(name: str) -> tuple[tuple[bool, int], str] | None:
    """The rank of a name among those of its field, and that field. A name as it stands beats one unwrapped."""
    for is_nested, spelling in ((False, squeezed(name)), (True, squeezed(_unwrapped(name)))):
        for field, patterns in _USUAL.items():
            for rank, pattern in enumerate(patterns.split()):
                if re.fullmatch(pattern, spelling):
                    return (is_nested, rank), field
    return None


def _unwrapped(name: str) -> str:
    parts = name.split(".")
    if len(parts) > 1 and parts[0] in WRAPPERS:
        del parts[0]
    if len(parts) > 1 and parts[-1] in _VALUE_KEYS:
        del parts[-1]
    return ".".join(parts)


def squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
