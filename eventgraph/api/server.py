"""Listening on an address, safely."""

import socket
from collections.abc import Callable

import uvicorn

from eventgraph.api.app import create_app
from eventgraph.api.guards import is_loopback
from eventgraph.api.limits import Limits
from eventgraph.errors import InputError
from eventgraph.event_graph import EventGraph

_MIN_TOKEN = 16


def serve(
    graph: EventGraph, host: str, port: int, token: str | None, limits: Limits, tell: Callable[[str], None]
) -> None:
    if not (token or is_loopback(host)):
        raise InputError(f"Serving on {host!r} lets others in, so it needs a token. Set EVENTGRAPH_TOKEN.")
    if token and not (len(token) >= _MIN_TOKEN and token.isascii() and token.isprintable() and " " not in token):
        raise InputError(f"A token has at least {_MIN_TOKEN} letters, digits or marks of ASCII, and no space.")
    graph.state, graph.reader  # noqa: B018 (a missing store or a damaged model is told of now)
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port.") from error
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        tell(f"Serving on http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/ until Ctrl-C")
        settings = uvicorn.Config(
            create_app(graph, token, limits), log_level="warning", server_header=False, timeout_graceful_shutdown=2
        )
        uvicorn.Server(settings).run([listener])
