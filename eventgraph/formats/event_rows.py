"""Events as a table, one a row."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from eventgraph.formats.cells import csv_lines, json_line, table_lines

COLUMNS = (
    *("event", "type", "trigger", "status", "confidence", "begin", "end", "dated_by", "place", "arguments", "entities"),
    *("reported_by", "sentence", "date", "title", "id", "url", "document", "occurrence", "schema"),
)
RANK_COLUMNS = ("score", "sources", "reports", *COLUMNS)

type Row = Mapping[str, Any]


def event_csv(rows: Iterable[Row]) -> Iterator[str]:
    return row_lines(rows, "csv", COLUMNS, ())


def row_lines(rows: Iterable[Row], form: str, columns: Sequence[str], shown: Sequence[str]) -> Iterator[str]:
    """A table has only the columns in `shown`, where "when" stands for three."""
    if form == "jsonl":
        return (json_line(row) + "\n" for row in rows)
    if form == "csv":
        return csv_lines(columns, ([_cell(row[name]) for name in columns] for row in rows))
    cells = ([_when(row) if name == "when" else _cell(row[name]) for name in shown] for row in rows)
    return (line + "\n" for line in table_lines([name.replace("_", " ") for name in shown], cells))


def _cell(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{key}: {text}" for key, text in value.items()]
    return " | ".join(value) if isinstance(value, list) else "" if value is None else str(value)


def _when(row: Row) -> str:
    days = " to ".join(dict.fromkeys(filter(None, (row["begin"], row["end"]))))
    return f"{days} (published)" if row["dated_by"] == "publication" else days
