"""The application, and how its errors reach a client."""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException

from eventgraph.api import pages, protocol, routes
from eventgraph.api.failures import failure
from eventgraph.api.guards import Guard
from eventgraph.api.limits import Limits
from eventgraph.api.service import Service
from eventgraph.api.shapes import Problem
from eventgraph.errors import EventGraphError
from eventgraph.event_graph import EventGraph
from eventgraph.version import VERSION

_PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "A fault in the request, or a limit on size"},
    503: {"model": Problem, "description": "The time limit, or a busy server"},
}


def create_app(graph: EventGraph, token: str | None = None, limits: Limits | None = None) -> FastAPI:
    """An ASGI application. With a token, every request must give it."""
    service = Service(graph, limits or Limits())

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        service.pool.keep_one_ready()
        threading.Thread(target=_warm_up, args=(service,), daemon=True).start()
        yield
        service.pool.close()

    about = "Events from news. Nothing here can change the store."
    app = FastAPIOffline(redoc_url=None, title="eventgraph", version=VERSION, description=about, lifespan=lifespan)
    app.state.service = service
    app.include_router(protocol.router, responses=_PROBLEMS)
    app.include_router(routes.router, responses=_PROBLEMS)
    app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (EventGraphError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explained)
    app.add_middleware(Guard, token=token, limits=service.limits)
    return app


def _warm_up(service: Service) -> None:
    """Reads the counts, names and sentences that the first pages would wait for."""
    with suppress(EventGraphError):
        service.graph.search(limit=1)
        service.graph.stats()
        service.graph.search(limit=1, place="warm up")


def _explained(request: Request, error: Exception) -> Response:
    status, detail = failure(error)
    is_page = "text/html" in request.headers.get("accept", "") and not request.url.path.startswith(("/api", "/sparql"))
    response = (
        pages.page(request, "error", status, error=detail) if is_page else JSONResponse({"detail": detail}, status)
    )
    response.headers.update(getattr(error, "headers", None) or {})
    return response
