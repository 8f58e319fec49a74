"""`eventgraph evaluate`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from eventgraph.cli.shared import Analyser, Model, StanzaDir, print_lines
from eventgraph.event_graph import EventGraph
from eventgraph.formats.cells import table_lines

_DATA_HELP = "The folder of public data, or labelled text as `train` takes it."
_PAPER_HELP = "Add rows for the paper's features alone. Fitting that model takes minutes and 5 GB."


def evaluate(
    data: Annotated[Path, typer.Argument(envvar="EVENTGRAPH_DATA", metavar="DATA", help=_DATA_HELP)],
    split: Literal["test", "dev"] = "test",
    only: Annotated[
        Literal["events", "language", "knowledge", "summaries"] | None, typer.Option(help="One group of tables.")
    ] = None,
    paper_features: Annotated[bool, typer.Option("--paper-features", help=_PAPER_HELP)] = False,
    model: Model = None,
    analyser: Analyser = "builtin",
    stanza_dir: StanzaDir = None,
) -> None:
    """Score the model against annotated text."""
    from eventgraph.evaluation.report import tables

    for table in tables(data, split, EventGraph(None, model, analyser, stanza_dir).reader, paper_features, only):
        print_lines([table.title, *table_lines(table.header, table.rows), ""])
        sys.stdout.flush()
