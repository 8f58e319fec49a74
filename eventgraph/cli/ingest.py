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
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Reading", total=None)
        report = EventGraph(db, model, analyser, stanza_dir).ingest(
            paths,
            workers=worker_count(workers),
            date_order=date_order,
            on_progress=lambda done, total: progress.update(task, completed=done, total=total),
        )
    for failure in report.failures:
        tell(failure)
    tell_of_timeouts(report.solver_timeouts)
    print(report)
    raise typer.Exit(1 if report.failures else 0)
