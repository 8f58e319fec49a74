"""Which format a SPARQL client gets its answer in."""

from collections.abc import Callable, Iterable

from mimeparse import MimeTypeParseException, best_match

from eventgraph.errors import EventGraphError
from eventgraph.formats.rdf_xml import rdf_xml
from eventgraph.formats.results import result_text
from eventgraph.formats.turtle import Statements, nquads, turtle
from eventgraph.store.sparql.answers import Answer

# In each table the first is the default.
_OF_TABLES = {
    "application/sparql-results+json": "json",
    "application/sparql-results+xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "application/xml": "xml",
}
GRAPH_WRITERS: dict[str, Callable[[Statements], Iterable[str]]] = {
    "text/turtle": turtle,
    "application/rdf+xml": rdf_xml,
    "application/n-triples": nquads,
    "application/x-turtle": turtle,
    "application/xml": rdf_xml,
    "text/n3": turtle,
}
TABLE_TYPES = list(_OF_TABLES)


class NotAcceptableError(EventGraphError):
    """The client accepts no format that the answer can have."""


def negotiated(form: str, accept: str) -> str:
    offered = list(GRAPH_WRITERS if form in ("CONSTRUCT", "DESCRIBE") else _OF_TABLES)
    try:
        wanted = accept.replace(" ", "").lower().replace(";charset=utf-8", "") or "*/*"
        if chosen := best_match(offered[::-1], wanted):  # it prefers the last
            return str(chosen)
    except MimeTypeParseException, ValueError:
        pass
    raise NotAcceptableError(f"The result of {form} comes as {', '.join(offered)}, and Accept names none of them.")


def written(answer: Answer, media_type: str) -> Iterable[str]:
    is_graph = answer.type in ("CONSTRUCT", "DESCRIBE")
    return GRAPH_WRITERS[media_type](answer) if is_graph else result_text(answer, _OF_TABLES[media_type])
