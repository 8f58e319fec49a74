"""`eventgraph rebuild`."""

from typing import Annotated

import typer

from eventgraph.cli.shared import Db
from eventgraph.event_graph import EventGraph


def rebuild(
    db: Db = None,
    every_layer: Annotated[bool, typer.Option("--all", help="Rebuild the layers that are up to date too.")] = False,
) -> None:
    """Work out again what articles share, such as occurrences, if its rules have changed. It reads no text."""
    rebuilt = EventGraph(db).rebuild(every_layer=every_layer)
    print(f"Rebuilt: {', '.join(rebuilt)}" if rebuilt else "Every layer is up to date")
