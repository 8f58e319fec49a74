"""The JSON routes, and each list as CSV."""

from decimal import Decimal
from math import isfinite
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from rdflib import Literal

from eventgraph.analysis.hierarchy import TypeCount, type_counts
from eventgraph.analysis.library import comment_lines, named_queries, query_text
from eventgraph.analysis.selection import Sparql, pairs
from eventgraph.analysis.stats import Stats
from eventgraph.api import jobs, shapes
from eventgraph.api.parameters import Filters, Paging, Params, named_query
from eventgraph.api.service import CsvResponse, Served, download
from eventgraph.errors import NotFoundError, SchemaError
from eventgraph.formats.cells import BYTE_ORDER_MARK, csv_lines

router = APIRouter(prefix="/api")
_CSV: dict[str, Any] = {"response_class": Response, "responses": {200: {"content": {"text/csv": {}}}}, "tags": ["CSV"]}


@router.get("/events", tags=["events"])
def events(service: Served, selection: Filters, window: Paging, newest_first: bool = False) -> shapes.Events:
    """The events that pass the filters, in the order of publication. By default, those that are asserted."""
    found = service.search(selection, window.offset, window.limit, newest_first)
    items = list(map(shapes.Event.of, found.events))
    return shapes.Events(**window.about(found.total), items=items, left_out=found.left_out)


@router.get("/event", tags=["events"])
def event(service: Served, iri: str) -> shapes.Event:
    return shapes.Event.of(service.graph.event(iri))


@router.get("/document", tags=["events"])
def document(service: Served, iri: Annotated[str, Query(description="Or its id or URL.")]) -> shapes.Document:
    found = service.graph.document(iri)
    return shapes.Document(**found.source._asdict(), text=found.text, events=list(map(shapes.Event.of, found.events)))


@router.get("/entity", tags=["events"])
def entity(service: Served, iri: Annotated[str, Query(description="Or its name.")], window: Paging) -> shapes.Entity:
    """With who it appears with. For its events, give its IRI as the `participant` of /api/events."""
    found = service.graph.entity(iri)
    items = [shapes.Companion(**each._asdict()) for each in found.companions[window.slice]]
    companions = shapes.Page[shapes.Companion](**window.about(len(found.companions)), items=items)
    return shapes.Entity.model_validate(vars(found) | {"companions": companions})


@router.get("/rank", tags=["analysis"])
def rank(service: Served, selection: Filters, window: Paging) -> shapes.Page[shapes.Ranked]:
    """The occurrences of the events that pass the filters, the main ones first."""
    rows = service.rank(selection)
    return shapes.Page(**window.about(len(rows)), items=[shapes.Ranked(**row) for row in rows[window.slice]])


@router.get("/summary", tags=["analysis"])
def summary(
    service: Served, selection: Filters, words: Annotated[int, Query(ge=1, le=5000)] = 250, parts: bool = False
) -> shapes.Summary:
    found = service.summary(selection, words, parts)
    passages = [vars(each) | {"document": each.document._asdict()} for each in found.passages]
    return shapes.Summary.model_validate({"text": found.text, "passages": passages})


@router.get("/stats", tags=["analysis"])
def stats(service: Served) -> Stats:
    return service.graph.stats()


@router.post("/extract", tags=["analysis"])
def extract(service: Served, article: shapes.Article) -> shapes.Extraction:
    """The events in a text. Nothing is stored."""
    return shapes.Extraction(**service.pool.run(jobs.extraction, article.text, article.date))


@router.get("/schema", tags=["schema"])
def schema(service: Served, window: Paging) -> shapes.Page[shapes.TypeCount]:
    counts = list(counted_types(service).values())
    items = [shapes.TypeCount(**each._asdict()) for each in counts[window.slice]]
    return shapes.Page(**window.about(len(counts)), items=items)


@router.get("/schema/{name}", tags=["schema"])
def event_type(service: Served, name: str) -> shapes.EventType:
    known = service.graph.schema
    try:
        found = known[name]
    except SchemaError as error:
        raise NotFoundError(str(error)) from error
    return shapes.EventType(
        **counted_types(service)[found.name]._asdict(),
        definition=found.definition,
        roles=[shapes.Role(**vars(role)) for role in found.roles],
        triggers=[*found.triggers, *found.expanded_triggers],
        subtypes=known.descendants(found.name),
    )


@router.get("/queries", tags=["queries"])
def queries(window: Paging) -> shapes.Page[shapes.NamedQuery]:
    items = [
        shapes.NamedQuery(name=name, description=" ".join(comment_lines(name)), sparql=query_text(name))
        for name in list(named_queries())[window.slice]
    ]
    return shapes.Page(**window.about(len(named_queries())), items=items)


@router.get("/queries/{name}", tags=["queries"])
def run_named_query(service: Served, name: str, window: Paging, param: Params = None) -> shapes.QueryRows:
    found = service.pool.run(jobs.query_rows, named_query(name), pairs(param), window.offset, window.limit)
    items = [dict(zip(found.columns, map(_json_value, row), strict=True)) for row in found.rows]
    return shapes.QueryRows(**window.about(found.total), columns=found.columns, items=items)


@router.get("/events.csv", **_CSV)
def events_csv(service: Served, selection: Filters) -> CsvResponse:
    return download("events", service.pool.run(jobs.events_csv, selection))


@router.get("/rank.csv", **_CSV)
def rank_csv(service: Served, selection: Filters) -> CsvResponse:
    return download("top-events", service.pool.run(jobs.ranks_csv, selection))


@router.get("/companions.csv", **_CSV)
def companions_csv(service: Served, iri: str) -> CsvResponse:
    rows = ([*map(str, each)] for each in service.graph.entity(iri).companions)
    lines = csv_lines(("entity", "name", "occurrences"), rows)
    return download("appears-with", service.limits.joined([BYTE_ORDER_MARK, *lines]))


@router.get("/schema.csv", **_CSV)
def schema_csv(service: Served) -> CsvResponse:
    rows = (
        [name, " | ".join(parents), *map(str, counts)] for name, parents, *counts in counted_types(service).values()
    )
    return download("event-types", service.limits.joined([BYTE_ORDER_MARK, *csv_lines(TypeCount._fields, rows)]))


@router.get("/query.csv", **_CSV)
def query_csv(
    service: Served, query: Annotated[str, Query(description="SPARQL, or a name.")], param: Params = None
) -> CsvResponse:
    text = named_query(query) if query in named_queries() else Sparql(query)
    return download("query", service.pool.run(jobs.query_csv, text, pairs(param)))


def counted_types(service: Served) -> dict[str, TypeCount]:
    return type_counts(service.graph.schema, service.graph.stats().types)


def _json_value(term: object) -> str | int | float | bool | None:
    value = term.value if isinstance(term, Literal) else term
    if value is None or isinstance(value, int):
        return value if term is None or value is not None else str(term)
    return float(value) if isinstance(value, Decimal | float) and isfinite(value) else str(term)
