"""A decided type's or role's confidence: the share of such decisions that are right."""

import math
from typing import NamedTuple

_MARGIN = 1e-4


class Calibration(NamedTuple):
    """A logistic curve over the local log-odds and the weight of the formulas that hold of the decision."""

    odds: float = 1.0
    formulas: float = 0.0
    bias: float = 0.0

    def confidence(self, probability: float, formula_weight: float) -> float:
        return 1 / (1 + math.exp(-self.odds * log_odds(probability) - self.formulas * formula_weight - self.bias))


def log_odds(probability: float) -> float:
    bounded = min(max(probability, _MARGIN), 1 - _MARGIN)
    return math.log(bounded / (1 - bounded))
