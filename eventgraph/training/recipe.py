"""The built-in model, from public data and our own labels to a model folder."""

from dataclasses import dataclass
from pathlib import Path

import torch

from eventgraph.events import Status
from eventgraph.language.pieces import WordPieces
from eventgraph.model_folder import ModelFolder
from eventgraph.schema.types import load_schema
from eventgraph.training.cache import content_key, kept
from eventgraph.training.corpora.examples import Example
from eventgraph.training.corpora.labelled_news import labelled_events
from eventgraph.training.corpora.news_sample import sentences_to_teach
from eventgraph.training.encoder import stages
from eventgraph.training.encoder.export import export_network
from eventgraph.training.encoder.fine_tuning import Machine, Stage, fine_tune
from eventgraph.training.encoder.labels import Labels, tag_sets
from eventgraph.training.encoder.network import Network
from eventgraph.training.encoder.pretrained import base_vocabulary, initial_network
from eventgraph.training.encoder.restore import restore
from eventgraph.training.encoder.teacher import BytePairs, initial_teacher
from eventgraph.training.encoder.teaching import Teacher
from eventgraph.training.encoder.training_data import TrainingData
from eventgraph.training.fitting.extractor import fit_extractor
from eventgraph.training.fitting.linking import fit_linking
from eventgraph.training.fitting.tables import write_tables

_TIMES_FROM_SCRATCH = 5  # the length of the broad stage, when there is no model to go on from


@dataclass(frozen=True)
class Recipe:
    """Every slow step leaves its result in the work folder, so running a recipe again goes on where it stopped."""

    data: TrainingData
    start: ModelFolder | None  # None starts from MiniLM
    taught_sentences: int
    seed: int
    machine: Machine

    def train(self, output: Path) -> None:
        labels, student = self.starting_point()
        pieces = WordPieces(labels.vocabulary)
        self._run(student, labels, stages.broad_stage(self.data, pieces, 1 if self.start else _TIMES_FROM_SCRATCH))
        if self.taught_sentences:
            self._run(student, labels, stages.taught_stage(self.data, pieces, self._taught(student, labels)))
        self._run(student, labels, stages.final_stage(self.data, pieces))
        write_model(student, labels, self.data, output)

    def starting_point(self) -> tuple[Labels, Network]:
        torch.set_num_threads(1)  # a process that has started threads cannot safely fork
        torch.manual_seed(self.seed)
        self.data.work.mkdir(parents=True, exist_ok=True)
        if self.start:
            tags = self.start.table("language")["tags"]
        else:
            tags = tag_sets([*self.data.treebanks, *self.data.names])
        labels = Labels(base_vocabulary(), tags | {"status": sorted(map(str, Status))}, self.data.inventory.roles)
        network = initial_network(labels, self.data.inventory)
        if self.start:
            restore(network, labels, self.start)
        return labels, network

    def _taught(self, student: Network, labels: Labels) -> list[Example]:
        """Train the teacher, and have it label news."""
        sample = [example.words for example in self.data.framenet_texts("train")[::4]]
        network, pieces = initial_teacher(student, labels, WordPieces(labels.vocabulary), sample), BytePairs()
        self._run(network, labels, stages.teacher_stage(self.data, pieces))
        teacher = Teacher(network, labels, pieces, self.data.lexicon, self.data.event_types)
        sentences = sentences_to_teach(self.data.data, self.data.lexicon, self.taught_sentences)
        key = content_key(network.state_dict().values(), sentences, self.data.lexicon.senses.items())
        return kept(
            self.data.work, "taught", key, lambda: teacher.teach(list(map(Example, sentences)), self.machine.device)
        )

    def _run(self, network: Network, labels: Labels, stage: Stage) -> None:
        fine_tune(network, labels, stage, self.seed, self.machine, self.data.work)


def write_model(network: Network, labels: Labels, data: TrainingData, output: Path) -> None:
    """Export the network, and fit everything that stands on it."""
    schema = load_schema()
    export_network(network, labels, output)
    write_tables(output, labels, data.lexicon, data.labelled_news("train"), schema, data.work)
    held_out, dev = (
        [*data.full_text[split], *labelled_events(data.data, split, data.labels)] for split in ("stack", "dev")
    )
    fit_extractor(output, held_out, dev, schema)
    fit_linking(data.data, output)
