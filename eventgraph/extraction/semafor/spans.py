"""The spans that can fill an event's roles, and h of equation 7.

A span's features are those of its first, last and head word, of the words in it, and of its shape. So each word is
described once, and all the spans are scored by a few array operations.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from eventgraph.extraction.candidates import Trigger
from eventgraph.extraction.entity_types import EntityTypes
from eventgraph.extraction.features import MAX_PATH, dependency_path, dependents, kinds, lexical, position
from eventgraph.extraction.mentions import tree_mentions
from eventgraph.extraction.semafor.units import Floats, direction
from eventgraph.language.sentence import ROOT, Sentence

type Indices = NDArray[np.intp]
FIRST, LAST, HEAD, INSIDE = PLACES = range(4)

_MAX_WORDS = 14  # of a span that is no phrase of the tree
_MAX_BETWEEN = 4
_VECTOR_LENGTH = 4.0
_INSIDE_SCALE = 0.5
_SHAPE_SCALE = 2.0
_SHAPE_SIZES = 12, 2, 4, 3  # lengths, being a phrase or not, numbers of phrases, sides


class RoleWeights(NamedTuple):
    """With a column for each of `PLACES`."""

    indicators: Floats
    vectors: Floats  # for the word's own vector, the one before it and the one after it


class Spans:
    """The last choice is the empty span."""

    def __init__(
        self, sentence: Sentence, event: tuple[Trigger, str], entity_types: EntityTypes, number: Callable[[str], int]
    ) -> None:
        """`number` gives a feature's row in the weights, or 0 for one that has none."""
        trigger = event[0]
        self.starts, self.ends, self._heads, shapes = _candidates(sentence, trigger)
        self._shapes = np.array([[number(name) for name in names] for names in shapes.names], np.intp)
        self._shape_of = shapes.of_span
        rows = [*_word_features(sentence, event, entity_types), _of_no_span(sentence, event)]
        columns = np.fromiter(map(number, chain.from_iterable(rows)), np.int32)
        self._columns, inverse = np.unique(columns, return_inverse=True)
        bounds = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        self._words = csr_array(((columns > 0).astype(np.float32), inverse.astype(np.int32), bounds))
        self._sentence, self._trigger_head = sentence, sentence.head_of(*trigger[:2])

    def scores(self, weights: RoleWeights) -> Floats:
        vectors = self._vectors()
        words = self._words @ weights.indicators[self._columns]
        own, before, after = np.split(vectors @ weights.vectors.transpose(1, 0, 2).reshape(vectors.shape[1], -1), 3, 1)
        words += own
        words[1:-1] += before[:-2]
        words[:-2] += after[1:-1]
        inside = np.concatenate([[0], words[:, INSIDE].cumsum()]) * _INSIDE_SCALE
        spans = words[self.starts, FIRST] + words[self.ends - 1, LAST] + words[self._heads, HEAD]
        shapes = weights.indicators[self._shapes, FIRST].sum(-1)[self._shape_of] * _SHAPE_SCALE
        return np.append(spans + inside[self.ends] - inside[self.starts] + shapes, words[-1, FIRST]).astype(np.float32)

    def reward(self, weights: RoleWeights, choice: int, step: float) -> None:
        """Add the choice's features to the weights."""
        words = np.zeros((self._words.shape[0], len(PLACES)), np.float32)
        if choice == len(self.starts):
            words[-1, FIRST] = step
        else:
            start, end = self.starts[choice], self.ends[choice]
            words[[start, end - 1, self._heads[choice]], [FIRST, LAST, HEAD]] = step
            words[start:end, INSIDE] = step * _INSIDE_SCALE
            weights.indicators[self._shapes[self._shape_of[choice]], FIRST] += step * _SHAPE_SCALE
        vectors = self._vectors()
        weights.indicators[self._columns] += np.asarray(self._words.T @ words)
        weights.vectors[0] += vectors.T @ words
        weights.vectors[1] += vectors[:-2].T @ words[1:-1]
        weights.vectors[2] += vectors[1:-1].T @ words[:-2]

    def _vectors(self) -> Floats:
        """Each word's, and last the trigger's for the empty span."""
        vectors = self._sentence.vectors
        return direction(np.vstack([vectors, vectors[self._trigger_head]])) * np.float32(_VECTOR_LENGTH)


class _Shapes(NamedTuple):
    names: list[Sequence[str]]
    of_span: Indices


