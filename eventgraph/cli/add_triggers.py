"""`eventgraph add-triggers`."""

from typing import Annotated

import typer

from eventgraph.cli.shared import Model


def add_triggers(
    words: Annotated[str, typer.Argument(metavar="FILE", help='TOML, with lines such as Arrest = ["collar.v"].')],
    output: Annotated[str, typer.Option(metavar="DIR", help="The model folder to write.")],
    model: Model = None,
) -> None:
    """Copy the model with more trigger words, without training."""
    from eventgraph.training import trigger_words

    print(f"Added {trigger_words.add_triggers(words, output, model)} trigger word(s). Use them with --model {output}")
