"""Maximum likelihood for a conditional log-linear model (equations 3 and 6), with an L2 penalty."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from eventgraph.extraction.features import ENCODER_ODDS
from eventgraph.extraction.log_linear import LogLinearModel

_MIN_WEIGHT = 0.002


class Decision(NamedTuple):
    """The features of each option but None, and the index of the right one; None if that is None."""

    options: Sequence[Mapping[str, float]]
    answer: int | None
    weight: float = 1.0


def fit_weights(decisions: Sequence[Decision], penalty: float) -> dict[str, float]:
    """The penalty pulls towards the model that takes the encoder at its word."""
    vectoriser = DictVectorizer()
    features = vectoriser.fit_transform([option for decision in decisions for option in decision.options])
    sizes = [len(decision.options) for decision in decisions]
    owner = np.repeat(np.arange(len(decisions)), sizes)
    firsts = np.cumsum([0, *sizes[:-1]])
    importance = np.array([decision.weight for decision in decisions])
    is_answer = np.array([index == decision.answer for decision in decisions for index in range(len(decision.options))])
    prior = np.array([float(name == ENCODER_ODDS) for name in vectoriser.feature_names_])

    def loss_and_gradient(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = features @ weights
        log_totals = np.logaddexp(np.logaddexp.reduceat(scores, firsts), 0.0)
        errors = (np.exp(scores - log_totals[owner]) - is_answer) * importance[owner]
        shift = weights - prior
        loss = importance @ log_totals - (scores * importance[owner])[is_answer].sum() + penalty / 2 * shift @ shift
        return float(loss), features.T @ errors + penalty * shift

    fitted = minimize(loss_and_gradient, prior, jac=True, method="L-BFGS-B").x
    named = zip(vectoriser.feature_names_, fitted.tolist(), strict=True)
    return {name: round(weight, 3) for name, weight in named if abs(weight) >= _MIN_WEIGHT}


def log_likelihood(decisions: Sequence[Decision], weights: dict[str, float]) -> float:
    model = LogLinearModel(weights, 0.0)
    total = 0.0
    for decision in decisions:
        probabilities = model.probabilities(decision.options)
        right = 1 - sum(probabilities) if decision.answer is None else probabilities[decision.answer]
        total += np.log(max(right, 1e-12))
    return total
