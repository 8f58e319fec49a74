"""The work that is done in the pool's processes. Each takes and returns plain data."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from rdflib.term import Node

from eventgraph.analysis.querying import typed_value
from eventgraph.analysis.search import SearchResult
from eventgraph.analysis.selection import Selection, Sparql
from eventgraph.api.media import negotiated, written
from eventgraph.api.pool import Context
from eventgraph.documents.document import Document
from eventgraph.errors import SizeLimitError
from eventgraph.events import TOLD
from eventgraph.formats.cells import BYTE_ORDER_MARK
from eventgraph.formats.event_rows import COLUMNS, RANK_COLUMNS, row_lines
from eventgraph.formats.results import column_names, result_text
from eventgraph.store.sparql.answers import Answer

if TYPE_CHECKING:
    from eventgraph.analysis.eventrank.summaries import Summary


class Rows(NamedTuple):
    """A page of a query's answer."""

    columns: list[str]
    rows: list[tuple[Node | bool | None, ...]]
    total: int


def protocol_answer(context: Context, query: Sparql, accept: str) -> tuple[str, bytes]:
    answer = context.graph.stream(query)
    media_type = negotiated(answer.type, accept)
    return media_type, context.limits.joined(written(answer, media_type))


def query_rows(context: Context, query: Sparql, params: Mapping[str, str], offset: int, limit: int) -> Rows:
    answer, page, total = _answer(context, query, params), [], 0
    for total, row in enumerate(answer, 1):
        if offset < total <= offset + limit:
            page.append((row,) if answer.type == "ASK" else tuple(row))
    context.limits.joined(str(term) for row in page for term in row)
    return Rows(column_names(answer), page, total)


def query_csv(context: Context, query: Sparql, params: Mapping[str, str]) -> bytes:
    return _csv(context, result_text(_answer(context, query, params), "csv"))


def search(context: Context, selection: Selection, offset: int, limit: int, newest_first: bool) -> SearchResult:
    return context.graph.search(selection, offset=offset, limit=limit, newest_first=newest_first)


def events_csv(context: Context, selection: Selection) -> bytes:
    _check_size(context, selection)
    return _csv(context, row_lines(context.graph.events(selection), "csv", COLUMNS, ()))


def rank(context: Context, selection: Selection) -> list[dict[str, Any]]:
    _check_size(context, selection)
    return context.graph.rank(selection)


def ranks_csv(context: Context, selection: Selection) -> bytes:
    return _csv(context, row_lines(rank(context, selection), "csv", RANK_COLUMNS, ()))


def summary(context: Context, selection: Selection, words: int, parts: bool) -> Summary:
    _check_size(context, replace(selection, status=selection.status or TOLD))
    return context.graph.summarize(selection, words=words, parts=parts)


def extraction(context: Context, text: str, date: str | None) -> dict[str, Any]:
    if len(text) > context.limits.text_characters:
        raise SizeLimitError(f"The text is over the limit of {context.limits.text_characters:,} characters.")
    return next(context.graph.extract(Document(text, date=date))).to_dict()  # type: ignore[arg-type]


def _answer(context: Context, query: Sparql, params: Mapping[str, str]) -> Answer:
    typed = {name: typed_value(value, context.graph.prefixes) for name, value in params.items()}
    return context.graph.stream(query, typed)


def _check_size(context: Context, selection: Selection) -> None:
    context.limits.check_events(context.graph.search(selection, limit=0).total)


def _csv(context: Context, lines: Iterable[str]) -> bytes:
    return context.limits.joined(chain([BYTE_ORDER_MARK], lines))
