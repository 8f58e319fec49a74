"""Bootstrap intervals and calibration error."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from eventgraph.training.fitting.scoring import Counts

_RESAMPLES = 1000
_BINS = 10


def f1_interval(counts: Counts, baseline: Counts | None = None) -> tuple[float, float]:
    """The middle 95% of F1, or of its gain over `baseline`, when the sentences are drawn again with replacement."""
    draws = _draws(len(counts))
    values = _f1(draws @ counts) - (0 if baseline is None else _f1(draws @ baseline))
    low, high = np.percentile(values, [2.5, 97.5]).tolist()
    return low, high


def mean_interval(values: Sequence[float]) -> tuple[float, float]:
    """The middle 95% of the mean, when the values are drawn again with replacement."""
    low, high = np.percentile(_draws(len(values)) @ values / len(values), [2.5, 97.5]).tolist()
    return low, high


def calibration_error(judged: Sequence[tuple[float, bool]]) -> float:
    """The expected gap between confidence and accuracy, over ten bins of equal width."""
    confidences, is_right = np.array(judged, np.float64).T
    bins = np.minimum(confidences * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidences - is_right)).sum() / len(judged))


def _draws(size: int) -> NDArray[np.float64]:
    return np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), _RESAMPLES).astype(np.float64)


def _f1(totals: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(200 * totals[:, 0] / np.maximum(totals[:, 1] + totals[:, 2], 1))