def _candidates(sentence: Sentence, trigger: Trigger) -> tuple[Indices, Indices, Indices, _Shapes]:
    """Starts, ends, head words and shapes: of the gold mentions, or of the tree's phrases and all short spans."""
    size, given = len(sentence.tokens), sentence.gold_mentions
    listed = tree_mentions(sentence) if given is None else [mention[:2] for mention in given]
    is_listed = np.zeros((size, size + 1), bool)
    is_listed[[start for start, _ in listed], [end for _, end in listed]] = True
    starts, ends = np.nonzero(is_listed | _short_spans(size) if given is None else is_listed)
    words, heads = np.arange(size), np.array(sentence.heads)
    is_inside = (starts[:, None] <= words) & (words < ends[:, None])
    is_outward = is_inside & ((heads < starts[:, None]) | (heads >= ends[:, None]))
    depths = [
        len(lineage) + size * (upos == "PUNCT") for lineage, upos in zip(sentence.lineages, sentence.upos, strict=True)
    ]
    columns = (
        (1.5 * np.log2(ends - starts)).astype(np.intp),
        is_listed[starts, ends],
        is_outward.sum(1).clip(max=3),
        (ends > trigger.start).astype(np.intp) + (starts >= trigger.end),
    )
    codes, of_span = np.unique(np.ravel_multi_index(columns, _SHAPE_SIZES), return_inverse=True)
    return starts, ends, np.where(is_outward, depths, 3 * size).argmin(1), _Shapes(list(map(_shape, codes)), of_span)


@cache
def _shape(code: int) -> tuple[str, ...]:
    length, is_phrase, phrases, side = np.unravel_index(code, _SHAPE_SIZES)
    return f"span length {length}", f"span of phrases {phrases} {is_phrase}", f"span side {side} {length > 0}"


@cache
def _short_spans(size: int) -> NDArray[np.bool_]:
    lengths = np.arange(size + 1) - np.arange(size)[:, None]
    return (lengths > 0) & (lengths <= _MAX_WORDS)


def _word_features(sentence: Sentence, event: tuple[Trigger, str], entity_types: EntityTypes) -> list[list[str]]:
    trigger, event_type = event
    head, size = sentence.head_of(*trigger[:2]), len(sentence.tokens)
    lemma, voice = sentence.lemmas[head], _voice(sentence, head)
    given = _mention_features(sentence, trigger)
    lowered = ["", *(word.lower() for word in sentence.words), ""]
    tags = ["", *sentence.xpos, ""]
    rows = []
    for word in range(size):
        side, distance = position(trigger, word, word + 1)
        steps = dependency_path(sentence, head, word)
        path = " ".join(steps) if len(steps) <= MAX_PATH else "long"
        between = range(min(word + 1, trigger.end), max(word, trigger.start))
        parent = sentence.heads[word]
        rows.append(
            [
                "word",
                *lexical("own", sentence, word),
                *kinds(sentence, word),
                *given.get(word, [f"entity type {entity_types.of(sentence, word)}"]),
                f"ending {lowered[word + 1][-3:]}",
                f"long ending {lowered[word + 1][-5:]}",
                f"relation {sentence.relations[word]}",
                f"parent {'' if parent == ROOT else sentence.lemmas[parent]}",
                *(f"has {sentence.relations[child]}" for child in sentence.children[word]),
                *(f"under {sentence.lemmas[child]} {side}" for child in sentence.dependents(word, "case", "mark")),
                f"word before {lowered[word]}",
                f"tag before {tags[word]}",
                f"word after {lowered[word + 2]}",
                f"tag after {tags[word + 2]}",
                f"distance {side} {distance}",
                f"side {side} {lemma} {voice}",
                f"side {side} {event_type}",
                f"distance {side} {distance} {lemma}",
                f"path {path}",
                f"path {path} {voice}",
                f"path {path} {lemma}",
                *(
                    [f"between {side} {' '.join(column[at + 1] for at in between)}" for column in (lowered, tags)]
                    if len(between) <= _MAX_BETWEEN
                    else ()
                ),
            ]
        )
    return rows


def _mention_features(sentence: Sentence, trigger: Trigger) -> dict[int, list[str]]:
    """At the head of each gold mention: its type, and whether it is the only or the nearest one of that type."""
    found: dict[int, list[str]] = {}
    nearest_first = sorted(sentence.gold_mentions or (), key=lambda each: abs(each.end - trigger.start))
    for place, mention in enumerate(nearest_first):
        alike = [at for at, other in enumerate(nearest_first) if other.kind == mention.kind]
        standing = "only" if len(alike) == 1 else "nearest" if alike[0] == place else "further"
        features = [f"entity type {mention.kind}", f"{standing} of entity type {mention.kind}"]
        found.setdefault(sentence.head_of(*mention[:2]), features)
    return found


def _of_no_span(sentence: Sentence, event: tuple[Trigger, str]) -> list[str]:
    head = sentence.head_of(*event[0][:2])
    about = f"no span {event[1]}", f"no span {_voice(sentence, head)}"
    return ["no span", *about, *lexical("trigger", sentence, head), *dependents("trigger", sentence, head)]


def _voice(sentence: Sentence, word: int) -> str:
    is_passive = "Voice=Pass" in sentence.features[word] or sentence.dependents(word, "aux:pass", "nsubj:pass")
    return "passive" if is_passive else "active" if sentence.upos[word] == "VERB" else "no verb"
