"""SEMAFOR_E on PHEE: with each of the paper's additions left out, and from fewer sentences.

python benchmarks/own_schema.py DATA/phee
"""

import argparse
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np

from eventgraph.extraction.semafor.model import Semafor, Weights
from eventgraph.language.analyser import Analyser
from eventgraph.model_folder import ModelFolder
from eventgraph.training.own.examples import analysed
from eventgraph.training.own.recipe import fit
from eventgraph.training.own.records import read_labelled
from eventgraph.training.own.schema import roles_by_type
from eventgraph.training.own.scores import scores
from eventgraph.training.own.trigger_fit import Parts, fit_types, trigger_finder

SIZES, DRAWS = (50, 200, 1000), 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", default="test", choices=("dev", "test"))
    given = parser.parse_args()
    analyser = Analyser(ModelFolder())
    records = {part: read_labelled(given.folder / f"{part}.json") for part in ("train", "dev", given.split)}
    texts = {part: analysed(labelled, analyser) for part, labelled in records.items()}
    training, dev = list(chain(*texts["train"])), list(chain(*texts["dev"]))
    roles = {name: sorted(counts) for name, counts in roles_by_type(records["train"]).items()}

    def measured(model: Semafor) -> list[float]:
        sentences = ([each.sentence for each in text] for text in texts[given.split])
        _, triggers, _, arguments, strict = scores(model.extractor(), records[given.split], sentences).values()
        return [*triggers, arguments.f1, strict.f1]

    def show(name: str, figures: list[float]) -> None:
        print(f"| {name} | {' | '.join(f'{figure:.1f}' for figure in figures)} |", flush=True)

    print("| | Trigger precision | Recall | F1 | Argument F1 | With the right trigger |\n|---|---|---|---|---|---|")
    whole = fit(roles, training, dev)
    show("all", measured(whole))
    for part in vars(Parts()):
        parts = Parts(**{part: False})
        finder = trigger_finder(training, parts)
        weights = Weights(fit_types(finder, whole.entity_types, training, dev, parts), whole.weights.roles)
        show(f"without {part.replace('_', ' ')}", measured(replace(whole, finder=finder, weights=weights)))
    for size in SIZES:
        samples = [list(chain(*Random(draw).sample(texts["train"], size))) for draw in range(DRAWS)]
        show(f"{size} sentences", np.mean([measured(fit(roles, sample, None)) for sample in samples], 0).tolist())
        if size == SIZES[0]:
            models = (fit(roles, sample, None, Parts(hidden_units=False)) for sample in samples)
            show(f"{size}, without hidden units", np.mean(list(map(measured, models)), 0).tolist())


if __name__ == "__main__":
    main()
