"""`eventgraph events`."""

import sys
from typing import Annotated

import typer

from eventgraph.analysis.selection import Selection
from eventgraph.cli.option_groups import with_filters
from eventgraph.cli.shared import Db, RowFormat, tell
from eventgraph.event_graph import EventGraph
from eventgraph.formats.event_rows import COLUMNS, row_lines

_SHOWN = ("when", "type", "status", "reported_by", "arguments", "sentence", "id")


@with_filters
def events(
    selection: Selection,
    limit: Annotated[int | None, typer.Option(min=0, metavar="N", help="List only the first N.")] = None,
    form: RowFormat = "table",
    db: Db = None,
) -> None:
    """List events, each with its sentence. By default, those that are asserted."""
    rows = EventGraph(db).events(selection, limit=limit)
    sys.stdout.writelines(row_lines(rows, form, COLUMNS, _SHOWN))
    others = ", ".join(f"{count} {status}" for status, count in rows.left_out.items())
    listed = f"{len(rows)} of {rows.total}" if len(rows) < rows.total else len(rows)
    tell(f"{listed} event(s)." + f" Left out: {others}; --status any lists them." * bool(others))
