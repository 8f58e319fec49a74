"""`eventgraph correct`."""

from typing import Annotated

import typer

from eventgraph.cli.shared import Analyser, Db, Model, StanzaDir, Workers, progress_bar, tell, worker_count
from eventgraph.event_graph import EventGraph


def correct(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="In TOML. Without it, print the store's.")] = None,
    db: Db = None,
    workers: Workers = None,
    model: Model = None,
    analyser: Analyser = "builtin",
    stanza_dir: StanzaDir = None,
) -> None:
    """Merge or split entities and reject wrong events, for good: the store keeps the corrections."""
    graph = EventGraph(db, model, analyser, stanza_dir)
    if file is None:
        print(graph.corrections(), end="")
        return
    with progress_bar() as on_progress:
        report = graph.correct(file, workers=worker_count(workers), on_progress=on_progress)
    for heading, rules in (
        ("Withdrawn, as the file lacks it", report.withdrawn),
        ("Fits no stored text yet", report.unused),
    ):
        for rule in rules:
            tell(f"{heading}: {rule}")
    print(report)
    for schema in report.waiting:
        tell(f"The events of the schema {schema} are not corrected yet. Run this again with its --model.")
    raise typer.Exit(1 if report.waiting else 0)
