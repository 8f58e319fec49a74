"""SEMAFOR_E on PHEE: with each of the paper's additions left out, and from fewer sentences.

python benchmarks/own_schema.py DATA/phee
"""

import argparse
from collections import Counter
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from eventgraph.extraction.candidates import Evidence
from eventgraph.extraction.entity_types import EntityTypes
from eventgraph.extraction.log_linear import SHARED
from eventgraph.extraction.semafor.model import Semafor, Weights
from eventgraph.extraction.semafor.training.model import fit
from eventgraph.extraction.semafor.training.perceptron import Scaling
from eventgraph.extraction.semafor.training.sentences import LabelledSentence
from eventgraph.extraction.semafor.training.triggers import Encoded, TypeLearner, hidden_units
from eventgraph.extraction.semafor.triggers import TriggerFinder
from eventgraph.extraction.semafor.units import Floats, HiddenUnits, Likeness
from eventgraph.language.analyser import Analyser
from eventgraph.model_folder import ModelFolder
from eventgraph.training.own.examples import analysed
from eventgraph.training.own.records import read_labelled
from eventgraph.training.own.schema import roles_by_type
from eventgraph.training.own.scores import scores

PARTS = ("factorisation", "pruning", "hidden units")
SIZES, DRAWS = (50, 200, 1000), 3


class UnfactorisedLearner(TypeLearner):
    """Has g* inside the sum over a class's units, where it counts once for each of them."""

    def __init__(self, finder: TriggerFinder, entity_types: EntityTypes) -> None:
        super().__init__(finder, entity_types)
        units = Counter(unit.type for unit in finder.units.units)
        units[SHARED] = units.total()
        self._units = np.array([units[label] for label in self.labels], np.float32)

    def label_scores(self, encoded: Encoded, weights: Floats) -> Floats:
        return super().label_scores(encoded, weights) * self._units[encoded.labels]

    def reward_label(self, encoded: Encoded, weights: Floats, row: int, step: float) -> None:
        super().reward_label(encoded, weights, row, step * self._units[encoded.labels[row]])

    def label_factors(self, scaling: Scaling) -> NDArray[np.float64]:
        return super().label_factors(scaling) * self._units


class FinderWithoutUnits(TriggerFinder):
    """Gives a word only the types that it was seen with, and no features of similar words."""

    def types_of_similar_units(self, likeness: Likeness, row: int, least_cosine: float) -> list[int]:
        return []

    def unit_evidence(self, likeness: Likeness, row: int, type_number: int) -> Evidence:
        return {}


def without(part: str, whole: Semafor, training: list[LabelledSentence], dev: list[LabelledSentence]) -> Semafor:
    """Learn the model's triggers again, with one of the paper's additions left out."""
    finder, learner = whole.finder, TypeLearner
    match part:
        case "factorisation":
            learner = UnfactorisedLearner
        case "pruning":
            finder = TriggerFinder(HiddenUnits(hidden_units(training)), pruned=())
        case "hidden units":
            finder = FinderWithoutUnits(finder.units, finder.pruned)
    types = learner(finder, whole.entity_types).fit(training, dev)
    return replace(whole, finder=finder, weights=Weights(types, whole.weights.roles))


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
    for part in PARTS:
        show(f"without {part}", measured(without(part, whole, training, dev)))
    for size in SIZES:
        samples = [list(chain(*Random(draw).sample(texts["train"], size))) for draw in range(DRAWS)]
        models = [fit(roles, sample) for sample in samples]
        show(f"{size} sentences", np.mean([measured(model) for model in models], 0).tolist())
        if size == SIZES[0]:
            models = [without("hidden units", model, sample, []) for model, sample in zip(models, samples, strict=True)]
            show(f"{size}, without hidden units", np.mean([measured(model) for model in models], 0).tolist())


if __name__ == "__main__":
    main()
