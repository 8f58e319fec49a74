"""A query's result in each of the formats of `eventgraph query`."""

from collections.abc import Iterable, Iterator, Sequence

from rdflib import BNode, Literal
from rdflib.term import Node

from eventgraph.errors import QueryError
from eventgraph.formats.cells import FORMULA_MARKS, csv_lines, table_lines
from eventgraph.formats.result_documents import json_document, xml_document
from eventgraph.formats.turtle import full_term, is_bare, turtle
from eventgraph.graph.vocabulary import short_name
from eventgraph.store.sparql.answers import Answer

type _Row = Sequence[Node | None]


def result_text(answer: Answer, form: str | None) -> Iterable[str]:
    """With no format given, a graph is Turtle and anything else a table."""
    is_graph = answer.type in ("CONSTRUCT", "DESCRIBE")
    form = form or ("turtle" if is_graph else "table")
    if form in (("json", "xml") if is_graph else ("turtle",)):
        fitting = "turtle" if is_graph else "json, xml"
        raise QueryError(f"The result of {answer.type} cannot be written as {form}; use {fitting}, table, csv or tsv.")
    if form in ("turtle", "json", "xml"):
        return turtle(answer) if is_graph else json_document(answer) if form == "json" else xml_document(answer)
    if answer.type == "ASK":
        return [f"{str(all(answer)).lower()}\n"]
    header = column_names(answer)
    if form == "csv":
        return csv_lines(header, ([_plain(term) for term in row] for row in answer))
    if form == "tsv":
        return _tsv(header, answer)
    return (f"{line}\n" for line in table_lines(header, ([readable(term) for term in row] for row in answer)))


def column_names(answer: Answer) -> list[str]:
    if answer.type == "SELECT":
        return list(map(str, answer.vars))
    return ["answer"] if answer.type == "ASK" else ["subject", "predicate", "object"]


def _plain(term: Node | None) -> str:
    return "" if term is None else f"_:{term}" if type(term) is BNode else str(term)


def readable(term: Node | None) -> str:
    parts = None if isinstance(term, Literal | BNode | None) else short_name(str(term))
    return ":".join(parts) if parts else _plain(term)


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
