"""What the routes and the pages share: the graph, the pool, and the last few rankings."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import Depends, Request, Response

from eventgraph.analysis.search import SearchResult
from eventgraph.analysis.selection import Selection
from eventgraph.api import jobs
from eventgraph.api.limits import Limits
from eventgraph.api.pool import Context, Pool
from eventgraph.event_graph import EventGraph

if TYPE_CHECKING:
    from eventgraph.analysis.eventrank.summaries import Summary

_KEPT = 8


class Service:
    def __init__(self, graph: EventGraph, limits: Limits) -> None:
        self.graph, self.limits = graph.with_timeout(limits.seconds), limits
        self._context = Context(self.graph, limits)
        self.pool = Pool(self._context)
        self._kept = lru_cache(_KEPT)(lambda state, job, *arguments: self.pool.run(job, *arguments))

    def search(self, selection: Selection, offset: int, limit: int, newest_first: bool = False) -> SearchResult:
        if selection.query is None:
            return jobs.search(self._context, selection, offset, limit, newest_first)
        return self.pool.run(jobs.search, selection, offset, limit, newest_first)

    def rank(self, selection: Selection) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = self._kept(self.graph.state, jobs.rank, selection)
        return rows

    def summary(self, selection: Selection, words: int, parts: bool) -> Summary:
        summary: Summary = self._kept(self.graph.state, jobs.summary, selection, words, parts)
        return summary


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]


class CsvResponse(Response):
    media_type = "text/csv"


def download(name: str, content: bytes) -> CsvResponse:
    """`name` is ours, never a user's."""
    return CsvResponse(content, headers={"Content-Disposition": f'attachment; filename="{name}.csv"'})
