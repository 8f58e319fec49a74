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
_PULL = 1.0  # towards the usual scaling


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
    """Scores times the factor, with the bias added to the null choice's, are log probabilities but for a constant."""

    factor: float
    null_bias: float


def learn(examples: Sequence[Example], size: int, schedule: Schedule) -> Floats:
    """Learn `size` weights. As in the paper, they are averaged after each pass, and not after each example."""
    passes = min(max(schedule.passes, _MIN_STEPS // max(len(examples), 1)), _MAX_PASSES)
    total, random = np.zeros(size, np.float32), Random(0)
    for _ in range(schedule.runs):
        weights = np.zeros(size, np.float32)
        for _ in range(passes):
            for example in random.sample(examples, len(examples)):
                _update(weights, example, schedule.margin)
            total += weights
    return total / np.float32(passes * schedule.runs * schedule.margin)


def _update(weights: Floats, example: Example, margin: float) -> None:
    """Move the weights towards the best right choice, unless it wins by the margin already."""
    scores = example.scores(weights) / margin
    right = max(example.right, key=scores.item)
    scores[example.right] -= 1
    best = int(scores.argmax())
    if best not in example.right:
        example.reward(weights, right, 1)
        example.reward(weights, best, -1)


def unseen_scores(
    examples: Sequence[Example], dev: Sequence[Example] | None, weights: Floats, schedule: Schedule
) -> list[tuple[Floats, Sequence[int]]]:
    """Score examples that were not learnt from, and return each one's scores with its right choices.

    They are those of `dev`. Without it, each fold is scored by weights that were learnt from the other folds.
    """
    if dev is not None:
        return [(example.scores(weights), example.right) for example in dev]
    found = []
    is_one_fold_enough = len(examples) >= _FOLDS * _ENOUGH_TO_SCALE
    for fold in range(1 if is_one_fold_enough else _FOLDS):
        others = learn([each for each in examples if each.document % _FOLDS != fold], len(weights), schedule)
        found += [(each.scores(others), each.right) for each in examples if each.document % _FOLDS == fold]
    return found


def fit_scaling(scored: Sequence[tuple[Floats, Sequence[int]]], usual: Scaling) -> Scaling:
    """Find the scaling that makes the right choices likeliest. With few scores it stays near the usual one."""
    if not scored:
        return usual
    sizes = [len(scores) for scores, _ in scored]
    firsts = np.cumsum([0, *sizes[:-1]])
    owners = np.repeat(np.arange(len(sizes)), sizes)
    inputs = np.zeros((sum(sizes), 2))  # a row for each choice of each example: its score, and 1 if it is null
    inputs[:, 0] = np.concatenate([scores for scores, _ in scored])
    inputs[firsts + sizes - 1, 1] = 1
    right = inputs[firsts + [max(choices, key=scores.item) for scores, choices in scored]].sum(0)

    def loss_and_gradient(numbers: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores, apart = inputs @ numbers, numbers - usual
        totals = np.logaddexp.reduceat(scores, firsts)
        loss = totals.sum() - right @ numbers + _PULL * apart @ apart
        return loss, np.exp(scores - totals[owners]) @ inputs - right + 2 * _PULL * apart

    bounds = [(usual.factor / 4, None), (None, None)]
    return Scaling(*minimize(loss_and_gradient, np.array(usual), jac=True, bounds=bounds).x.tolist())
