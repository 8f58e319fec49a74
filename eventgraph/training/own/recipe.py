"""From a file of labelled text to a model folder."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from eventgraph.documents.document import StrPath
from eventgraph.errors import InputError, ModelError
from eventgraph.event_graph import EventGraph
from eventgraph.extraction.semafor.model import Semafor
from eventgraph.extraction.semafor.training.model import fit
from eventgraph.model_folder import BORROWED_FILES, BUILT_IN, MANIFEST, ModelFolder, write_manifest, write_table
from eventgraph.schema.owl_writer import ontology_xml
from eventgraph.schema.types import Schema, load_schema
from eventgraph.training.own.examples import analysed
from eventgraph.training.own.records import read_labelled
from eventgraph.training.own.schema import implied_schema, roles_by_type, schema_name
from eventgraph.training.own.scores import Score, scores

OWL_FILE = "ontology.owl"


@dataclass(frozen=True)
class TrainingReport:
    name: str
    schema: Schema
    sentences: int
    events: int
    stray_fillers: int  # outside their trigger's sentence, where the model does not look
    dev_scores: dict[str, Score]

    def __str__(self) -> str:
        types = ", ".join(self.schema.types)
        return f"Learnt {types} from {self.events} event(s) in {self.sentences} sentence(s)"


def train(
    data: StrPath,
    output: StrPath,
    *,
    dev: StrPath | None = None,
    name: str | None = None,
    parents: Mapping[str, str] | None = None,
    analyser: str = "builtin",
    stanza_dir: StrPath | None = None,
) -> TrainingReport:
    """Learn the types and roles of labelled text. `parents` puts types under FrameNet's."""
    folder = Path(output)
    records, dev_records = read_labelled(Path(data)), read_labelled(Path(dev)) if dev else []
    name = schema_name(name or _name_of_model_in(folder), folder)
    schema = implied_schema(name, records, parents or {})
    language = EventGraph(None, None, analyser, stanza_dir).reader.load_analyser()
    with _workplace(folder) as scratch:
        training, dev_texts = list(chain(*analysed(records, language))), analysed(dev_records, language)
        events = [event for each in training for event in each.events]
        if not events:
            raise InputError(f"No trigger in {os.fspath(data)!r} is a word.")
        roles = {label: sorted(counts) for label, counts in roles_by_type(records).items()}
        model = fit(roles, training, list(chain(*dev_texts)))
        _write(Path(scratch), folder, name, schema, model)
    plain = ([each.without_mentions().sentence for each in text] for text in dev_texts)
    fillers = sum(len(event.arguments) for record in records for event in record.events)
    stray = max(fillers - sum(len(event.fillers) for event in events), 0)
    of_dev = scores(model.extractor(), dev_records, plain) if dev_records else {}
    return TrainingReport(name, schema, len(training), len(events), stray, of_dev)


def _name_of_model_in(folder: Path) -> str | None:
    with suppress(ModelError):
        return ModelFolder(folder).schema
    return None


def _workplace(folder: Path) -> TemporaryDirectory[str]:
    """Make a temporary folder inside the output. This comes before training, so a bad output is known at once."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(not each.name.startswith(".") for each in folder.iterdir()) and not (folder / "semafor.json").exists():
            raise ModelError(f"{str(folder)!r} holds other files. Give --output a new folder, or a trained model's.")
        return TemporaryDirectory(prefix=".training-", dir=folder)
    except OSError as error:
        raise ModelError(f"Cannot write a model to {str(folder)!r}: {error.strerror}.") from error


def _write(scratch: Path, folder: Path, name: str, schema: Schema, model: Semafor) -> None:
    """Write the model's files. An earlier model is replaced only when the new one is complete."""
    for file in BORROWED_FILES:
        shutil.copyfile(BUILT_IN / file, scratch / file)
    write_table(scratch, "semafor", model.to_table())
    (scratch / "schema.json").write_bytes(schema.to_json().encode())
    (scratch / OWL_FILE).write_bytes(ontology_xml(load_schema() | schema, name))
    write_manifest(scratch, name)
    for path in sorted(scratch.iterdir(), key=lambda path: path.name == MANIFEST):
        path.replace(folder / path.name)
