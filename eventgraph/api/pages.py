"""The pages. They have no script, and the templates escape every value."""

import re
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from rdflib import URIRef

from eventgraph.analysis.library import comment_lines, named_queries
from eventgraph.analysis.selection import Selection, Sparql, pairs
from eventgraph.api import highlighting, jobs, routes
from eventgraph.api.chart import chart
from eventgraph.api.failures import failure
from eventgraph.api.parameters import MAX_OFFSET, Filters, Window, named_query
from eventgraph.api.service import Served
from eventgraph.errors import EventGraphError
from eventgraph.events import TOLD, Status
from eventgraph.formats.results import readable
from eventgraph.graph.vocabulary import document_key, schema_of_event, type_name

router = APIRouter(default_response_class=HTMLResponse)

Offset = Annotated[int, Query(ge=0, le=MAX_OFFSET)]
_EVENTS_A_PAGE, _ROWS_A_PAGE, _SUMMARY_WORDS = 25, 100, 150
_FIRST_QUERY = "attacks"


@router.get("/")
def search(request: Request, service: Served, selection: Filters, offset: Offset = 0) -> HTMLResponse:
    def results() -> dict[str, Any]:
        found = service.search(selection, offset, _EVENTS_A_PAGE, newest_first=True)
        return {"found": found, "chart": chart(found.days), "pager": Window(offset, _EVENTS_A_PAGE).about(found.total)}

    return _form_page(
        request, "search", results, types=service.graph.schema.types, is_filtered=selection != Selection()
    )


@router.get("/top")
def top(request: Request, service: Served, selection: Filters, offset: Offset = 0) -> HTMLResponse:
    def results() -> dict[str, Any]:
        with ThreadPoolExecutor(1) as beside:
            summary = beside.submit(service.summary, selection, _SUMMARY_WORDS, False)
            rows, window = service.rank(selection), Window(offset, _EVENTS_A_PAGE)
        shown = {"rows": rows[window.slice], "best": rows[0]["score"] if rows else 1}
        return shown | {"summary": summary.result(), "pager": window.about(len(rows))}

    return _form_page(request, "top", results, types=service.graph.schema.types)


@router.get("/article")
def article(request: Request, service: Served, iri: str) -> HTMLResponse:
    """`iri` is a document's, or that of the event to bring out."""
    is_event = schema_of_event(iri) and document_key(iri)
    document = service.graph.document(iri.partition("#")[0] if is_event else iri)
    chosen = next((event for event in document.events if event.iri == iri), None)
    if document.text is None:
        runs = highlighting.sentence_runs(document.events, chosen)
    else:
        runs = highlighting.runs(document.text, 0, document.events, chosen)
    return page(request, "article", document=document, chosen=chosen, article=list(runs))


@router.get("/entity")
def entity(request: Request, service: Served, iri: str, offset: Offset = 0) -> HTMLResponse:
    known = service.graph.entity(iri)
    found = service.search(Selection(participant=known.iri, status=tuple(TOLD)), offset, _EVENTS_A_PAGE, True)
    pager = Window(offset, _EVENTS_A_PAGE).about(found.total)
    return page(request, "entity", entity=known, found=found, chart=chart(found.days), pager=pager, told=TOLD)


@router.get("/types")
def types(request: Request, service: Served) -> HTMLResponse:
    counts, children = routes.counted_types(service), defaultdict(list)
    for each in sorted(counts.values(), key=lambda each: (-each.with_subtypes, each.name)):
        for parent in each.parents or [""]:
            children[parent].append(each)
    return page(request, "types", children=children, stats=service.graph.stats())


@router.get("/type")
def one_type(request: Request, service: Served, name: str) -> HTMLResponse:
    return page(request, "type", type=routes.event_type(service, name))


@router.get("/query")
def query(
    request: Request, service: Served, query: str = "", named: str = "", param: str = "", offset: Offset = 0
) -> HTMLResponse:
    """A named query is only put in the box; `query` is run."""
    text, given = (
        query or named_query(named or _FIRST_QUERY).text,
        [line for line in param.splitlines() if line.strip()],
    )

    def results() -> dict[str, Any]:
        found = service.pool.run(jobs.query_rows, Sparql(text), pairs(given), offset, _ROWS_A_PAGE)
        return {"found": found, "pager": Window(offset, _ROWS_A_PAGE).about(found.total)}

    library = {name: comment_lines(name)[0] for name in named_queries()}
    shown = {"text": text, "given": given, "library": library, "named": named or ("" if query else _FIRST_QUERY)}
    return _form_page(request, "query", results if query else dict, **shown)


def page(request: Request, name: str, status: int = 200, **values: Any) -> HTMLResponse:
    def here(path: str = request.url.path, **changes: object) -> str:
        """With this request's parameters, from its first page."""
        kept = [(key, value) for key, value in request.query_params.multi_items() if key not in (*changes, "offset")]
        return f"{path}?{urlencode([(key, value) for key, value in (*kept, *changes.items()) if value])}"

    template = _TEMPLATES.get_template(f"{name}.html")
    html = template.render(page=name, asked=request.query_params, here=here, **values)
    return HTMLResponse(html.encode(errors="replace"), status)


def _form_page(request: Request, name: str, results: Callable[[], dict[str, Any]], **values: Any) -> HTMLResponse:
    """A fault is shown under the form, so that nothing typed is lost."""
    try:
        return page(request, name, **values, **results())
    except EventGraphError as error:
        status, message = failure(error)
        return page(request, name, status, **values, error=message)


def _link(path: str, **parameters: object) -> str:
    return f"{path}?{urlencode(parameters, doseq=True)}"


def _event_link(iri: str, sentence_start: int | None = None) -> str:
    return _link("/article", iri=iri) + ("#chosen" if sentence_start is None else f"#at-{sentence_start}")


def _term_link(term: object) -> str | None:
    """The page about what a query has returned, if there is one."""
    iri = str(term).replace("#occurrence-", "#event-") if isinstance(term, URIRef) else ""
    if iri.startswith("urn:eventgraph:entity:") or (document_key(iri) and "#person-" in iri):
        return _link("/entity", iri=iri)
    if sentence := re.fullmatch(r"(urn:eventgraph:document:\w+)#sentence-([0-9]+)-[0-9]+", iri):
        return _event_link(sentence[1], int(sentence[2]))
    if document_key(iri):
        return _event_link(iri.partition("-filler-")[0])
    return _link("/type", name=name) if (name := type_name(iri)) else None


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals |= {"link": _link, "event_link": _event_link, "term_link": _term_link, "statuses": list(Status)}
_TEMPLATES.globals["runs"] = highlighting.runs
_TEMPLATES.filters |= {
    "number": "{:,}".format,
    "given_in": lambda name, asked: asked.get(name),
    "readable": readable,
    "words": lambda name: name.replace("_", " "),
    "is_web_address": lambda url: bool(re.match(r"https?://", url or "", re.IGNORECASE)),
}
