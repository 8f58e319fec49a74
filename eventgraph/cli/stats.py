"""`eventgraph stats`."""

import json
from dataclasses import asdict
from itertools import islice
from typing import Annotated, Literal

import typer

from eventgraph.cli.shared import Db, print_lines
from eventgraph.event_graph import EventGraph
from eventgraph.formats.cells import one_line

_TYPES_SHOWN = 10


def stats(db: Db = None, form: Annotated[Literal["table", "json"], typer.Option("--format")] = "table") -> None:
    """Count what the store holds."""
    counted = EventGraph(db).stats()
    if form == "json":
        print(json.dumps(asdict(counted), default=str))
        return
    rows = {
        "documents": counted.documents,
        "published": f"{counted.first_date} to {counted.last_date}" if counted.first_date else "no dates",
        "events": counted.events,
        **{f"  {status}": number for status, number in counted.statuses.items()},
        "occurrences": counted.occurrences,
        "entities": counted.entities,
        "triples": counted.triples,
        "event types": len(counted.types),
        **{f"  {name}": number for name, number in islice(counted.types.items(), _TYPES_SHOWN)},
    }
    width = max(map(len, rows))
    print_lines(f"{name:{width}}  {value}" for name, value in rows.items())
    print_lines(f"{'read by':{width}}  {reader}: {number}" for reader, number in counted.readers.items())
    print_lines(f"{'imported':{width}}  {one_line(name)}" for name in counted.imports)
