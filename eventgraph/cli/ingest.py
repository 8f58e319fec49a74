"""`eventgraph ingest`."""

import typer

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
    tell_of_timeouts,
    worker_count,
)
from eventgraph.event_graph import EventGraph


def ingest(
    paths: Paths,
    db: Db = None,
    workers: Workers = None,
    model: Model = None,
    analyser: Analyser = "builtin",
    stanza_dir: StanzaDir = None,
    date_order: DateOrder = None,
) -> None:
    """Find the events in articles and store them. What is already stored is skipped."""
    with progress_bar() as on_progress:
        graph = EventGraph(db, model, analyser, stanza_dir)
        report = graph.ingest(paths, workers=worker_count(workers), date_order=date_order, on_progress=on_progress)
    for failure in report.failures:
        tell(failure)
    tell_of_timeouts(report.solver_timeouts)
    print(report)
    raise typer.Exit(1 if report.failures else 0)
