"""Compiled queries in SQLite's SQL, and the functions that it has to be given for them."""

import sqlite3
from collections.abc import Callable
from typing import Any

from sqlalchemy import Boolean, FromClause, Text, func, literal, literal_column, select

from eventgraph.store.arithmetic import ExactSum, calculate
from eventgraph.store.backends.base import Dialect, Selection, Sql
from eventgraph.store.clock import NO_LIMIT
from eventgraph.store.encoding import Number
from eventgraph.store.regexes import compiled_regex

_STEPS_A_CHECK = 20_000


class SqliteDialect(Dialect):
    def lateral(self, rows: Selection, name: str) -> tuple[FromClause, list[Sql]]:
        """SQLite has no LATERAL, but a table function's argument can refer back, so the rows pass as a JSON array."""
        columns = list(rows.subquery(f"{name}_rows").c)
        row = func.json_array(*columns) if len(columns) > 1 else columns[0]
        source = func.json_each(select(func.json_group_array(row)).scalar_subquery()).alias(name)
        value: Sql = literal_column(f"{name}.value")
        parts = [func.json_extract(value, literal_column(f"'$[{index}]'")) for index in range(len(columns))]
        return source, [*parts] if len(columns) > 1 else [value]

    def number(self, number: Number) -> Sql:
        return literal(number)

    def number_text(self, number: Sql) -> Sql:
        return func.all_digits(number, type_=Text)

    def calculate(self, operator: str, left: Sql, right: Sql) -> Sql:
        return func.calculate(literal(operator), left, right)

    def sum(self, number: Sql) -> Sql:
        return func.exact_sum(number)

    def greatest(self, *numbers: Sql) -> Sql:
        return func.max(*numbers)

    def joined(self, text: Sql, separator: Sql, is_distinct: bool) -> Sql:
        return (func.distinct_concat if is_distinct else func.group_concat)(text, separator, type_=Text)

    def position(self, text: Sql, part: Sql) -> Sql:
        return func.instr(text, part)

    def cased(self, case: str, text: Sql) -> Sql:
        return (func.unicode_lower if case == "lower" else func.unicode_upper)(text, type_=Text)

    def matches(self, text: Sql, pattern: str, flags: str) -> Sql:
        return func.matches(text, literal(pattern), literal(flags), type_=Boolean)


class _Watch:
    """Apart from the connection, which would never be freed if its callbacks held it."""

    clock = NO_LIMIT

    def is_over(self) -> bool:
        return self.clock.is_over()

    def matches(self, text: str | None, pattern: str, flags: str) -> bool | None:
        if text is None:
            return None
        try:
            return bool(compiled_regex(pattern, flags).search(text, timeout=self.clock.seconds_left))
        except TimeoutError:
            self.clock.expire()  # the package counts the processor time of all threads, which can run ahead
            raise


class _DistinctConcat:
    def __init__(self) -> None:
        self._texts: dict[str, None] = {}
        self._separator = ""

    def step(self, text: str | None, separator: str) -> None:
        self._separator = separator
        if text is not None:
            self._texts[text] = None

    def finalize(self) -> str:
        return self._separator.join(self._texts)


class QueryConnection(sqlite3.Connection):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.watch = _Watch()
        self.set_progress_handler(self.watch.is_over, _STEPS_A_CHECK)  # being Python, it also lets Ctrl-C through
        functions: dict[str, Callable[..., Any]] = {
            "matches": self.watch.matches,
            "calculate": calculate,
            "all_digits": lambda number: None if number is None else repr(number),
            "unicode_lower": lambda text: text and text.lower(),
            "unicode_upper": lambda text: text and text.upper(),
        }
        for name, function in functions.items():
            self.create_function(name, -1, function, deterministic=True)
        self.create_aggregate("exact_sum", 1, ExactSum)  # type: ignore[arg-type]
        self.create_aggregate("distinct_concat", 2, _DistinctConcat)  # type: ignore[arg-type]
