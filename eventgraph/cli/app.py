"""The `eventgraph` command, and how its errors reach the user."""

import io
import logging
import sys
from typing import Annotated

import typer

from eventgraph.cli.add_triggers import add_triggers
from eventgraph.cli.backup import backup, restore
from eventgraph.cli.correct import correct
from eventgraph.cli.evaluate import evaluate
from eventgraph.cli.events import events
from eventgraph.cli.export import export
from eventgraph.cli.extract import extract
from eventgraph.cli.import_rdf import import_rdf
from eventgraph.cli.ingest import ingest
from eventgraph.cli.passwords import mask_passwords
from eventgraph.cli.query import query
from eventgraph.cli.rank import rank, summarize
from eventgraph.cli.rebuild import rebuild
from eventgraph.cli.reextract import reextract
from eventgraph.cli.remove import remove
from eventgraph.cli.schema import schema
from eventgraph.cli.serve import serve
from eventgraph.cli.shared import tell
from eventgraph.cli.stats import stats
from eventgraph.cli.train import train
from eventgraph.cli.versions import versions
from eventgraph.errors import EventGraphError
from eventgraph.version import VERSION

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    ingest,
    extract,
    query,
    events,
    rank,
    summarize,
    serve,
    stats,
    schema,
    export,
    import_rdf,
    backup,
    restore,
    versions,
    remove,
    reextract,
    rebuild,
    correct,
    train,
    add_triggers,
    evaluate,
):
    app.command(command.__name__.removesuffix("_rdf").replace("_", "-"))(command)


def _print_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"eventgraph {VERSION}")
        raise typer.Exit


@app.callback()
def _main(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Find events in English news and query them as an RDF graph."""


def run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # results are UTF-8 with their own line ends, on every system
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
    mask_passwords(sys.argv)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("rdflib").setLevel(logging.ERROR)  # it logs a traceback for each ill-typed literal
    try:
        app(prog_name="eventgraph")
    except (EventGraphError, OSError) as error:
        for fault in error.args if isinstance(error, EventGraphError) else [error]:
            tell(f"Error: {fault}")
        sys.exit(1)
