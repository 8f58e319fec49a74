"""`eventgraph export`."""

from typing import Annotated

import typer

from eventgraph.cli.shared import Db
from eventgraph.event_graph import EventGraph


def export(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Ends in .nq, .trig, .ttl, .jsonld, .owl or .csv.")],
    db: Db = None,
) -> None:
    """Write the store to a file: RDF, an ontology with its events for Protégé, or a table of events."""
    EventGraph(db).export(file)
