"""The conditional log-linear model of equations 2 and 5."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class LogLinearModel:
    weights: dict[str, float]
    # The probability above which keeping an option raises F1. It is under a half, as a miss costs too.
    threshold: float

    def probabilities(self, options: Sequence[Mapping[str, float]]) -> list[float]:
        """The probability of each option, given its features. The rest belongs to None, whose score is zero."""
        weight = self.weights.get
        scores = [sum([weight(name, 0.0) * value for name, value in features.items()]) for features in options]
        top = max(0.0, *scores)
        masses = [math.exp(score - top) for score in scores]
        total = sum(masses) + math.exp(-top)
        return [mass / total for mass in masses]
