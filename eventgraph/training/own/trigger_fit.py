"""The trigger model: its hidden units, their pruning by s(t), and θ of equation 6."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eventgraph.extraction.entity_types import EntityTypes
from eventgraph.extraction.log_linear import SHARED, Context, LogLinearModel
from eventgraph.extraction.semafor.triggers import TriggerFinder, trigger_context, trigger_lexicon
from eventgraph.extraction.semafor.units import Floats, HiddenUnits, Unit, bag, phrase, trigger_vectors
from eventgraph.training.own.examples import LabelledSentence
from eventgraph.training.own.perceptron import Example, Scaling, Schedule, learn, scaling, unseen_scores

_LEAST_S = 0.01
_SCHEDULE = Schedule(passes=4, margin=200, runs=3)
_USUAL = Scaling(2.0, 0.0)
_MIN_WEIGHT = 0.002


@dataclass(frozen=True)
class Parts:
    """What the paper adds to SEMAFOR. Each can be left out, to measure it."""

    factorisation: bool = True
    pruning: bool = True
    hidden_units: bool = True


def trigger_finder(sentences: Sequence[LabelledSentence], parts: Parts) -> TriggerFinder:
    seen = defaultdict(list)
    for sentence, events, _ in sentences:
        for event in events:
            (vector,) = trigger_vectors(sentence, [(event.start, event.end)])
            seen[event.type, phrase(sentence, event.start, event.end)].append((vector, bag(sentence)))
    lexicon = trigger_lexicon([lemma for _, lemma in seen])
    uses = Counter(phrase(each, *found[:2]) for each, *_ in sentences for found in lexicon.candidates(each.lemmas))
    units = []
    for (event_type, lemma), sightings in sorted(seen.items()):
        words = Counter(word for _, words in sightings for word in words)
        vector = np.sum([vector for vector, _ in sightings], 0)
        units.append(Unit(lemma, event_type, len(sightings), uses[lemma], vector, words))
    events_of, types_of = Counter[str](), Counter(unit.lemma for unit in units)
    for unit in units:
        events_of[unit.lemma] += unit.events
    pruned = {lemma for lemma, count in events_of.items() if count / uses[lemma] / types_of[lemma] < _LEAST_S}
    kept = [unit for unit in units if unit.lemma not in pruned] if parts.pruning else []
    return TriggerFinder(HiddenUnits(kept or units), pruned if kept else (), parts.hidden_units)


def fit_types(
    finder: TriggerFinder,
    entity_types: EntityTypes,
    training: Sequence[LabelledSentence],
    dev: Sequence[LabelledSentence] | None,
    parts: Parts,
) -> LogLinearModel:
    sizes = Counter(unit.type for unit in finder.units.units) | Counter({SHARED: len(finder.units.units)})
    # Unfactorised, g* stands inside the sum over a class's units, and so counts once for each of them.
    layout = _Layout({label: 1 if parts.factorisation else size for label, size in sizes.items()})
    examples = [layout.example(*each) for each in _decisions(finder, entity_types, training, True)]
    choosing = None if dev is None else [layout.example(*each) for each in _decisions(finder, entity_types, dev, False)]
    weights = learn(examples, layout.size, _SCHEDULE)
    return layout.model(weights, scaling(unseen_scores(examples, choosing, weights, _SCHEDULE), _USUAL))


def _decisions(
    finder: TriggerFinder, entity_types: EntityTypes, sentences: Sequence[LabelledSentence], is_training: bool
) -> Iterator[tuple[Context, list[int], int]]:
    for sentence, events, document in sentences:
        units = (finder.units.numbers.get((phrase(sentence, *event[1:3]), event.type)) for event in events)
        own = [(event.start, event.end, unit) for event, unit in zip(events, units, strict=True) if unit is not None]
        gold = {event[:3] for event in events}
        for trigger in finder.triggers(sentence, own if is_training else None):
            right = [at for at, (sense, _) in enumerate(trigger.options) if (sense.frame, *trigger[:2]) in gold]
            yield trigger_context(sentence, trigger, entity_types), right or [len(trigger.options)], document


class _Encoded(NamedTuple):
    indicators: NDArray[np.intp]  # (label, feature): places in the weights. The first label is the null class.
    values: NDArray[np.intp]
    amounts: Floats  # (option, value)
    vector: Floats
    labels: NDArray[np.intp]


class _Layout:
    """Where each feature's weight is: first a vector for each label, then the rest in the order of meeting."""

    def __init__(self, scales: dict[str, int]) -> None:
        self._labels = {label: number for number, label in enumerate(scales)}
        self._scales = np.array(list(scales.values()), np.float32)
        self._places: dict[tuple[str | None, str], int] = {}
        self._width = 0

    @property
    def size(self) -> int:
        return len(self._labels) * self._width + len(self._places)

    def example(self, context: Context, right: list[int], document: int) -> Example:
        self._width = len(context.vector)
        labels = [SHARED, *(option.labels[0] for option in context.options)]
        names = list(dict.fromkeys(name for option in context.options for name in option.values))
        encoded = _Encoded(
            np.array([self._place(label, list(dict.fromkeys(context.indicators))) for label in labels]),
            np.array(self._place(None, names)),
            np.array([[option.values.get(name, 0) for name in names] for option in context.options], np.float32),
            context.vector,
            np.array([self._labels[label] for label in labels]),
        )
        return Example(partial(self._scores, encoded), partial(self._reward, encoded), right, document)

    def model(self, weights: Floats, scaled: Scaling) -> LogLinearModel:
        """The null class's score is taken from each type's, which leaves it zero."""
        factors = self._scales * [-scaled.factor if label == SHARED else scaled.factor for label in self._labels]
        tables: defaultdict[str | None, dict[str, float]] = defaultdict(dict)
        for (label, name), place in self._places.items():
            weight = weights.item(place) * (scaled.factor if label is None else factors.item(self._labels[label]))
            if abs(weight) >= _MIN_WEIGHT:
                tables[label][name] = round(weight, 3)
        tables[SHARED]["bias"] = tables[SHARED].get("bias", 0) - scaled.null_bias
        vectors = dict(zip(self._labels, (self._vectors(weights) * factors[:, None]).astype(np.float32), strict=True))
        return LogLinearModel(tables[None], {label: tables[label] for label in self._labels}, vectors)

    def _place(self, label: str | None, names: list[str]) -> list[int]:
        first = len(self._labels) * self._width
        return [self._places.setdefault((label, name), first + len(self._places)) for name in names]

    def _vectors(self, weights: Floats) -> Floats:
        return weights[: len(self._labels) * self._width].reshape(len(self._labels), -1)

    def _scores(self, each: _Encoded, weights: Floats) -> Floats:
        own = weights[each.indicators].sum(1) + self._vectors(weights)[each.labels] @ each.vector
        own *= self._scales[each.labels]
        return np.concatenate([own[1:] + each.amounts @ weights[each.values], own[:1]])

    def _reward(self, each: _Encoded, weights: Floats, choice: int, step: float) -> None:
        row = (choice + 1) % len(each.labels)
        weights[each.indicators[row]] += step * self._scales[each.labels[row]]
        self._vectors(weights)[each.labels[row]] += step * self._scales[each.labels[row]] * each.vector
        if row:
            weights[each.values] += step * each.amounts[choice]
