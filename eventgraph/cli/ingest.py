"""`eventgraph ingest`."""

from typing import Annotated

import typer

from eventgraph.cli.option_groups import with_columns
from eventgraph.cli.shared import (
    Analyser,
    DateOrder,
    Db,
    Model,
    Paths,
    StanzaDir,
    Workers,
    progress_bar,
    tell,
    tell_of_notes,
    tell_of_timeouts,
    worker_count,
)
from eventgraph.event_graph import EventGraph


@with_columns
def ingest(
    columns: dict[str, str],
    paths: Paths,
    db: Db = None,
    workers: Workers = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Extract on this Dask scheduler's workers instead.")
    ] = None,
    model: Model = None,
    analyser: Analyser = "builtin",
    stanza_dir: StanzaDir = None,
    date_order: DateOrder = None,
) -> None:
    """Find the events in articles and store them. What is already stored is skipped."""
    with progress_bar() as on_progress:
        graph = EventGraph(db, model, analyser, stanza_dir)
        report = graph.ingest(
            paths,
            workers=worker_count(workers),
            scheduler=scheduler,
            date_order=date_order,
            columns=columns,
            on_progress=on_progress,
        )
    for replacement in report.replaced:
        tell(replacement)
    if report.replaced:
        tell("`eventgraph versions IRI` prints an article's earlier versions.")
    for failure in report.failures:
        tell(failure)
    tell_of_notes(report.notes)
    tell_of_timeouts(report.solver_timeouts)
    print(report)
    raise typer.Exit(1 if report.failures else 0)
