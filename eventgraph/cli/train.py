"""`eventgraph train`."""

from typing import Annotated

import typer

from eventgraph.analysis.selection import pairs
from eventgraph.cli.shared import Analyser, StanzaDir, print_lines, tell
from eventgraph.formats.cells import table_lines


def train(
    data: Annotated[
        str, typer.Argument(metavar="DATA", help="JSON Lines as `extract` prints it, or OneIE's or TextEE's.")
    ],
    output: Annotated[str, typer.Option(metavar="DIR", help="The model folder to write.")],
    dev: Annotated[
        str | None, typer.Option(metavar="FILE", help="Other labelled text, to calibrate and score on.")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The schema's prefix.  [default: the folder's name]")
    ] = None,
    parent: Annotated[
        list[str] | None, typer.Option(metavar="TYPE=FRAME", help="Put a type under one of FrameNet's.")
    ] = None,
    analyser: Analyser = "builtin",
    stanza_dir: StanzaDir = None,
) -> None:
    """Learn event types and roles of your own from labelled text."""
    from eventgraph.training.own import recipe, scores

    parents = pairs(parent, "--parent takes TYPE=FRAME")
    report = recipe.train(data, output, dev=dev, name=name, parents=parents, analyser=analyser, stanza_dir=stanza_dir)
    if report.stray_fillers:
        tell(f"{report.stray_fillers} filler(s) lie outside their trigger's sentence, and were not learnt from.")
    print(report)
    if report.dev_scores:
        print_lines(table_lines(("on dev", *scores.Score._fields), scores.score_rows(report.dev_scores)))
