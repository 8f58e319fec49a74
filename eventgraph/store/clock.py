"""A query's time limit."""

from collections.abc import Iterable, Iterator
from math import inf
from time import monotonic

from eventgraph.errors import QueryError, TimeLimitError


class Clock:
    """Runs only inside `with`, so the time that a caller takes over the rows does not count."""

    def __init__(self, limit: float | None = None) -> None:
        if limit is not None and not limit > 0:
            raise QueryError(f"A time limit is a number of seconds above 0, not {limit}.")
        self._limit = self._left = limit or inf
        self._deadline = inf

    def __enter__(self) -> None:
        self._deadline = monotonic() + self._left

    def __exit__(self, *_: object) -> None:
        self._left = self._deadline - monotonic()

    @property
    def seconds_left(self) -> float | None:
        """None if there is no limit worth telling a library of."""
        left = self._deadline - monotonic()
        return max(left, 0.001) if left < 1e6 else None

    def is_over(self) -> bool:
        return monotonic() > self._deadline

    def expire(self) -> None:
        self._deadline = -inf

    def check(self) -> None:
        if self.is_over():
            raise self.overrun()

    def overrun(self) -> TimeLimitError:
        return TimeLimitError(f"The query was stopped at its time limit of {self._limit:g} s.")

    def watched[T](self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self.check()
            yield item


NO_LIMIT = Clock()
