"""Rows of any table, and records of any list, as documents."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache

from eventgraph.documents.columns import WRAPPERS, Options, fields_of, missing, squeezed
from eventgraph.documents.dates import DateOrder, column_order, is_ambiguous, is_placeholder, parse_date, readings
from eventgraph.documents.document import Document, Failure, Item, Note
from eventgraph.documents.english import checked
from eventgraph.documents.limits import SMALLEST_PAGE_BYTES, record_size, records_allowance
from eventgraph.documents.record_text import before_cut, is_missing, is_whole_page, plain_text, plain_title
from eventgraph.documents.sources import Source
from eventgraph.errors import InputError

type Record = Mapping[str, object]
# Where a record is in its file, with the record or with the reason why there is none.
type Row = tuple[int | str, Record | str]

_NESTING = 4
_OUTLET_NAMES = ("source_domain", "media_name")  # those of news-please and Media Cloud
_LONGEST_NESTED_METADATA = 300  # beside its text, an API's wrapper holds the same text in other forms


def documents_of(rows: Callable[[], Iterator[Row]], source: Source, options: Options) -> Iterator[Item]:
    """`rows` reads the file from its start, which is done again if a date needs the rest of its column."""

    def flat_rows() -> Iterator[Row]:
        allowance = records_allowance(source.unpacked_limit)
        for place, row in rows():
            flat = row if isinstance(row, str) else flattened(row)
            values = [] if isinstance(flat, str) else flat.values()
            allowance.spend(record_size(values) + SMALLEST_PAGE_BYTES * any(map(is_whole_page, values)))
            yield place, flat

    @cache
    def order() -> DateOrder | None:
        records = (row for _, row in flat_rows() if not isinstance(row, str))
        return options.date_order or column_order(_field(row, "date", options) or "" for row in records)

    for field in ("text", *dict(options.columns)):
        _check_is_there(field, flat_rows(), options)
    for place, row in flat_rows():
        try:
            if isinstance(row, str):
                raise InputError(row)
            yield from _items(row, str(place), source, options, order)
        except InputError as error:
            yield Failure(f"{source.where}:{place}", str(error))


def flattened(record: Record, depth: int = _NESTING) -> dict[str, object]:
    """The record, and also what its objects hold, under dotted names such as fields.bodyText."""
    flat = dict(record)
    for name, value in record.items():
        if isinstance(value, dict) and depth:
            flat |= {f"{name}.{inner}": each for inner, each in flattened(value, depth - 1).items()}
    blocks = flat.get("blocks.body")  # the Guardian's API gives an article, or a live blog's posts, in blocks
    if isinstance(blocks, list) and all(isinstance(block, dict) for block in blocks):
        flat["blocks.body"] = [block.get("bodyHtml") or block.get("bodyTextSummary") or "" for block in blocks]
    return flat


def _check_is_there(field: str, rows: Iterator[Row], options: Options) -> None:
    """A file in which no record has the field fails once, rather than once for each record."""
    first: Record | None = None
    for _, row in rows:
        if not isinstance(row, str):
            if (name := _name_of(row, field, options)) and not isinstance(row[name], dict):
                return
            first = first or row
    if first is not None:
        raise InputError(missing(field, options, (name for name in first if not isinstance(first[name], dict))))


def _items(
    row: Record, place: str, source: Source, options: Options, order: Callable[[], DateOrder | None]
) -> Iterator[Document | Note]:
    text = _text(row, options)
    if (trusted := before_cut(text)) is not None:
        text = trusted
        yield Note(source.where, "the text is cut off, so only its start was read", (place,))
    default_id = source.name and f"{source.name}:{place}"
    try:
        document = record_document(row, default_id, source.path, options, order, text)
    except InputError:
        if text.strip():
            raise
        document = Document("", id=default_id)  # such as a row of totals, whose date is none
    dated = [name for name, value in document.metadata.items() if _is_date(value)] if text and not document.date else []
    if dated:
        advice = f"if {' or '.join(map(repr, dated[:3]))} is the date of publication, name it with --date-column"
        yield Note(source.where, advice)
    yield checked(document)


def record_document(
    row: Record,
    default_id: str | None,
    path: str | None,
    options: Options,
    order: Callable[[], DateOrder | None],
    text: str = "",
) -> Document:
    """A document of this text, with the record's id, title, date, URL and metadata."""
    date, title = _field(row, "date", options), _field(row, "title", options)
    return Document(
        text,
        id=_field(row, "id", options) or default_id,
        title=title and plain_title(title),
        date=parse_date(date, order() if is_ambiguous(date) else None) if date else None,
        url=_field(row, "url", options),
        path=path,
        metadata=_metadata(row, options),
    )


