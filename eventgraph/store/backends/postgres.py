"""A store in a PostgreSQL database."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import ceil
from typing import Any

from sqlalchemy import (
    URL,
    Boolean,
    Connection,
    FromClause,
    NullPool,
    Numeric,
    Table,
    Text,
    cast,
    create_engine,
    event,
    func,
    literal,
    literal_column,
)
from sqlalchemy.exc import DBAPIError

from eventgraph.errors import StoreError
from eventgraph.store.backends.base import ROWS_A_FETCH, Backend, Batches, Dialect, Selection, Sql
from eventgraph.store.clock import Clock
from eventgraph.store.encoding import Number
from eventgraph.store.tables import metadata

_WRITERS_LOCK = 0x6576656E74  # any number that other programs are unlikely to lock
# We order joins ourselves, read whole results, and gain nothing from compiling a plan to machine code.
_READING = "SET join_collapse_limit = 1; SET cursor_tuple_fraction = 1; SET jit = off"
_TABLES = ", ".join(metadata.tables)
_UNICODE = "und-x-icu"
_MAX_PARAMETERS = 65_535
# Patterns that mean the same in SPARQL and here: no classes such as \b or \w, and no (?...) or {n}.
_COMMON_REGEX = re.compile(r"(?!.*(\(\?|[*+?]\+|[$^][*+?]))([^\\\[\]{}]|\\[^\w]|\[[\w -]+\])*", re.DOTALL)


class PostgresDialect(Dialect):
    def lateral(self, rows: Selection, name: str) -> tuple[FromClause, list[Sql]]:
        # Without an OFFSET the planner may pull the subquery up, and evaluate all of it rather than look rows up.
        source = rows.offset(literal_column("0")).lateral(name)
        return source, [literal_column(f"{name}.{column}") for column in source.c.keys()]  # noqa: SIM118

    def number(self, number: Number) -> Sql:
        return cast(literal(Decimal(repr(number))), Numeric)

    def number_text(self, number: Sql) -> Sql:
        return cast(func.trim_scale(cast(number, Numeric)), Text)

    def calculate(self, operator: str, left: Sql, right: Sql) -> Sql:
        return cast(left, Numeric).op(operator)(func.nullif(right, literal_column("0")) if operator == "/" else right)

    def sum(self, number: Sql) -> Sql:
        return func.sum(number)

    def greatest(self, *numbers: Sql) -> Sql:
        return func.greatest(*numbers)

    def joined(self, text: Sql, separator: Sql, is_distinct: bool) -> Sql:
        return func.string_agg(text.distinct() if is_distinct else text, separator, type_=Text)

    def position(self, text: Sql, part: Sql) -> Sql:
        return func.strpos(text, part)

    def cased(self, case: str, text: Sql) -> Sql:
        return (func.lower if case == "lower" else func.upper)(_in_unicode(text), type_=Text).collate("C")

    def matches(self, text: Sql, pattern: str, flags: str) -> Sql | None:
        if flags not in ("", "i") or not _COMMON_REGEX.fullmatch(pattern):
            return None
        return _in_unicode(text).op("~", return_type=Boolean)(literal(f"(?p{flags}){pattern}"))  # p: `.` is no \n


def _in_unicode(text: Sql) -> Sql:
    return cast(text, Text).collate(_UNICODE)


class Postgres(Backend):
    dialect = PostgresDialect()

    def __init__(self, url: URL) -> None:
        self.name = repr(url.set(query={})._replace(password=None).render_as_string())
        url = url.set(drivername="postgresql+psycopg")
        options = {"connect_timeout": url.query.get("connect_timeout", 10), "client_encoding": "utf8"}
        try:
            self.writers = create_engine(url, connect_args=options, poolclass=NullPool)
        except ImportError as error:
            raise StoreError(
                "PostgreSQL needs eventgraph's extra for it, as in `pip install '.[postgresql]'`."
            ) from error
        self.readers = create_engine(url, connect_args=options, max_overflow=-1, pool_pre_ping=True)
        event.listen(self.readers, "connect", _set_up_reader)

    def has_changed(self) -> bool:
        return False

    def begin_reading(self, connection: Connection) -> str:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        return str(connection.exec_driver_sql("SELECT stamp FROM state").scalar())

    def begin_writing(self, connection: Connection) -> None:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        # A table that is growing fast has no statistics yet, and a look-up must not become a scan for want of them.
        connection.exec_driver_sql("SET LOCAL enable_seqscan = off; SET LOCAL jit = off")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})")

    def prepare_for_tables(self, connection: Connection) -> None:
        if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
            raise StoreError(f"The database {self.name} cannot hold all text: create it with ENCODING 'UTF8'.")
        connection.rollback()

    def insert_new(self, connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
        if not rows:
            return
        columns = [
            [None if cell is None else repr(cell) for cell in cells] if type(column.type) is Numeric else list(cells)
            for column, cells in zip(table.c, zip(*rows, strict=True), strict=True)
        ]
        types = (column.type.compile(connection.dialect).split()[0] for column in table.c)
        arrays = ", ".join(f"%b::{'TEXT[]::' * (name == 'NUMERIC')}{name}[]" for name in types)
        statement = f"INSERT INTO {table.name} SELECT * FROM unnest({arrays}) ON CONFLICT DO NOTHING"
        connection.exec_driver_sql(statement, tuple(columns))

    def ids_by_digest(self, connection: Connection, digests: Sequence[bytes]) -> Iterable[tuple[bytes, int]]:
        statement = "SELECT digest, id FROM terms WHERE digest = ANY(%b::BYTEA[])"
        return [(key, term_id) for key, term_id in connection.exec_driver_sql(statement, (list(digests),)).all()]

    def accepts(self, connection: Connection, sql: str, parameters: Any) -> bool:
        return len(parameters) <= _MAX_PARAMETERS

    def fetch(self, connection: Connection, clock: Clock, sql: str, parameters: Any) -> Batches:
        def limit_time() -> None:
            if seconds := clock.seconds_left:
                connection.exec_driver_sql(f"SET LOCAL statement_timeout = {ceil(1000 * seconds)}")

        try:
            limit_time()
            with connection.exec_driver_sql(sql, parameters, {"yield_per": ROWS_A_FETCH}) as result:
                while True:
                    limit_time()
                    rows = result.fetchmany(ROWS_A_FETCH)
                    yield rows
                    if len(rows) < ROWS_A_FETCH:
                        return
        except DBAPIError:
            clock.check()
            raise

    def tidy(self, connection: Connection) -> None:
        connection.exec_driver_sql(f"ANALYZE (SKIP_LOCKED) {_TABLES}")

    def erase(self, connection: Connection) -> str | None:
        connection.execution_options(isolation_level="AUTOCOMMIT")
        connection.exec_driver_sql(f"VACUUM {_TABLES}")
        return "PostgreSQL has freed the rows, but its files, log and backups can keep the bytes until they are reused."


def _set_up_reader(driver: Any, _: object) -> None:
    driver.execute(_READING)
    driver.commit()
