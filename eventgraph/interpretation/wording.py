"""Comparing texts by their words: stems, TF-IDF vectors and cosines."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from html import unescape
from math import fsum, log, sqrt

type Vector = Mapping[str, float]  # a weight for each stem, with a length of 1

_WORD = re.compile(r"[^\W_]+")
_STEM_LENGTH = 5
_COMMON_WORD = 1.0  # the rarity of a word that a third of articles have


class Rarity:
    """Each stem's inverse document frequency.

    It is counted in a fixed sample of news. Counts in the store would make the graph depend on the order of ingest.
    """

    def __init__(self, words: Mapping[str, float], unseen: float) -> None:
        self._words, self._unseen = words, unseen
        self.vector = lru_cache(maxsize=10_000)(self._vector)

    def weights(self, counts: Mapping[str, int]) -> dict[str, float]:
        """Return the TF-IDF weight of each counted stem."""
        return {stem: (1 + log(count)) * self._words.get(stem, self._unseen) for stem, count in counts.items()}

    def has_rare_word(self, words: Iterable[str]) -> bool:
        """Whether any of these stems is in less than a third of articles."""
        return any(self._words.get(stem, self._unseen) > _COMMON_WORD for stem in words)

    def _vector(self, text: str) -> Vector:
        return normalised(self.weights(Counter(stems(text))))


def wording(text: str) -> str:
    """Return the text's words alone, which are the same however it is wrapped, cased or punctuated."""
    return " ".join(_WORD.findall(unescape(text).lower()))


def stems(text: str) -> list[str]:
    """Return the first letters of each word, without a plural's or possessive's s."""
    return [word.removesuffix("s")[:_STEM_LENGTH] for word in _WORD.findall(text.lower()) if word != "s"]


def normalised(weights: Mapping[str, float]) -> Vector:
    length = sqrt(sum(weight * weight for weight in weights.values())) or 1
    return {stem: round(weight / length, 3) for stem, weight in weights.items()}


def cosine(one: Vector, other: Vector) -> float:
    return fsum([one[stem] * other[stem] for stem in one.keys() & other.keys()])  # fsum is the same in any order
