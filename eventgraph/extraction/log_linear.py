"""The conditional log-linear model of equations 2 and 5."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

type Vector = NDArray[np.float32]
SHARED = ""  # the label that every option has


class Option(NamedTuple):
    """One answer but None, whose score is zero. Its labels, such as its type, are conjoined with the context."""

    labels: tuple[str, ...]
    values: Mapping[str, float]  # features of this answer alone


class Context(NamedTuple):
    """A trigger or a filler to classify."""

    indicators: list[str]
    vector: Vector
    options: Sequence[Option]


@dataclass(frozen=True)
class LogLinearModel:
    values: dict[str, float]
    indicators: dict[str, dict[str, float]] = field(default_factory=dict)  # by label
    vectors: dict[str, Vector] = field(default_factory=dict)  # by label

    @classmethod
    def from_table(cls, table: Any) -> LogLinearModel:
        vectors = {label: np.array(weights, np.float32) for label, weights in table["vectors"].items()}
        return cls(table["values"], table["indicators"], vectors)

    def to_table(self) -> dict[str, object]:
        vectors = {label: [round(weight, 3) for weight in weights.tolist()] for label, weights in self.vectors.items()}
        return {"values": self.values, "indicators": self.indicators, "vectors": vectors}

    def probabilities(self, context: Context) -> list[float]:
        """The probability of each option. The rest belongs to None."""
        shared = self._label_score(SHARED, context)
        scores = [
            shared
            + sum([self._label_score(label, context) for label in labels])
            + sum([self.values.get(name, 0.0) * value for name, value in values.items()])
            for labels, values in context.options
        ]
        top = max(0.0, *scores)
        masses = [math.exp(score - top) for score in scores]
        total = sum(masses) + math.exp(-top)
        return [mass / total for mass in masses]

    def contributions(self, context: Context, option: Option) -> dict[str, float]:
        """What each feature adds to the option's score."""
        added = {name: self.values.get(name, 0.0) * value for name, value in option.values.items()}
        for label in (SHARED, *option.labels):
            for name in context.indicators:
                added[name] = added.get(name, 0.0) + self.indicators.get(label, {}).get(name, 0.0)
        vectors = (self.vectors[label] for label in option.labels if label in self.vectors)
        return added | {"word vectors": sum(float(weights @ context.vector) for weights in vectors)}

    def _label_score(self, label: str, context: Context) -> float:
        weights, vector = self.indicators.get(label), self.vectors.get(label)
        score = sum(map(weights.get, context.indicators, repeat(0.0))) if weights else 0.0
        return score if vector is None else score + float(vector.dot(context.vector))
