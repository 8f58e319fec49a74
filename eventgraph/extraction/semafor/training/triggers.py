"""Learning the trigger model: its hidden units, their pruning by s(t), and θ of equation 6."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eventgraph.extraction.entity_types import EntityTypes
from eventgraph.extraction.log_linear import SHARED, Context, LogLinearModel
from eventgraph.extraction.semafor.training.perceptron import (
    Example,
    Scaling,
    Schedule,
    fit_scaling,
    learn,
    unseen_scores,
)
from eventgraph.extraction.semafor.training.sentences import LabelledSentence
from eventgraph.extraction.semafor.triggers import TriggerFinder, trigger_context, trigger_lexicon
from eventgraph.extraction.semafor.units import Floats, HiddenUnits, Sighting, Unit, bag, phrase, trigger_vectors

_MIN_TRIGGER_SCORE = 0.01  # of s(t)
_SCHEDULE = Schedule(passes=4, margin=200, runs=3)
_USUAL_SCALING = Scaling(2.0, 0.0)
_MIN_WEIGHT = 0.002
_NULL_ROW = 0


def trigger_finder(sentences: Sequence[LabelledSentence]) -> TriggerFinder:
    """Make a finder from the labelled triggers, less those that are seldom events. It always keeps some."""
    units = hidden_units(sentences)
    pruned = _seldom_events(units)
    kept = [unit for unit in units if unit.lemma not in pruned]
    if not kept:
        return TriggerFinder(HiddenUnits(units), ())
    return TriggerFinder(HiddenUnits(kept), pruned)


def hidden_units(sentences: Sequence[LabelledSentence]) -> list[Unit]:
    """Return a unit for each lemma and type that were labelled together."""
    vectors: defaultdict[tuple[str, str], list[Floats]] = defaultdict(list)
    words: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for sentence, events, _ in sentences:
        for event in events:
            key = event.type, phrase(sentence, event.start, event.end)
            vectors[key].extend(trigger_vectors(sentence, [(event.start, event.end)]))
            words[key].update(bag(sentence))
    lexicon = trigger_lexicon([lemma for _, lemma in vectors])
    uses = Counter(
        phrase(each.sentence, candidate.start, candidate.end)
        for each in sentences
        for candidate in lexicon.candidates(each.sentence.lemmas)
    )
    return [
        Unit(lemma, event_type, len(seen), uses[lemma], np.sum(seen, 0), words[event_type, lemma])
        for (event_type, lemma), seen in sorted(vectors.items())
    ]


def _seldom_events(units: Sequence[Unit]) -> set[str]:
    """Return the lemmas with a low s(t): the share of their uses that are events, over their number of types."""
    units_of = defaultdict(list)
    for unit in units:
        units_of[unit.lemma].append(unit)
    return {
        lemma
        for lemma, own in units_of.items()
        if sum(unit.events for unit in own) / own[0].uses / len(own) < _MIN_TRIGGER_SCORE
    }


class Encoded(NamedTuple):
    """One trigger candidate's features as arrays. Its rows are the null class and then its possible types."""

    indicators: NDArray[np.intp]  # (row, feature): places in the weights
    values: NDArray[np.intp]  # the places of the real-valued features
    amounts: Floats  # (type, real-valued feature)
    vector: Floats
    labels: NDArray[np.intp]  # the number of each row's label


