"""Train the real network on one sentence: tiny_run.py CHECKPOINT [EPOCH_TO_FAIL_IN]. Prints a hash of its weights."""

import sys
import time
from hashlib import sha256
from pathlib import Path

import torch

from eventgraph.schema.lexicon import TriggerLexicon
from eventgraph.training.corpora.examples import Example, Target
from eventgraph.training.encoder import fine_tuning
from eventgraph.training.encoder.curriculum import Pool, epoch_batches
from eventgraph.training.encoder.labels import Labels
from eventgraph.training.encoder.network import Network


def batches_or_failure(pools, epoch, *rest):
    if sys.argv[2:] == [str(epoch)]:
        while not Path(sys.argv[1]).exists():  # the other process may still be saving the last epoch
            time.sleep(0.1)
        raise RuntimeError("interrupted")
    return [batch[:2] for batch in epoch_batches(pools, epoch, *rest)]


torch.set_num_threads(1)
torch.manual_seed(0)
fine_tuning.epoch_batches = batches_or_failure
words = ["rebels", "killed", "people"]
labels = Labels(
    ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words],
    {"upos": ["NOUN", "VERB"], "deprel": ["dep", "root"]},
    {"Killing": ["Killer", "Victim"]},
)
target = Target((1, 2), "Killing", ("Killing",), {"Killer": (0, 1), "Victim": (2, 3)})
example = Example(words, {"upos": ["NOUN", "VERB", "NOUN"], "deprel": ["dep", "root", "dep"]}, [2, 0, 2], [target])
network = Network(labels)
fine_tuning.fine_tune(
    network, fine_tuning.Run(labels, [Pool([example], 400)], TriggerLexicon({}), 2, 1, 2), Path(sys.argv[1])
)
print(sha256(b"".join(weights.numpy().tobytes() for weights in network.state_dict().values())).hexdigest())