def _text(row: Record, options: Options) -> str:
    if not (name := _name_of(row, "text", options)):
        raise InputError(missing("text", options))
    return plain_text(row[name])


def _field(row: Record, field: str, options: Options) -> str | None:
    name = _name_of(row, field, options)
    return _as_text(row[name]) or None if name and not is_missing(row[name]) else None


def _name_of(row: Record, field: str, options: Options) -> str | None:
    """Of the names that can hold a field, the one that does so best in this record; if none does, the likeliest."""
    names = fields_of(tuple(row), options).get(field, [])
    if field == "text" and field not in dict(options.columns):
        names = [name for name in names if not _is_reference(name, row[name])]
    filled = [name for name in names if not (is_missing(row[name]) or isinstance(row[name], dict | bool))]
    if len(filled) > 1 and field == "text":
        return _name_of_whole_text(row, filled)
    if len(filled) > 1 and field == "date":
        return next((name for name in filled if _names_a_day(_as_text(row[name]))), filled[0])
    return next(iter(filled or names), None)


def _name_of_whole_text(row: Record, names: list[str]) -> str:
    """The first name, unless another has a longer text and is called "full", or the first one's text is cut off."""
    best, text = names[0], plain_text(row[names[0]])
    for name in names[1:]:
        is_cut = not text or before_cut(text) is not None
        if is_cut or "full" in squeezed(name):
            with suppress(InputError):  # it holds no text
                other = plain_text(row[name])
                if len(other.split()) > len((before_cut(text) or text).split()):
                    best, text = name, other
    return best


def _names_a_day(value: str) -> bool:
    """A column named "published" can hold "yes", and one named "pub time" only the hour."""
    try:
        return not is_placeholder(parse_date(value))
    except InputError:
        return bool(readings(value))


def _is_reference(name: str, value: object) -> bool:
    """A column named "article" or "story" holds the article's number or address as often as its text."""
    return squeezed(name) in ("article", "story") and bool(re.fullmatch(r"\d+|\w+://\S+", _as_text(value)))


def _metadata(row: Record, options: Options) -> dict[str, str]:
    """The record's other values, and those in its wrappers."""
    used = {_name_of(row, field, options) for field in fields_of(tuple(row), options)}
    metadata: dict[str, str] = {}
    for name, value in row.items():
        outer, _, inner = name.rpartition(".")
        if name in used or (name in WRAPPERS and isinstance(value, dict)):
            continue
        if not isinstance(row.get(outer), dict):
            metadata[name.strip()] = _as_text(value)
        elif outer == "metadata" or (outer in WRAPPERS and len(_as_text(value)) <= _LONGEST_NESTED_METADATA):
            metadata.setdefault(inner.strip(), _as_text(value))
    if outlet := next(filter(None, map(metadata.get, _OUTLET_NAMES)), None):
        metadata.setdefault("source", outlet)
    return metadata


def _is_date(value: str) -> bool:
    is_unix_time = value.isdigit() and len(value) in (10, 13) and value.startswith("1")
    return is_unix_time or (len(value) >= 6 and any(map(str.isdigit, value[:20])) and bool(readings(value)))


def _as_text(value: object) -> str:
    """A list of names is kept, as is the name or title in an object; other nested data is not."""
    if isinstance(value, list):
        return "; ".join(filter(None, (_as_text(each) for each in value if not isinstance(each, list))))
    if isinstance(value, dict):
        name = value.get("name") or value.get("title")
        return "" if isinstance(name, list | dict) else _as_text(name)
    if isinstance(value, float) and (value.is_integer() or value != value):
        return str(int(value)) if value.is_integer() else ""
    return "" if value is None else str(value).replace("\xa0", " ").rstrip("\0").strip()
