"""Which model has read each document, for each schema."""

from collections import defaultdict
from dataclasses import asdict, dataclass

from sqlalchemy import ColumnElement, Connection, delete, insert, select, true, update

from eventgraph.store.tables import readers


@dataclass(frozen=True)
class ReadBy:
    """What gave a document its events of one schema. They are up to date if this equals the present reader's."""

    schema: str
    reader: str  # the release, model and analyser, in words
    is_waiting: bool = False  # to be read again, because the corrections have changed


class Readers:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of(self, key: str) -> dict[str, ReadBy]:
        """Return a document's readers, by schema."""
        return self._matching(readers.c.document == key).get(key, {})

    def of_all(self) -> dict[str, dict[str, ReadBy]]:
        """Return the same for every document that has been read, by its key."""
        return self._matching(true())

    def put(self, key: str, read_by: ReadBy) -> None:
        self.remove(key, read_by.schema)
        self._connection.execute(insert(readers), {"document": key, **asdict(read_by)})

    def remove(self, key: str, only_schema: str | None = None) -> None:
        self._connection.execute(delete(readers).where(_rows_of(key, only_schema)))

    def mark_as_waiting(self, key: str, only_schema: str | None = None) -> None:
        self._connection.execute(update(readers).where(_rows_of(key, only_schema)).values(is_waiting=True))

    def _matching(self, condition: ColumnElement[bool]) -> dict[str, dict[str, ReadBy]]:
        found: defaultdict[str, dict[str, ReadBy]] = defaultdict(dict)
        for row in self._connection.execute(select(readers).where(condition)):
            found[row.document][row.schema] = ReadBy(row.schema, row.reader, row.is_waiting)
        return dict(found)


def _rows_of(key: str, schema: str | None) -> ColumnElement[bool]:
    of_document = readers.c.document == key
    return of_document if schema is None else of_document & (readers.c.schema == schema)
