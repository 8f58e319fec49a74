"""Parquet, with one article a row."""

from collections.abc import Iterator
from typing import Any

from eventgraph.documents.columns import Options
from eventgraph.documents.document import Item
from eventgraph.documents.limits import check_unpacked
from eventgraph.documents.records import Row, documents_of
from eventgraph.documents.sources import Source
from eventgraph.documents.text import decoded
from eventgraph.errors import InputError

_VALUE_BYTES = 16  # in memory, though a run of equal values takes next to nothing in the file
_BATCH_ROWS = 8  # few, as a small file can repeat one long text in every row


def read_parquet(source: Source, options: Options) -> Iterator[Item]:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError as error:
        raise InputError("Parquet needs an extra: pip install 'eventgraph[parquet]'") from error

    def rows() -> Iterator[Row]:
        with source.open() as stream, ParquetFile(stream) as file:
            groups = map(file.metadata.row_group, range(file.num_row_groups))
            check_unpacked(sum(map(_unpacked_size, groups)), source.unpacked_limit)
            batches = file.iter_batches(_BATCH_ROWS, use_threads=False)
            yield from enumerate((row for batch in batches for row in _records(batch)), 1)

    return documents_of(rows, source, options)


def _unpacked_size(group: Any) -> int:
    values = sum(group.column(at).num_values for at in range(group.num_columns))
    return int(group.total_byte_size + values * _VALUE_BYTES)


def _records(batch: Any) -> Iterator[dict[str, object]]:
    columns = [_values(column) for column in batch.columns]
    return (dict(zip(batch.schema.names, row, strict=True)) for row in zip(*columns, strict=True))


def _values(column: Any) -> list[object]:
    import pyarrow

    if pyarrow.types.is_timestamp(column.type):  # pandas writes nanoseconds, which a datetime cannot hold
        column = column.cast(pyarrow.timestamp("us", column.type.tz), safe=False)
    return [_text_in(value) if isinstance(value, bytes) else value for value in column.to_pylist()]


def _text_in(content: bytes) -> str | None:
    """Some programs store strings as bytes, and others store pictures so."""
    try:
        return decoded(content)
    except InputError:
        return None
