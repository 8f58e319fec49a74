"""Files with one article a row or line: CSV and JSON Lines."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path

from eventgraph.documents.dates import DateOrder, column_order, parse_date
from eventgraph.documents.document import Document, Failure
from eventgraph.errors import InputError

# For each field its usual names, the likeliest first.
_COLUMNS = {
    "text": ("text", "body", "content", "articletext", "fulltext", "maintext", "articlebody", "article", "story"),
    "title": ("title", "headline"),
    "date": ("date", "published", "publishedat", "publisheddate", "publishdate", "publicationdate", "pubdate"),
    "url": ("url", "link"),
    "id": ("id",),
}
_LINES_ABOVE_HEADER = 20
_NO_TEXT = "no column or key is named text, body or content"

# A line number with the record that starts there, or with the reason why there is none.
Row = tuple[int, Mapping[str, object] | str]


def json_rows(text: str) -> Iterator[Row]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                record = json.loads(line, strict=False)
            except (ValueError, RecursionError) as error:
                yield number, f"not valid JSON ({getattr(error, 'msg', 'too large or too deep')})"
            else:
                yield number, record if isinstance(record, dict) else "not a JSON object"


def csv_rows(text: str) -> Iterator[Row]:
    csv.field_size_limit(max(len(text), csv.field_size_limit()))
    lines = io.StringIO(text)
    above, delimiter, header = _header(lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        number = above + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield number, f"broken quotes ({error}); a quote inside a quoted cell must be doubled"
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            yield number, f"{len(cells)} cells under {len(header)} columns; put quotes round text with {delimiter!r}"
        elif any(cell.strip() for cell in cells) and cells != header:
            row = dict(zip(header, cells, strict=False))
            yield number, row if "text" in _fields(row) else "the row ends before the text column"


def documents_of(rows: list[Row], path: Path, order: DateOrder | None) -> Iterator[Document | Failure]:
    named = [(number, row if isinstance(row, str) else _fields(row)) for number, row in rows]
    order = order or column_order(str(row.get("date")) for _, row in named if not isinstance(row, str))
    resolved = str(path.resolve())
    for number, row in named:
        try:
            yield _document(row, f"{path.name}:{number}", resolved, order)
        except InputError as error:
            yield Failure(f"{path}:{number}", str(error))


def _header(lines: io.StringIO) -> tuple[int, str, list[str]]:
    """Read up to the first line that names a text column: its number, its delimiter and its cells."""
    for number, line in enumerate(islice(lines, _LINES_ABOVE_HEADER), 1):
        splits = {mark: next(csv.reader([line], delimiter=mark, skipinitialspace=True), []) for mark in ",;\t|"}
        for delimiter, cells in sorted(splits.items(), key=lambda split: -len(split[1])):
            if "text" in _fields(dict.fromkeys(cells)):
                return number, delimiter, cells
    raise InputError(_NO_TEXT)


def _fields(record: Mapping[str, object]) -> dict[str, object]:
    by_name = {re.sub(r"[\W_]", "", name.lower()): value for name, value in reversed(list(record.items()))}
    return {field: by_name[name] for field, names in _COLUMNS.items() for name in reversed(names) if name in by_name}


def _document(row: dict[str, object] | str, position: str, path: str, order: DateOrder | None) -> Document:
    if isinstance(row, str):
        raise InputError(row)
    if "text" not in row:
        raise InputError(_NO_TEXT)
    text = "" if row["text"] is None else row["text"]
    if not isinstance(text, str):
        raise InputError(f"the text is a JSON {type(text).__name__}, not a string")
    given = {field: str(value).strip() or None for field, value in row.items() if value is not None}
    date = given.get("date")
    return Document(
        text,
        id=given.get("id") or position,
        title=given.get("title"),
        date=parse_date(date, order) if date else None,
        url=given.get("url"),
        path=path,
    )
