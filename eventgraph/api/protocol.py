"""The SPARQL 1.1 Protocol, for queries."""

from collections.abc import Iterator
from typing import Annotated, Any
from urllib.parse import parse_qsl, quote

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from rdflib import RDF, BNode, Namespace, URIRef

from eventgraph.analysis.selection import Sparql
from eventgraph.api import jobs
from eventgraph.api.media import GRAPH_WRITERS, TABLE_TYPES, negotiated
from eventgraph.api.service import Served
from eventgraph.errors import QueryError
from eventgraph.store.quads import Triple

router = APIRouter(tags=["SPARQL"])

_SD = Namespace("http://www.w3.org/ns/sparql-service-description#")
_FORMATS = Namespace("http://www.w3.org/ns/formats/")
_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_TEXT = {"schema": {"type": "string"}}
_ANSWERS: dict[int | str, dict[str, Any]] = {200: {"content": {each: {} for each in (*TABLE_TYPES, *GRAPH_WRITERS)}}}
_FORM_FIELDS = {"schema": {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}}
_BODY = {"requestBody": {"required": True, "content": {_DIRECT: _TEXT, _FORM: _FORM_FIELDS}}}
Graphs = list[str] | None


@router.get("/sparql", response_class=Response, responses=_ANSWERS)
def query_by_get(
    service: Served,
    request: Request,
    query: str | None = None,
    default_graphs: Annotated[Graphs, Query(alias="default-graph-uri")] = None,
    named_graphs: Annotated[Graphs, Query(alias="named-graph-uri")] = None,
) -> Response:
    """Without a query, the service's description."""
    if request.url.query:
        return _answered(service, request, request.query_params.multi_items())
    media_type = negotiated("DESCRIBE", request.headers.get("accept", ""))
    return _response(media_type, "".join(GRAPH_WRITERS[media_type](_description(str(request.url)))).encode())


@router.post("/sparql", response_class=Response, responses=_ANSWERS, openapi_extra=_BODY)
async def query_by_post(service: Served, request: Request) -> Response:
    content_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if content_type not in (_FORM, _DIRECT):
        raise HTTPException(415, f"This endpoint only reads. Send a query as {_DIRECT} or {_FORM}.")
    try:
        text = (await request.body()).decode("utf-8-sig")
        given = parse_qsl(text, errors="strict") if content_type == _FORM else [("query", text)]
    except UnicodeDecodeError as error:
        raise QueryError("The query is not in UTF-8.") from error
    return await run_in_threadpool(_answered, service, request, [*request.query_params.multi_items(), *given])


def _answered(service: Served, request: Request, given: list[tuple[str, str]]) -> Response:
    queries, updates, default, named = (
        tuple(value for name, value in given if name == wanted and value)
        for wanted in ("query", "update", "default-graph-uri", "named-graph-uri")
    )
    if updates or len(queries) != 1:
        raise QueryError("This endpoint only reads." if updates else "A request must have exactly one query.")
    accept = ",".join(request.headers.getlist("accept"))
    return _response(*service.pool.run(jobs.protocol_answer, Sparql(queries[0], default, named), accept))


def _response(media_type: str, body: bytes) -> Response:
    return Response(body, media_type=media_type, headers={"Vary": "Accept"})


def _description(endpoint: str) -> Iterator[Triple]:
    service = BNode("service")
    yield service, RDF.type, _SD.Service
    yield service, _SD.endpoint, URIRef(quote(endpoint, safe=":/[]%"))
    yield service, _SD.supportedLanguage, _SD.SPARQL11Query
    yield service, _SD.feature, _SD.UnionDefaultGraph
    for name in (
        *(f"SPARQL_Results_{each}" for each in ("JSON", "XML", "CSV", "TSV")),
        "Turtle",
        "RDF_XML",
        "N-Triples",
    ):
        yield service, _SD.resultFormat, _FORMATS[name]
