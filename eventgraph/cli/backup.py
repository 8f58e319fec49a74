"""`eventgraph backup` and `eventgraph restore`."""

from typing import Annotated

import typer

from eventgraph.cli.shared import Db
from eventgraph.event_graph import EventGraph


def backup(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new file, or an earlier backup to replace.")],
    db: Db = None,
) -> None:
    """Write the whole store to one file, with its texts, earlier versions, corrections and schemas."""
    print(f"{EventGraph(db).backup(file)} backed up")


def restore(file: Annotated[str, typer.Argument(metavar="FILE", help="A backup.")], db: Db = None) -> None:
    """Fill a new store, in SQLite or PostgreSQL, from a backup."""
    print(f"{EventGraph(db).restore(file)} restored")
