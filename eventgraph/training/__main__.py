"""Commands that rebuild what ships in the package: `python -m eventgraph.training --help`."""

import logging
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from eventgraph.errors import EventGraphError
from eventgraph.model_folder import ModelFolder
from eventgraph.resources import ONTOLOGY
from eventgraph.schema.types import SCHEMA_FILE, load_schema

if TYPE_CHECKING:
    from eventgraph.training.encoder.training_data import TrainingData

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
Data = Annotated[Path, typer.Argument(exists=True, file_okay=False, help="The folder of public data.")]
Output = Annotated[Path, typer.Option(help="The model folder to write.")]
Work = Annotated[Path, typer.Option(help="Where corpora and checkpoints are kept.")]
Start = Annotated[Path | None, typer.Option(help="The model folder to go on from, if not the built-in one.")]


@app.command()
def schema(data: Data) -> None:
    """Build the schema from FrameNet and WordNet, and the ontology from the schema."""
    from eventgraph.schema.build import build_schema
    from eventgraph.training.corpora.framenet import require_corpora

    require_corpora("framenet_v17", "wordnet")
    SCHEMA_FILE.write_bytes(build_schema(data / "event-schemas").to_json().encode())
    ontology()


@app.command()
def ontology() -> None:
    """Write ontology/eventgraph.owl from the schema. Needs no data."""
    from eventgraph.schema.owl_writer import ontology_xml

    ONTOLOGY.write_bytes(ontology_xml(load_schema()))


@app.command()
def wordnet() -> None:
    """Derive from WordNet the relations between words that `eventgraph train` uses."""
    from eventgraph.schema.related_words import TABLE_FILE
    from eventgraph.training.corpora.framenet import require_corpora
    from eventgraph.training.fitting.related_words import related_words_json

    require_corpora("wordnet")
    TABLE_FILE.write_bytes(related_words_json().encode())


@app.command()
def model(
    data: Data,
    output: Output,
    work: Work = Path("build/training"),
    start: Start = None,
    from_scratch: Annotated[bool, typer.Option("--from-scratch", help="Start from MiniLM, and train longer.")] = False,
    taught: Annotated[int, typer.Option(min=0, help="Train a teacher, and learn from this many of its sentences.")] = 0,
    seed: int = 1,
    processes: Annotated[int, typer.Option(min=1, max=os.cpu_count(), help="On a CPU.")] = 1,
    device: Annotated[str, typer.Option(help="As torch names it, such as cuda.")] = "cpu",
) -> None:
    """Train the encoder and fit all that stands on it. Run it again to go on after an interruption."""
    from eventgraph.training.encoder.fine_tuning import Machine
    from eventgraph.training.recipe import Recipe

    folder = None if from_scratch else ModelFolder(start)
    Recipe(_training_data(data, work), folder, taught, seed, Machine(processes, device)).train(output)


@app.command()
def refit(data: Data, output: Output, work: Work = Path("build/training"), start: Start = None) -> None:
    """Export a model's encoder again, with today's lexicon, and fit all that stands on it."""
    from eventgraph.training.encoder.fine_tuning import Machine
    from eventgraph.training.recipe import Recipe, write_model

    recipe = Recipe(_training_data(data, work), ModelFolder(start), 0, 1, Machine())
    labels, network = recipe.starting_point()
    write_model(network, labels, recipe.data, output)


def _training_data(data: Path, work: Path) -> TrainingData:
    from eventgraph.training.corpora.framenet import require_corpora
    from eventgraph.training.encoder.training_data import TrainingData

    require_corpora("framenet_v17", "wordnet")
    return TrainingData(data, work)


@app.command()
def linking(data: Data, folder: Annotated[Path, typer.Argument(help="The model folder to fit and write.")]) -> None:
    """Fit the models of pronouns and occurrences to what a model reads, and add them to its folder."""
    from eventgraph.training.fitting.linking import fit_linking

    fit_linking(data, folder)


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("eventgraph").setLevel(logging.INFO)
    try:
        app()
    except EventGraphError as error:
        raise SystemExit(str(error)) from error
