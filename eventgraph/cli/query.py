"""`eventgraph query`."""

import sys
from typing import Annotated, Literal

import typer

from eventgraph.analysis.library import descriptions
from eventgraph.analysis.selection import pairs
from eventgraph.cli.shared import Db, print_lines
from eventgraph.errors import QueryError
from eventgraph.event_graph import EventGraph


def query(
    source: Annotated[
        str | None, typer.Argument(metavar="NAME|FILE|SPARQL", help="A named query, a file, or the query itself.")
    ] = None,
    is_list: Annotated[bool, typer.Option("--list", help="Show the named queries.")] = False,
    param: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Give the variable ?KEY a value.")
    ] = None,
    form: Annotated[
        Literal["table", "csv", "tsv", "json", "xml", "turtle"] | None,
        typer.Option("--format", help="[default: table, or turtle for a graph]"),
    ] = None,
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="Stop the query after this long.")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Print the SQL instead of running it.")] = False,
    db: Db = None,
) -> None:
    """Answer a SPARQL query from the store."""
    if is_list:
        print_lines(descriptions())
        return
    if source is None:
        raise QueryError("Give a named query, a file or SPARQL. `eventgraph query --list` shows the named ones.")
    from eventgraph.analysis.querying import typed_value
    from eventgraph.formats.results import result_text

    graph, given = EventGraph(db), pairs(param, "--param takes KEY=VALUE")
    params = {name: typed_value(value, graph.prefixes) for name, value in given.items()}
    if explain:
        print(graph.explain(source, params))
    else:
        sys.stdout.writelines(result_text(graph.stream(source, params, timeout=timeout), form))
