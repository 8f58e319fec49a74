"""`eventgraph reextract`."""

from eventgraph.cli.shared import Analyser, Db, Model, StanzaDir, Workers, progress_bar, tell_of_timeouts, worker_count
from eventgraph.event_graph import EventGraph


def reextract(
    db: Db = None,
    workers: Workers = None,
    model: Model = None,
    analyser: Analyser = "builtin",
    stanza_dir: StanzaDir = None,
) -> None:
    """Read again the stored texts that another model or release read. It needs no files."""
    with progress_bar() as on_progress:
        graph = EventGraph(db, model, analyser, stanza_dir)
        report = graph.reextract(workers=worker_count(workers), on_progress=on_progress)
    tell_of_timeouts(report.solver_timeouts)
    print(f"{report.updated} read again, {report.unchanged} up to date")
