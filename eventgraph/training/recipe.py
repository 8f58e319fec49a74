"""The built-in model, from public data to a model folder."""

from pathlib import Path

import torch

from eventgraph.schema.types import load_schema
from eventgraph.training.corpora.framenet import is_stack_exemplar
from eventgraph.training.corpora.frames import inflected_lexicon
from eventgraph.training.encoder.export import export_network
from eventgraph.training.encoder.fine_tuning import Run, fine_tune
from eventgraph.training.encoder.labels import Labels, tag_sets
from eventgraph.training.encoder.pretrained import base_vocabulary, initial_network
from eventgraph.training.encoder.training_data import Corpora
from eventgraph.training.fitting.extractor import fit_extractor


def train_model(corpora: Corpora, output: Path, epochs: int, seed: int, processes: int) -> None:
    """Every slow stage leaves its result in the work folder, so running this again goes on where it stopped."""
    torch.set_num_threads(1)  # a process that has started threads cannot safely fork
    corpora.work.mkdir(parents=True, exist_ok=True)
    schema, inventory = load_schema(), corpora.inventory
    lexicon = inflected_lexicon(inventory.senses)
    tags = tag_sets(example for examples in corpora.tagged.values() for example in examples)
    labels = Labels(base_vocabulary(), tags, inventory.roles)
    torch.manual_seed(seed)
    network = initial_network(labels, inventory)
    run = Run(labels, corpora.pools(lexicon, set(schema.types)), lexicon, epochs, seed, processes)
    fine_tune(network, run, corpora.work / f"checkpoint-{epochs}-epochs-seed-{seed}-on-{processes}.pt")
    export_network(network, labels, inventory, schema, output)
    held_out = [*corpora.full_text["stack"], *filter(is_stack_exemplar, corpora.exemplars)]
    fit_extractor(output, held_out, corpora.full_text["dev"], schema)
