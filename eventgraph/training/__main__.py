"""Commands that rebuild what ships in the package: `python -m eventgraph.training --help`."""

import logging
import os
from pathlib import Path
from typing import Annotated

import typer

from eventgraph.errors import EventGraphError
from eventgraph.resources import ONTOLOGY
from eventgraph.schema.types import SCHEMA_FILE, load_schema

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
Data = Annotated[Path, typer.Argument(exists=True, file_okay=False, help="The folder of public data.")]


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
    output: Annotated[Path, typer.Option(help="The model folder to write.")],
    work: Annotated[Path, typer.Option(help="Where corpora and checkpoints are kept.")] = Path("build/training"),
    spacy_model: Annotated[str, typer.Option(help="The pipeline that labels names, or its folder.")] = "en_core_web_md",
    epochs: Annotated[int, typer.Option(min=1)] = 5,
    seed: int = 1,
    processes: Annotated[int, typer.Option(min=1, max=os.cpu_count())] = 2,
) -> None:
    """Train the encoder and fit the log-linear models. Run it again to go on after an interruption."""
    from eventgraph.training.corpora.framenet import require_corpora
    from eventgraph.training.encoder.training_data import Corpora
    from eventgraph.training.recipe import train_model

    require_corpora("framenet_v17", "wordnet")
    train_model(Corpora(data, work, spacy_model), output, epochs, seed, processes)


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
