"""Rows of any table, and records of any list, as documents."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from eventgraph.documents.columns import Options, fields_of
from eventgraph.documents.dates import DateOrder, column_order, is_ambiguous, parse_date
from eventgraph.documents.document import Document, Failure
from eventgraph.documents.english import checked
from eventgraph.documents.sources import Source
from eventgraph.errors import InputError

# Where a record is in its file, with the record or with the reason why there is none.
type Row = tuple[int | str, Mapping[str, object] | str]


def documents_of(rows: Callable[[], Iterator[Row]], source: Source, options: Options) -> Iterator[Document | Failure]:
    """`rows` reads the file from its start, which is done again if a date needs the rest of its column."""

    def values(field: str) -> Iterator[object]:
        records = (row for _, row in rows() if not isinstance(row, str))
        return (row[name] for row in records if (name := fields_of(tuple(row), options).get(field)))

    @cache
    def order() -> DateOrder | None:
        return options.date_order or column_order(map(str, values("date")))

    for field, name in options.columns:
        if not any(True for _ in values(field)):
            raise InputError(f"no column or key is named {name!r}")
    for place, row in rows():
        try:
            if isinstance(row, str):
                raise InputError(row)
            yield checked(record_document(row, source.name and f"{source.name}:{place}", source.path, options, order))
        except InputError as error:
            yield Failure(f"{source.where}:{place}", str(error))


def record_document(
    row: Mapping[str, object],
    default_id: str | None,
    path: str | None,
    options: Options,
    order: Callable[[], DateOrder | None],
) -> Document:
    names = fields_of(tuple(row), options)
    if "text" not in names:
        raise InputError(options.no_text)
    text = row[names["text"]]
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        text = "\n\n".join(text)
    if not isinstance(text, str | None):
        raise InputError(f"the text is a JSON {type(text).__name__}, not a string")
    given = {field: _as_text(row[name]) or None for field, name in names.items() if field != "text"}
    date = given.get("date")
    date = None if date and date.lower() in _NO_VALUE else date
    others = {name: value for name, value in row.items() if name not in names.values()}
    if isinstance(nested := others.get("metadata"), dict):  # as `extract` prints it
        others = nested | {name: value for name, value in others.items() if name != "metadata"}
    return Document(
        text or "",
        id=given.get("id") or default_id,
        title=given.get("title"),
        date=parse_date(date, order() if is_ambiguous(date) else None) if date else None,
        url=given.get("url"),
        path=path,
        metadata={name.strip(): _as_text(value) for name, value in others.items()},
    )


_NO_VALUE = ("n/a", "na", "nan", "nat", "null", "none", "unknown", "-")


def _as_text(value: object) -> str:
    """A list of names is kept, as is the name in an object; other nested data is not."""
    if isinstance(value, list):
        return "; ".join(filter(None, map(_as_text, value)))
    if isinstance(value, dict):
        return _as_text(value.get("name"))
    if isinstance(value, float) and (value.is_integer() or value != value):
        return str(int(value)) if value.is_integer() else ""
    return "" if value is None else str(value).strip()
