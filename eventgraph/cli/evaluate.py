"""`eventgraph evaluate`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from eventgraph.cli.shared import Model, print_lines
from eventgraph.formats.cells import table_lines

_DATA_HELP = "The folder of public data, or the file that lists FrameNet's dev and test documents."


def evaluate(
    data: Annotated[Path, typer.Argument(envvar="EVENTGRAPH_DATA", metavar="DATA", help=_DATA_HELP)],
    split: Literal["test", "dev"] = "test",
    model: Model = None,
) -> None:
    """Score the model against FrameNet's annotated documents, which NLTK must have."""
    from eventgraph.training.evaluation import evaluate_model

    scores = evaluate_model(data, split, None if model is None else Path(model))
    tallies = {
        "triggers": scores.triggers,
        "arguments": scores.arguments,
        "arguments, given gold types": scores.arguments_given_types,
    }
    rows = (
        [name, *(f"{value:.1f}" for value in (tally.precision, tally.recall, tally.f1)), str(tally.gold)]
        for name, tally in tallies.items()
    )
    print(f"FrameNet 1.7 {split}: {scores.sentences} sentences with events; the paper's types and roles; exact spans")
    print_lines(table_lines(("", "precision", "recall", "F1", "gold"), rows))
