"""A query's result in each of the formats of `eventgraph query`."""

from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from rdflib import Literal
from rdflib.query import Result
from rdflib.term import Node

from eventgraph.errors import QueryError
from eventgraph.formats.cells import FORMULA_MARKS, csv_lines, table_lines, xml_safe
from eventgraph.formats.turtle import full_term, is_bare, prefixed_name, turtle

_Row = Sequence[Node | None]


def result_text(result: Result, form: str | None) -> Iterable[str]:
    """With no format given, a graph is Turtle and anything else a table."""
    is_graph = result.graph is not None
    form = form or ("turtle" if is_graph else "table")
    if form in (("json", "xml") if is_graph else ("turtle",)):
        fitting = "turtle" if is_graph else "json, xml"
        raise QueryError(f"The result of {result.type} cannot be written as {form}; use {fitting}, table, csv or tsv.")
    if form == "turtle":
        return turtle(_triples(result))
    if form in ("json", "xml"):
        text = cast(bytes, result.serialize(format=form)).decode()
        return [xml_safe(text) if form == "xml" else text, "\n"]
    if result.type == "ASK":
        return [f"{str(result.askAnswer).lower()}\n"]
    header, rows = _table(result)
    if form == "csv":
        return csv_lines(header, ([_plain(term) for term in row] for row in rows))
    if form == "tsv":
        return _tsv(header, rows)
    return (f"{line}\n" for line in table_lines(header, ([_readable(term) for term in row] for row in rows)))


def _triples(result: Result) -> list[tuple[Node, Node, Node]]:
    return sorted(result.graph or (), key=lambda triple: tuple(map(str, triple)))


def _table(result: Result) -> tuple[list[str], Iterable[_Row]]:
    if result.graph is not None:
        return ["subject", "predicate", "object"], _triples(result)
    names = result.vars or []
    return list(map(str, names)), ([solution.get(name) for name in names] for solution in result.bindings)


def _plain(term: Node | None) -> str:
    return "" if term is None else str(term)


def _readable(term: Node | None) -> str:
    return _plain(term) if isinstance(term, Literal | None) else prefixed_name(str(term)) or str(term)


def _tsv(header: list[str], rows: Iterable[_Row]) -> Iterator[str]:
    yield "\t".join(f"?{name}" for name in header) + "\n"
    for row in rows:
        yield "\t".join("" if term is None else _tsv_term(term) for term in row) + "\n"


def _tsv_term(term: Node) -> str:
    """A spreadsheet strips the quotes, so a formula's first mark is escaped; a SPARQL client reads the same text."""
    if isinstance(term, Literal) and is_bare(term):
        return str(term)
    text = full_term(term)
    could_run = text[0] == '"' and text[1:].lstrip().startswith(FORMULA_MARKS)
    return f'"\\u{ord(text[1]):04X}{text[2:]}' if could_run else text
