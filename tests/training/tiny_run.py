"""A tiny network and its one sentence. As a script, it trains them and prints a hash of the weights.

tiny_run.py WORK [STEP_TO_FAIL_IN]
"""

import sys
import time
from hashlib import sha256
from pathlib import Path

import torch

from eventgraph.events import Status
from eventgraph.language.pieces import WordPieces
from eventgraph.schema.lexicon import Sense, TriggerLexicon
from eventgraph.training.corpora.examples import Example, Target
from eventgraph.training.encoder import fine_tuning
from eventgraph.training.encoder.curriculum import Curriculum, Pool
from eventgraph.training.encoder.fine_tuning import Machine, Stage, fine_tune
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.name_swaps import NameSwaps
from eventgraph.training.encoder.network import Network

WORDS = ["rebels", "killed", "people", "today", "after", "dark"]
TAGS = {
    "deprel": ["dep", "root", "dep", "dep", "dep", "dep"],
    "features": [""] * 6,
    "happened": ["false", "true", "false", "false", "false", "false"],
    "lemma": ["0|"] * 6,
    "mention": ["O"] * 6,
    "name": ["O", "O", "O", "B-DATE", "O", "O"],
    "status": [None, "asserted", None, None, None, None],
    "upos": ["NOUN", "VERB", "NOUN", "NOUN", "ADP", "NOUN"],
    "xpos": ["NN", "VB", "NN", "NN", "IN", "NN"],
}
SLOTS = {"Killer": (0, 1), "Victim": (2, 3), "Time": (3, 4), "Time, relative": (4, 6)}
EXAMPLE = Example(WORDS, TAGS, [2, 0, 2, 2, 6, 2], [Target((1, 2), "Killing", ("Death", "Killing"), SLOTS)])
LABELS = Labels(
    ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *(f"word{number}" for number in range(40))],
    {name: sorted(set(filter(None, column)) or {""}) for name, column in TAGS.items()} | {"status": sorted(Status)},
    {"Death": ["Protagonist"], "Killing": ["Killer", "Place", "Time", "Victim", "Time, relative"]},
)
PIECES = WordPieces(LABELS.vocabulary)
LEXICON = TriggerLexicon({"killed": (Sense("Death", "kill.v"), Sense("Killing", "kill.v"))})


def tiny_network(seed=0):
    torch.manual_seed(seed)
    network = Network(LABELS, layers=1)
    network.roles.parts[:, 0] = torch.arange(LABELS.role_count) + 1
    return network


def train(network, example, steps, work, processes=1):
    curriculum = Curriculum([Pool([example], steps * processes)], PIECES, LEXICON, NameSwaps(), pieces_a_batch=1)
    fine_tune(network, LABELS, Stage("tiny", curriculum, 1e-3, 1e-3), 1, Machine(processes), Path(work))
    return network.eval()


def _fail_in(step):
    real, calls = fine_tuning.batch_losses, []

    def losses_or_failure(*arguments):
        calls.append(None)
        if len(calls) == step:
            while not any(Path(sys.argv[1]).glob("*.pt")):  # the other process may still be saving
                time.sleep(0.1)
            raise RuntimeError("interrupted")
        return real(*arguments)

    fine_tuning.batch_losses = losses_or_failure


if __name__ == "__main__":
    torch.set_num_threads(1)
    fine_tuning._ROUNDS_A_CHECKPOINT = 1
    Path(sys.argv[1]).mkdir(exist_ok=True)
    _fail_in(int(sys.argv[2]) if sys.argv[2:] else 0)
    trained = train(tiny_network(), EXAMPLE, 8, sys.argv[1], processes=2)
    print(sha256(b"".join(weights.numpy().tobytes() for weights in trained.state_dict().values())).hexdigest())
