"""`eventgraph schema`."""

from typing import Annotated

import typer

from eventgraph.cli.shared import Db, Model, print_lines
from eventgraph.errors import SchemaError, did_you_mean
from eventgraph.event_graph import EventGraph
from eventgraph.formats.cells import table_lines


def schema(
    name: Annotated[str | None, typer.Argument(metavar="[TYPE]", help="An event type, such as Attack.")] = None,
    search: Annotated[
        str | None, typer.Option(metavar="WORD", help="Find types by trigger, name or definition.")
    ] = None,
    wide: Annotated[bool, typer.Option("--wide", help="Let the tree follow Using and Subframe too.")] = False,
    db: Db = None,
    model: Model = None,
) -> None:
    """Show the tree of event types, or all about one of them. Needs no store."""
    from eventgraph.schema import describe
    from eventgraph.schema.types import HIERARCHY, INHERITANCE

    known = EventGraph(db, model).schema
    if search is not None:
        if name is not None or not search.strip():
            raise SchemaError("--search takes one word, or several in quotes, and no type beside it.")
        if not (found := describe.search(known, search)):
            raise SchemaError(f"No event type has the word {search!r}. {did_you_mean(search, known.types)}")
        print_lines(table_lines(("type", "found in"), found))
    elif name is not None:
        print("\n\n".join("\n".join(describe.type_lines(known, each)) for each in known.named(name)))
    else:
        print_lines(describe.tree_lines(known, HIERARCHY if wide else (INHERITANCE,)))
