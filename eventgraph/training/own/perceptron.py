"""The averaged perceptron (Collins 2002), and the two numbers that turn its scores into probabilities."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from eventgraph.extraction.semafor.units import Floats

_FOLDS = 3
_ENOUGH_TO_SCALE = 500
_MIN_STEPS = 1500  # a few examples take more passes to reach the margin
_MAX_PASSES = 40
_PULL = 1.0


class Example(NamedTuple):
    """One decision. Its last choice is null: no event, or the empty span."""

    scores: Callable[[Floats], Floats]
    reward: Callable[[Floats, int, float], None]  # adds a choice's features, times a step, to the weights
    right: Sequence[int]
    document: int


class Schedule(NamedTuple):
    passes: int
    margin: float  # by which the right choice must win
    runs: int = 1  # each in an order of its own, which the result then depends on less


class Scaling(NamedTuple):
    factor: float
    null_bias: float


def learn(examples: Sequence[Example], size: int, schedule: Schedule) -> Floats:
    """As in the paper, the mean is of the weights after each pass, and not after each example."""
    weights, total, random = np.zeros(size, np.float32), np.zeros(size, np.float32), Random(0)
    passes = min(max(schedule.passes, _MIN_STEPS // max(len(examples), 1)), _MAX_PASSES)
    for number in range(passes * schedule.runs):
        weights *= number % passes > 0
        for example in random.sample(examples, len(examples)):
            scores = example.scores(weights) / schedule.margin
            right = max(example.right, key=scores.item)
            scores[example.right] -= 1
            if (best := int(scores.argmax())) not in example.right:
                example.reward(weights, right, 1)
                example.reward(weights, best, -1)
        total += weights
    return total / np.float32(passes * schedule.runs * schedule.margin)


def unseen_scores(
    examples: Sequence[Example], dev: Sequence[Example] | None, weights: Floats, schedule: Schedule
) -> list[tuple[Floats, Sequence[int]]]:
    """With the right choices: those of dev, or without it of each fold by weights that were learnt from the others."""
    if dev is not None:
        return [(example.scores(weights), example.right) for example in dev]
    found = []
    for fold in range(_FOLDS if len(examples) < _FOLDS * _ENOUGH_TO_SCALE else 1):
        others = learn([each for each in examples if each.document % _FOLDS != fold], len(weights), schedule)
        found += [(each.scores(others), each.right) for each in examples if each.document % _FOLDS == fold]
    return found


def scaling(judged: Sequence[tuple[Floats, Sequence[int]]], usual: Scaling) -> Scaling:
    """The likeliest for these scores, pulled towards the usual where they are few."""
    if not judged:
        return usual
    sizes = [len(scores) for scores, _ in judged]
    firsts, owners = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    inputs = np.zeros((sum(sizes), 2))
    inputs[:, 0], inputs[firsts + sizes - 1, 1] = np.concatenate([scores for scores, _ in judged]), 1
    right = inputs[firsts + [max(choices, key=scores.item) for scores, choices in judged]].sum(0)

    def loss_and_gradient(numbers: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores, apart = inputs @ numbers, numbers - usual
        totals = np.logaddexp.reduceat(scores, firsts)
        loss = totals.sum() - right @ numbers + _PULL * apart @ apart
        return loss, np.exp(scores - totals[owners]) @ inputs - right + 2 * _PULL * apart

    bounds = [(usual.factor / 4, None), (None, None)]
    return Scaling(*minimize(loss_and_gradient, np.array(usual), jac=True, bounds=bounds).x.tolist())
