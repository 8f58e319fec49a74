"""Choosing a summary's passages one at a time, by maximal marginal relevance (equation 13)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from eventgraph.analysis.eventrank.passages import Passage

type Scores = NDArray[np.float64]

_MAX_CANDIDATES = 2000


class Shortlist:
    """The most salient passages, and which of them the summary has taken or can still take."""

    def __init__(self, candidates: Sequence[Passage], saliences: Scores, gamma: float, words: int) -> None:
        """`gamma` is the weight of a passage's salience, and the rest of 1 is that of its penalty."""
        best = np.sort(np.argsort(-saliences, kind="stable")[:_MAX_CANDIDATES])
        self.passages: list[Passage] = [candidates[index] for index in best]
        self.saliences: Scores = saliences[best] / (saliences.max(initial=0) or 1)
        self.taken: list[Passage] = []
        self._gamma = gamma
        self._words_left = words
        self._lengths = np.array([passage.length for passage in self.passages])
        self._is_available = self._lengths <= words

    def can_take_more(self) -> bool:
        return bool(self._is_available.any())

    def take_best(self, penalties: Scores) -> Passage:
        """Add the available passage whose salience most outweighs its penalty, and return it."""
        gains = self._gamma * self.saliences - (1 - self._gamma) * penalties
        best = self.passages[int(np.where(self._is_available, gains, -np.inf).argmax())]
        self.taken.append(best)
        self._words_left -= best.length
        self.rule_out(self._lengths > self._words_left)
        self.rule_out(np.array([passage.text == best.text or passage.overlaps(best) for passage in self.passages]))
        return best

    def rule_out(self, is_unwanted: NDArray[np.bool_]) -> None:
        self._is_available &= ~is_unwanted
