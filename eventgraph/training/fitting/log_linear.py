"""Maximum likelihood for a conditional log-linear model (equations 3 and 6), with an L2 penalty."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize

from eventgraph.extraction.candidates import ENCODER_ODDS
from eventgraph.extraction.log_linear import SHARED, Context, LogLinearModel

_MIN_WEIGHT = 0.004
_MIN_COUNT, _MIN_COUNT_IF_NEVER_RIGHT = 2, 6
_MIN_RIGHT_FOR_A_VECTOR = 15
_VALUE_PENALTY = 0.1  # beside an indicator's: there are few values, and every decision has them
_MAX_ITERATIONS = 120

type Floats = NDArray[np.float64]


class Decision(NamedTuple):
    context: Context
    answer: int | None  # the index of the right option; None if that is None
    weight: float = 1.0


class TrainingSet:
    """Decisions as matrices, built once and then fitted under any penalty or on any subset."""

    def __init__(self, decisions: Sequence[Decision]) -> None:
        contexts = [decision.context for decision in decisions]
        options = [option for context in contexts for option in context.options]
        sizes = [len(context.options) for context in contexts]
        self._owner = np.repeat(np.arange(len(decisions)), sizes)
        self._firsts = np.cumsum([0, *sizes[:-1]])
        self._weights = np.array([decision.weight for decision in decisions])
        self._is_answer = np.array(
            [i == d.answer for d, size in zip(decisions, sizes, strict=True) for i in range(size)]
        )
        self._value_names, values = _matrix([option.values.items() for option in options])
        self._indicator_names, indicators = _matrix(
            [[(name, 1.0) for name in context.indicators] for context in contexts]
        )
        vectors, of_options = np.stack([context.vector for context in contexts]), indicators[self._owner]
        self._columns: list[
            tuple[str, NDArray[np.intp]]
        ] = []  # each label, with the indicators that it has weights for
        self._dense: list[tuple[str, NDArray[np.intp], NDArray[np.float32]]] = []
        blocks = [values]
        for labels in zip(*((SHARED, *option.labels) for option in options), strict=True):
            blocks.append(self._conjoined(labels, of_options, vectors))
        self._sparse = sparse.hstack(blocks, "csr")
        self._width = vectors.shape[1]

    def fit(self, penalty: float, used: NDArray[np.bool_] | None = None) -> LogLinearModel:
        """The penalty pulls towards the model that takes the encoder at its word. `used` picks decisions."""
        importance = self._weights if used is None else self._weights * used
        of_option, size = importance[self._owner], self._sparse.shape[1]
        prior = np.zeros(size + len(self._dense) * self._width)
        prior[: len(self._value_names)] = [name == ENCODER_ODDS for name in self._value_names]
        penalties = np.where(np.arange(len(prior)) < len(self._value_names), _VALUE_PENALTY, 1) * penalty

        def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
            scores = (self._sparse @ weights[:size].astype(np.float32)).astype(np.float64)
            for (_, rows, vectors), own in zip(self._dense, weights[size:].reshape(-1, self._width), strict=True):
                scores[rows] += vectors @ own.astype(np.float32)
            log_totals = np.logaddexp(np.logaddexp.reduceat(scores, self._firsts), 0.0)
            errors = ((np.exp(scores - log_totals[self._owner]) - self._is_answer) * of_option).astype(np.float32)
            pull = penalties * (weights - prior)
            loss = importance @ log_totals - (scores * of_option)[self._is_answer].sum() + pull @ (weights - prior) / 2
            gradient = np.concatenate(
                [errors @ self._sparse, *(errors[rows] @ vectors for _, rows, vectors in self._dense)]
            )
            return float(loss), gradient + pull

        options = {"maxiter": _MAX_ITERATIONS, "ftol": 1e-6}
        return self._model(minimize(loss_and_gradient, prior, jac=True, method="L-BFGS-B", options=options).x)  # type: ignore[call-overload]

    def _conjoined(
        self, labels: Sequence[str], indicators: sparse.csr_array, vectors: NDArray[np.float32]
    ) -> sparse.csr_array:
        """A column for each label and indicator that are seen together often enough, and a row for each option."""
        by_label = defaultdict(list)
        for row, label in enumerate(labels):
            by_label[label].append(row)
        blocks = []
        for label, listed in by_label.items():
            rows = np.array(listed)
            part, is_right = indicators[rows], self._is_answer[rows]
            seen, columns, counts = np.unique(part.indices, return_inverse=True, return_counts=True)
            part = sparse.csr_array((part.data, columns.astype(np.int32), part.indptr), shape=(len(rows), len(seen)))
            kept = np.flatnonzero(counts >= np.where(is_right @ part > 0, _MIN_COUNT, _MIN_COUNT_IF_NEVER_RIGHT))
            self._columns.append((label, seen[kept].astype(np.intp)))
            blocks.append(part[:, kept])
            if label != SHARED and is_right.sum() >= _MIN_RIGHT_FOR_A_VECTOR:
                self._dense.append((label, rows, vectors[self._owner[rows]]))
        return sparse.csr_array(sparse.block_diag(blocks, "csr"))[np.argsort(np.concatenate(list(by_label.values())))]

    def _model(self, weights: Floats) -> LogLinearModel:
        ends = np.cumsum([len(self._value_names), *(len(columns) for _, columns in self._columns)])
        values, *tables, dense = np.split(weights.round(3), ends)
        indicators = {}
        for (label, columns), table in zip(self._columns, tables, strict=True):
            large = np.abs(table) >= _MIN_WEIGHT
            if large.any():
                indicators[label] = dict(
                    zip([self._indicator_names[c] for c in columns[large]], table[large].tolist(), strict=True)
                )
        vectors = dict(
            zip((label for label, _, _ in self._dense), dense.astype(np.float32).reshape(-1, self._width), strict=True)
        )
        return LogLinearModel(dict(zip(self._value_names, values.tolist(), strict=True)), indicators, vectors)


def log_likelihood(decisions: Iterable[Decision], model: LogLinearModel) -> float:
    total = 0.0
    for decision in decisions:
        probabilities = model.probabilities(decision.context)
        right = 1 - sum(probabilities) if decision.answer is None else probabilities[decision.answer]
        total += np.log(max(right, 1e-12))
    return total


def _matrix(rows: Sequence[Iterable[tuple[str, float]]]) -> tuple[list[str], sparse.csr_array]:
    numbers: dict[str, int] = {}
    columns, values, ends = [], [], [0]
    for row in rows:
        for name, value in row:
            columns.append(numbers.setdefault(name, len(numbers)))
            values.append(value)
        ends.append(len(columns))
    arrays = np.array(values, np.float32), np.array(columns, np.int32), np.array(ends, np.int32)
    return list(numbers), sparse.csr_array(arrays, shape=(len(rows), len(numbers)))
