"""A SELECT in the making.

Columns are spelt by name and tied to no table, so that SQLAlchemy adds nothing to FROM when a subquery refers outward.
"""

from collections.abc import Sequence
from typing import Any, cast

from sqlalchemy import FromClause, Join, Select, Text, and_, literal, literal_column, select, true
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from eventgraph.store.backends.base import Sql


class Unsupported(Exception):  # noqa: N818
    """SQL cannot do this part of a query, so Python will."""


class _OrderedJoin(Join):
    inherit_cache = True


@compiles(_OrderedJoin, "sqlite")
def _cross_join(join: _OrderedJoin, compiler: SQLCompiler, **options: Any) -> str:
    """SQLite keeps the order of tables only where the join is spelt this way."""
    left, right = (compiler.process(side, **options | {"asfrom": True}) for side in (join.left, join.right))
    return f"{left} CROSS JOIN {right}"


class Block:
    def __init__(self) -> None:
        self.tables: FromClause | None = None
        self.conditions: list[Sql] = []

    def join(self, source: FromClause) -> None:
        self.tables = source if self.tables is None else _OrderedJoin(self.tables, source, true())

    def left_join(self, source: FromClause, conditions: Sequence[Sql] = ()) -> None:
        left = select(integer(1).label("one")).subquery() if self.tables is None else self.tables
        self.tables = left.outerjoin(source, and_(true(), *conditions))

    def select(self, columns: Sequence[Sql]) -> Select[Any]:
        """With its columns named c0, c1 and so on."""
        labelled = (column.label(f"c{index}") for index, column in enumerate(columns or [integer(1)]))
        statement = select(*labelled).where(*self.conditions)
        return cast(Select[Any], statement if self.tables is None else statement.select_from(self.tables))


def columns_of(name: str, count: int) -> list[Sql]:
    """Those of a block that is a subquery of this name."""
    return [literal_column(f"{name}.c{index}") for index in range(count)]


def integer(number: int) -> Sql:
    return literal_column(str(int(number)))


def letters(text: str) -> Sql:
    """A constant of our own, spelt out. Whatever comes from the query is a bound parameter."""
    return literal_column(f"'{text}'", Text)


def parameter(text: str) -> Sql:
    return literal(text, Text)


def concatenated(first: Sql, *rest: Sql) -> Sql:
    for part in rest:
        first = first.op("||", precedence=100, return_type=Text)(part.self_group())
    return first
