"""What a query gives: rows as they come, or all of them as an rdflib `Result`."""

from collections.abc import Generator, Iterator, Mapping, MutableSequence
from contextlib import closing
from functools import lru_cache
from itertools import chain
from typing import Any

from rdflib import Graph, Variable
from rdflib.query import Result, ResultRow
from rdflib.term import Identifier


class Answer:
    """To be read once: a SELECT's rows, a graph's triples, or the one truth value of an ASK."""

    def __init__(self, form: str, variables: list[Variable], batches: Generator[list[Any]]) -> None:
        self.type, self.vars = form, variables
        self.batches = batches

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(self.batches)

    def complete(self) -> Result:
        with closing(self.batches):
            rows = list(self)
        if self.type == "SELECT":
            return _Table(self.vars, rows)
        result = Result(self.type)
        if self.type == "ASK":
            (result.askAnswer,) = rows
        else:
            result.graph = Graph()
            result.graph += rows
        return result


class _Table(Result):
    """rdflib's own keeps a dictionary for each row and makes the row from it, which takes longer than the query."""

    def __init__(self, variables: list[Variable], rows: list[ResultRow]) -> None:
        super().__init__("SELECT")
        self.vars, self._rows = list(variables), rows

    @property  # type: ignore[misc]
    def bindings(self) -> MutableSequence[Mapping[Variable, Identifier]]:
        if self._bindings is None:
            cells = (zip(self.vars or (), row, strict=True) for row in self._rows)
            self._bindings = [{variable: term for variable, term in row if term is not None} for row in cells]
        return self._bindings

    def __iter__(self) -> Iterator[ResultRow]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)


@lru_cache(maxsize=256)
def row_type(names: tuple[str, ...]) -> type[ResultRow]:
    """A class whose rows share their labels."""
    labels = {str(name): index for index, name in enumerate(names)}

    def as_plain_row(row: ResultRow) -> tuple[Any, ...]:
        return tuple, (tuple(row),)

    return type("ResultRow", (ResultRow,), {"labels": labels, "__reduce__": as_plain_row})
