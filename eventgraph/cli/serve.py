"""`eventgraph serve`."""

from typing import Annotated

import typer

from eventgraph.cli.shared import Analyser, Db, Model, StanzaDir, tell
from eventgraph.event_graph import EventGraph


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free one.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[
        str | None, typer.Option("--token", envvar="EVENTGRAPH_TOKEN", metavar="SECRET", help="What clients must give.")
    ] = None,
    timeout: Annotated[float, typer.Option(min=0.1, max=86400, metavar="SECONDS", help="The limit for a query.")] = 30,
    db: Db = None,
    model: Model = None,
    analyser: Analyser = "builtin",
    stanza_dir: StanzaDir = None,
) -> None:
    """Explore the store in a browser, and query it over HTTP: /, /sparql and /docs. It can only read."""
    from eventgraph.api import server
    from eventgraph.api.limits import Limits

    server.serve(EventGraph(db, model, analyser, stanza_dir), host, port, token, Limits(timeout), tell)
