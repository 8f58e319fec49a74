"""Equation 11: how related two events are."""

import re
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from eventgraph.analysis.eventrank.settings import Settings
from eventgraph.analysis.stored_events import StoredEvent

type Floats = NDArray[np.float32]
type Indices = NDArray[np.intp]
type WordVectors = Callable[[Sequence[str]], Floats]

_WORD = re.compile(r"\w+")


class Relatedness:
    def __init__(self, events: Sequence[StoredEvent], word_vectors: WordVectors, settings: Settings) -> None:
        self.size, self._settings = len(events), settings
        self._types = np.unique([event.full_type for event in events], return_inverse=True)[1]
        # A filler that is a named thing stands as its name, so coreferent ones have one vector, and a cosine of 1.
        fillers = [" ".join(filler.names) or filler.text for event in events for filler in event.arguments]
        vectors = _mean_vectors([*(event.trigger.text for event in events), *fillers], word_vectors)
        self._triggers, self._fillers = vectors[: self.size], vectors[self.size :]
        self._counts = np.array([len(event.arguments) for event in events], dtype=np.intp)
        self._firsts = np.cumsum(self._counts) - self._counts

    def between(self, rows: Indices, columns: Indices) -> Floats:
        """r[i, j] for these i and j. A negative cosine counts as 0."""
        related = (self._triggers[rows] @ self._triggers[columns].T).clip(0, 1)
        related[self._types[rows, None] == self._types[columns]] = 1
        related *= self._settings.trigger_weight
        counts = self._counts[rows]
        owners = np.repeat(np.arange(len(rows)), counts)
        ours = self._fillers[
            np.repeat(self._firsts[rows] - (np.cumsum(counts) - counts), counts) + np.arange(len(owners))
        ]
        best = np.zeros((len(columns), len(owners)), np.float32)
        for slot in range(self._counts[columns].max(initial=0)):
            having = np.flatnonzero(self._counts[columns] > slot)
            best[having] = np.maximum(best[having], self._fillers[self._firsts[columns[having]] + slot] @ ours.T)
        shares = (self._settings.filler_weight / counts[owners]).astype(np.float32)
        related += csr_array((shares, (owners, np.arange(len(owners)))), (len(rows), len(owners))) @ best.T
        return np.asarray(related, np.float32)


def _mean_vectors(texts: Sequence[str], word_vectors: WordVectors) -> Floats:
    """Of each text's words, with length 1."""
    words: dict[str, int] = {"the": 0}  # so that there is one, and with it the vectors' size
    known = {
        text: [words.setdefault(word, len(words)) for word in _WORD.findall(text.lower())]
        for text in dict.fromkeys(texts)
    }
    ends = np.cumsum([0, *(len(known[text]) for text in texts)])
    numbers = np.fromiter((number for text in texts for number in known[text]), np.intp, ends[-1])
    sums = csr_array((np.ones(len(numbers), np.float32), numbers, ends), (len(texts), len(words))) @ word_vectors(
        list(words)
    )
    return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-9), np.float32)
