"""Arithmetic in decimal, so that 0.1 + 0.2 is 0.3. SQLite has none of its own, and calls these."""

from collections.abc import Callable
from decimal import Decimal, DecimalException
from operator import add, mul, sub, truediv
from typing import Any

from eventgraph.store.encoding import DATE_TIME, DECIMAL, DOUBLE, DURATION, Number, storable

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {"+": add, "-": sub, "*": mul, "/": truediv}

# The rank of a result, for the pairs of ranks that are not both numbers.
TIME_RANKS = {
    "+": {(DATE_TIME, DURATION): DATE_TIME, (DURATION, DATE_TIME): DATE_TIME, (DURATION, DURATION): DURATION},
    "-": {(DATE_TIME, DURATION): DATE_TIME, (DATE_TIME, DATE_TIME): DURATION, (DURATION, DURATION): DURATION},
    "*": {},
    "/": {(DURATION, DURATION): DECIMAL},
}


def result_rank(operator: str, left: int, right: int) -> int | None:
    if max(left, right) > DOUBLE:
        return TIME_RANKS[operator].get((left, right))
    return max(left, right, DECIMAL if operator == "/" else 0)


def calculate(operator: str, left: Number | None, right: Number | None) -> Number | None:
    if left is None or right is None:
        return None
    try:
        return storable(OPERATORS[operator](Decimal(repr(left)), Decimal(repr(right))))
    except DecimalException:
        return None


class ExactSum:
    """In the shape that sqlite3 wants of an aggregate."""

    def __init__(self) -> None:
        self._whole, self._parts = 0, Decimal(0)

    def step(self, number: Number | None) -> None:
        if type(number) is int:
            self._whole += number
        elif number is not None:
            try:
                self._parts += Decimal(repr(number))
            except DecimalException:  # infinities of both signs
                self._parts = Decimal("NaN")

    def finalize(self) -> Number | None:
        return storable(self._parts + self._whole)
