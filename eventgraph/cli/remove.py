"""`eventgraph remove`."""

from typing import Annotated

import typer

from eventgraph.cli.shared import Db, print_lines, tell
from eventgraph.event_graph import EventGraph


def remove(
    targets: Annotated[
        list[str], typer.Argument(metavar="TARGET", help="An IRI, id or URL, or a file or folder that was stored.")
    ],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List what would go, and remove nothing.")] = False,
    db: Db = None,
) -> None:
    """Remove documents, text and all, or imported graphs."""
    report = EventGraph(db).remove(targets, dry_run=dry_run)
    if dry_run:
        print_lines([*report.documents, *report.earlier_versions, *report.graphs, f"{report} would be removed"])
    else:
        print(f"{report} removed")
    for holder in report.held_by:
        tell(holder)