class TypeLearner:
    """Learns which type a trigger candidate has, if any.

    The weights are one flat array: first a vector for each label, then the other features in the order of meeting.
    """

    def __init__(self, finder: TriggerFinder, entity_types: EntityTypes) -> None:
        self._finder = finder
        self._entity_types = entity_types
        self.labels = {label: number for number, label in enumerate([*finder.units.types, SHARED])}
        self._places: dict[tuple[str | None, str], int] = {}  # by label and feature; a real-valued one has no label
        self._vector_size = 0

    def fit(self, training: Sequence[LabelledSentence], dev: Sequence[LabelledSentence]) -> LogLinearModel:
        examples = list(self._examples(training, is_training=True))
        dev_examples = list(self._examples(dev, is_training=False)) if dev else None
        weights = learn(examples, self._size_of_vectors + len(self._places), _SCHEDULE)
        scaling = fit_scaling(unseen_scores(examples, dev_examples, weights, _SCHEDULE), _USUAL_SCALING)
        return self._model(weights, scaling)

    def label_scores(self, encoded: Encoded, weights: Floats) -> Floats:
        """Score each row by the features that do not depend on hidden units (g*)."""
        of_indicators: Floats = weights[encoded.indicators].sum(1)
        of_vectors: Floats = self._vectors(weights)[encoded.labels] @ encoded.vector
        return of_indicators + of_vectors

    def reward_label(self, encoded: Encoded, weights: Floats, row: int, step: float) -> None:
        """Add one row's g* features, times the step, to the weights."""
        weights[encoded.indicators[row]] += step
        self._vectors(weights)[encoded.labels[row]] += step * encoded.vector

    def label_factors(self, scaling: Scaling) -> NDArray[np.float64]:
        """Return what each label's weights are multiplied by in the finished model.

        The null class's is negative: its score is taken from each type's, which leaves its own at zero.
        """
        return np.array([-scaling.factor if label == SHARED else scaling.factor for label in self.labels])

    def _examples(self, sentences: Sequence[LabelledSentence], is_training: bool) -> Iterator[Example]:
        for labelled in sentences:
            gold = {(event.type, event.start, event.end) for event in labelled.events}
            own_triggers = self._sightings(labelled) if is_training else None
            for trigger in self._finder.triggers(labelled.sentence, own_triggers):
                types = [sense.frame for sense, _ in trigger.options]
                right = [choice for choice, name in enumerate(types) if (name, trigger.start, trigger.end) in gold]
                null_choice = len(types)
                encoded = self._encode(trigger_context(labelled.sentence, trigger, self._entity_types))
                scores, reward = partial(self._scores, encoded), partial(self._reward, encoded)
                yield Example(scores, reward, right or [null_choice], labelled.document)

    def _sightings(self, labelled: LabelledSentence) -> list[Sighting]:
        """Return the sentence's triggers that are hidden units."""
        sightings = []
        for event in labelled.events:
            unit = self._finder.units.numbers.get((phrase(labelled.sentence, event.start, event.end), event.type))
            if unit is not None:
                sightings.append((event.start, event.end, unit))
        return sightings

    def _encode(self, context: Context) -> Encoded:
        self._vector_size = len(context.vector)
        labels = [SHARED, *(option.labels[0] for option in context.options)]
        indicators = list(dict.fromkeys(context.indicators))
        values = list(dict.fromkeys(name for option in context.options for name in option.values))
        return Encoded(
            np.array([self._places_of(label, indicators) for label in labels]),
            np.array(self._places_of(None, values)),
            np.array([[option.values.get(name, 0) for name in values] for option in context.options], np.float32),
            context.vector,
            np.array([self.labels[label] for label in labels]),
        )

    def _places_of(self, label: str | None, names: list[str]) -> list[int]:
        """Return where these features' weights are. A new feature gets the next free place."""
        first = self._size_of_vectors
        return [self._places.setdefault((label, name), first + len(self._places)) for name in names]

    @property
    def _size_of_vectors(self) -> int:
        return len(self.labels) * self._vector_size

    def _vectors(self, weights: Floats) -> Floats:
        return weights[: self._size_of_vectors].reshape(len(self.labels), -1)

    def _scores(self, encoded: Encoded, weights: Floats) -> Floats:
        """Score the choices: each possible type, and last the null class."""
        by_row = self.label_scores(encoded, weights)
        of_types = by_row[1:] + encoded.amounts @ weights[encoded.values]
        return np.append(of_types, by_row[_NULL_ROW])

    def _reward(self, encoded: Encoded, weights: Floats, choice: int, step: float) -> None:
        is_null = choice == len(encoded.amounts)
        if is_null:
            self.reward_label(encoded, weights, _NULL_ROW, step)
        else:
            self.reward_label(encoded, weights, choice + 1, step)
            weights[encoded.values] += step * encoded.amounts[choice]

    def _model(self, weights: Floats, scaling: Scaling) -> LogLinearModel:
        """Turn the flat weights into tables by name, without those that are nearly zero."""
        factors = self.label_factors(scaling)
        tables: defaultdict[str | None, dict[str, float]] = defaultdict(dict)
        for (label, name), place in self._places.items():
            factor = scaling.factor if label is None else factors.item(self.labels[label])
            weight = weights.item(place) * factor
            if abs(weight) >= _MIN_WEIGHT:
                tables[label][name] = round(weight, 3)
        tables[SHARED]["bias"] = tables[SHARED].get("bias", 0) - scaling.null_bias
        vectors = (self._vectors(weights) * factors[:, None]).astype(np.float32)
        indicators = {label: tables[label] for label in self.labels}
        return LogLinearModel(tables[None], indicators, dict(zip(self.labels, vectors, strict=True)))
