"""Hidden units: the triggers seen in training, which stand in for words that were not (equations 3 and 6)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from eventgraph.language.sentence import Sentence
from eventgraph.schema.related_words import RELATIONS, RelatedWords

type Floats = NDArray[np.float32]
# A trigger in a training sentence: its words, and the number of its unit.
type Sighting = tuple[int, int, int]

UNIT_FEATURES = ("same lemma", "same lemma, by its rate", *RELATIONS, "like", "like, by its rate", "like sentences")
_SHARPNESS = 12  # how much the likest units outweigh the rest


class Unit(NamedTuple):
    lemma: str
    type: str
    events: int  # f_e, for this type
    uses: int  # of the lemma, as a trigger or not
    vector: Floats  # the sum of its triggers' vectors, each of length 1
    words: Mapping[str, int]  # in how many of its sentences each lemma stands


class Likeness(NamedTuple):
    """Of some words of one sentence to each type's units."""

    features: Floats  # (word, type, feature): g', summed over the type's units
    events: Floats  # (word, type): how often the very lemma had the type
    rates: Floats  # (word): the share of the lemma's uses that were triggers
    nearest: Floats  # (word, type): the cosine of the likest unit
    sentences: Floats  # (type): the cosine of this sentence and all those that had the type


class HiddenUnits:
    def __init__(self, units: Sequence[Unit]) -> None:
        """The units of one type stand together."""
        self.units, self.types = units, list(dict.fromkeys(unit.type for unit in units))
        self.numbers = {(unit.lemma, unit.type): number for number, unit in enumerate(units)}
        self._lemmas = np.array([unit.lemma for unit in units])
        self._type_of = np.array([self.types.index(unit.type) for unit in units])
        self._firsts = np.flatnonzero(np.diff(self._type_of, prepend=-1))
        self._events, self._uses = np.array([(unit.events, unit.uses) for unit in units], np.float32).T
        self._vectors = np.stack([unit.vector for unit in units])
        self._directions = direction(self._vectors)
        self._related = lru_cache(maxsize=50_000)(RelatedWords([unit.lemma for unit in units]).to)
        self._columns: dict[str, int] = {}
        cells = [
            (count, row, self._columns.setdefault(word, len(self._columns)))
            for number, unit in enumerate(units)
            for row in (number, len(units) + self._type_of[number])  # a row for each unit, then for each type
            for word, count in unit.words.items()
        ]
        counts, rows, columns = np.array(cells).T
        self._bags = csr_array((counts.astype(np.float32), (rows, columns)))
        self._squares = self._bags.power(2).sum(axis=1)

    @classmethod
    def from_table(cls, table: Any) -> HiddenUnits:
        return cls([Unit(**unit | {"vector": np.array(unit["vector"], np.float32)}) for unit in table])

    def to_table(self) -> list[dict[str, object]]:
        return [unit._asdict() | {"vector": rounded(unit.vector)} for unit in self.units]

    def likeness(
        self, sentence: Sentence, spans: Sequence[tuple[int, int]], own: Sequence[Sighting] | None
    ) -> Likeness:
        """`own` has a training sentence's triggers. It is compared with the others only, as a new one would be."""
        lemmas = [phrase(sentence, *span) for span in spans]
        is_same = np.array(lemmas)[:, None] == self._lemmas
        vectors = trigger_vectors(sentence, spans)
        cosines, events, uses = vectors @ self._directions.T, self._events.copy(), self._uses
        if own is not None:
            uses = uses - is_same.sum(0)
            for start, end, unit in own:
                events[unit] -= 1
                rest = self._vectors[unit] - trigger_vectors(sentence, [(start, end)])[0]
                cosines[:, unit] = vectors @ direction(rest)
        is_there, rates = events > 0, events / (uses.clip(0) + 1)
        cosines[:, ~is_there] = -1
        weights = np.exp(_SHARPNESS * (cosines - 1))
        weights /= weights.sum(1, keepdims=True)
        relations = np.zeros((len(RELATIONS), *is_same.shape), np.float32)
        for row, lemma in enumerate(lemmas):
            for relation, unit in self._related(lemma):
                relations[relation, row, unit] = rates[unit] ** 0.5
        bags = self._sentence_cosines(sentence, [unit for *_, unit in own or ()])
        like = weights * cosines
        each = [is_same * is_there, is_same * rates, *relations, like, like * rates, weights * bags[: len(rates)]]
        return Likeness(
            np.add.reduceat(np.stack(each, -1, dtype=np.float32), self._firsts, axis=1),
            np.add.reduceat(is_same * events, self._firsts, axis=1),
            is_same @ rates,
            np.maximum.reduceat(cosines, self._firsts, axis=1),
            bags[len(rates) :],
        )

    def _sentence_cosines(self, sentence: Sentence, own: list[int]) -> Floats:
        words = bag(sentence)
        wanted = np.zeros(self._bags.shape[1], np.float32)
        wanted[[self._columns[word] for word in words if word in self._columns]] = 1
        shared = self._bags @ wanted
        copies = np.bincount([*own, *(len(self.units) + self._type_of[own])], minlength=len(shared)) if own else 0
        squares = self._squares - 2 * copies * shared + copies**2 * len(words)
        return np.asarray((shared - copies * len(words)) / np.sqrt((squares * len(words)).clip(1)), np.float32)


def phrase(sentence: Sentence, start: int, end: int) -> str:
    return " ".join(sentence.lemmas[start:end])


def bag(sentence: Sentence) -> Counter[str]:
    content = zip(sentence.lemmas, sentence.upos, strict=True)
    return Counter({lemma: 1 for lemma, upos in content if upos in ("NOUN", "PROPN", "VERB", "ADJ")} or {"": 1})


def trigger_vectors(sentence: Sentence, spans: Sequence[tuple[int, int]]) -> Floats:
    return direction(sentence.vectors[[sentence.head_of(*span) for span in spans]])


def direction(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-6), np.float32)


def rounded(numbers: Floats) -> Any:
    return numbers.astype(np.float64).round(3).tolist()
