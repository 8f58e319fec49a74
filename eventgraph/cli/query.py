"""`eventgraph query`."""

import sys
from typing import Annotated, Literal

import typer

from eventgraph.cli.shared import Db
from eventgraph.errors import QueryError
from eventgraph.event_graph import EventGraph


def query(
    source: Annotated[
        str, typer.Argument(metavar="NAME|FILE|SPARQL", help="A named query, a file, or the query itself.")
    ],
    param: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Give the variable ?KEY a value.")
    ] = None,
    form: Annotated[
        Literal["table", "csv", "tsv", "json", "xml", "turtle"] | None,
        typer.Option("--format", help="[default: table, or turtle for a graph]"),
    ] = None,
    db: Db = None,
) -> None:
    """Answer a SPARQL query from the store."""
    from eventgraph.analysis.querying import typed_value
    from eventgraph.formats.results import result_text

    params = {}
    for pair in param or ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise QueryError(f"--param takes KEY=VALUE, not {pair!r}.")
        params[name] = typed_value(value)
    sys.stdout.writelines(result_text(EventGraph(db).query(source, params), form))
