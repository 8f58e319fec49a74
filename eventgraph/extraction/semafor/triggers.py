"""Trigger candidates, each with the features that depend on hidden units (g') and those that do not (g*)."""

from collections.abc import Collection, Sequence

import numpy as np

from eventgraph.extraction.candidates import Evidence, Trigger
from eventgraph.extraction.entity_types import EntityTypes
from eventgraph.extraction.features import type_context
from eventgraph.extraction.log_linear import Context
from eventgraph.extraction.semafor.units import (
    UNIT_FEATURES,
    HiddenUnits,
    Likeness,
    Sighting,
    direction,
    phrase,
    trigger_vectors,
)
from eventgraph.language.sentence import Name, Sentence
from eventgraph.schema.lexicon import Sense, TriggerLexicon

_OPEN_CLASSES = ("VERB", "NOUN", "ADJ")
_WELL_KNOWN = 3  # events of a lemma, after which it has no types but those observed
_TYPES_OF_A_NEW_WORD = 3
_LEAST_COSINE, _WORDNET_BONUS = 0.6, 0.2
_VECTOR_LENGTH = 8.0  # beside indicators, which count 1 each
_VALUE_SCALE = 4.0
_RELATIONS = slice(2, -3)


class TriggerFinder:
    def __init__(self, units: HiddenUnits, pruned: Collection[str]) -> None:
        """`pruned` has the triggers that s(t) has removed."""
        self.units, self.pruned = units, frozenset(pruned)
        self._lexicon = trigger_lexicon([unit.lemma for unit in units.units])

    def triggers(self, sentence: Sentence, own: Sequence[Sighting] | None = None) -> list[Trigger]:
        """Return the sentence's candidates with their possible types. `own` has a training sentence's triggers."""
        known = [(candidate.start, candidate.end) for candidate in self._lexicon.candidates(sentence.lemmas)]
        others = [(word, word + 1) for word, upos in enumerate(sentence.upos) if upos in _OPEN_CLASSES]
        spans = [span for span in sorted({*known, *others}) if phrase(sentence, *span) not in self.pruned]
        if not spans:
            return []
        likeness = self.units.likeness(sentence, spans, own)
        by_rate = np.argsort(-likeness.rates, kind="stable").tolist()
        # In training every word is a candidate: those that are like no unit teach the null class most.
        least_cosine = _LEAST_COSINE if own is None else -np.inf
        found = []
        for row, span in enumerate(spans):
            types: list[int] = np.flatnonzero(likeness.events[row]).tolist()  # those observed for the lemma
            if likeness.events[row].sum() < _WELL_KNOWN:
                types += self.types_of_similar_units(likeness, row, least_cosine)
            for start, end, unit in own or ():  # a first sighting must still teach its words
                if (start, end) == span:
                    types.append(self.units.types.index(self.units.units[unit].type))
            if not types:
                continue
            lemma, rivalry = phrase(sentence, *span), _rivalry(sentence, spans, likeness, by_rate, row)
            options = [
                (Sense(self.units.types[number], f"{lemma}.t"), rivalry | self._evidence(likeness, row, number))
                for number in dict.fromkeys(types)
            ]
            found.append(Trigger(*span, options=options))
        return found

    def types_of_similar_units(self, likeness: Likeness, row: int, least_cosine: float) -> list[int]:
        """Return the types that a rare or new word may have: those of the units most like it (E_i)."""
        nearness = likeness.nearest[row] + _WORDNET_BONUS * likeness.features[row, :, _RELATIONS].any(-1)
        nearest_types = np.argsort(-nearness, kind="stable")[:_TYPES_OF_A_NEW_WORD].tolist()
        return [number for number in nearest_types if nearness[number] >= least_cosine]

    def unit_evidence(self, likeness: Likeness, row: int, type_number: int) -> Evidence:
        """Return the features of a word and a type that depend on hidden units (g')."""
        evidence: dict[str, float] = {}
        features = likeness.features[row]
        # Every trigger is a unit of the null class too, whose score is here taken from that of the type.
        for whose, sums in (("type's", features[type_number]), ("null class's", features.sum(0))):
            values = zip(UNIT_FEATURES, sums.tolist(), strict=True)
            evidence |= {f"{whose} units: {name}": min(value, 1) * _VALUE_SCALE for name, value in values if value}
        evidence[f"likest unit {likeness.nearest.item(row, type_number):.1f}"] = 1.0
        return evidence

    def _evidence(self, likeness: Likeness, row: int, type_number: int) -> Evidence:
        of_sentence = {"the type's sentences": likeness.sentences.item(type_number) * _VALUE_SCALE}
        return of_sentence | self.unit_evidence(likeness, row, type_number)


def trigger_lexicon(lemmas: Sequence[str]) -> TriggerLexicon:
    return TriggerLexicon({lemma: (Sense("", f"{lemma}.t"),) for lemma in lemmas})


def trigger_context(sentence: Sentence, trigger: Trigger, entity_types: EntityTypes) -> Context:
    """Return a candidate's features: the main extractor's, with the window and the nearest mention of section 3.4."""
    shared = type_context(sentence, trigger, paper_only=False)
    lemma, head = phrase(sentence, *trigger[:2]), sentence.head_of(*trigger[:2])
    around = [trigger.start - 2, trigger.start - 1, trigger.end, trigger.end + 1]
    words = [sentence.words[at].lower() if 0 <= at < len(sentence.words) else "" for at in around]
    tags = [sentence.xpos[at] if 0 <= at < len(sentence.words) else "" for at in around]
    indicators = [
        *shared.indicators,
        f"phrase {lemma}",
        f"lemma and tag {lemma} {sentence.xpos[head]}",
        f"lemma and relation {lemma} {sentence.relations[head]}",
        *(f"word at {place} {word}" for place, word in enumerate(words)),
        f"words {words[0]} {words[1]}",
        f"words {words[1]} {lemma}",
        f"words {lemma} {words[2]}",
        f"words after {words[2]} {words[3]}",
        f"tags around {tags[1]} {tags[2]}",
    ]
    apart = [
        each for each in mentions(sentence, entity_types) if each.end <= trigger.start or each.start >= trigger.end
    ]
    if apart:
        nearest = min(apart, key=lambda each: max(trigger.start - each.end, each.start - trigger.end))
        indicators += [f"nearest mention {phrase(sentence, *nearest[:2])}", f"nearest entity type {nearest.kind}"]
    vector = np.concatenate([*trigger_vectors(sentence, [trigger[:2]]), direction(sentence.vectors.mean(0)) * 0.5])
    return Context(indicators, vector * _VECTOR_LENGTH, shared.options)


def mentions(sentence: Sentence, entity_types: EntityTypes) -> Sequence[Name]:
    """Return the sentence's gold mentions, or else the head words that the encoder marks."""
    if sentence.gold_mentions is not None:
        return sentence.gold_mentions
    heads = (word for word, kind in enumerate(sentence.mention_kinds) if kind != "O")
    return [Name(word, word + 1, entity_types.of(sentence, word)) for word in heads]


def _rivalry(
    sentence: Sentence, spans: Sequence[tuple[int, int]], likeness: Likeness, by_rate: list[int], row: int
) -> Evidence:
    """Return features that compare a word with the likeliest triggers in its sentence.

    Labellers mark one word of an event, so a word's chance depends on the better triggers beside it.
    """
    rate, lemma = likeness.rates.item(row), phrase(sentence, *spans[row])
    evidence: Evidence = {"rate": rate * _VALUE_SCALE, f"rate {rate**0.5:.1f}": 1.0}
    evidence[f"rank {min(by_rate.index(row), 4)}"] = 1.0
    rivals = [each for each in by_rate[:4] if each != row and likeness.rates[each] > 0.05]
    for place, rival in enumerate(rivals[:3]):
        other, side = phrase(sentence, *spans[rival]), "before" if rival < row else "after"
        evidence |= {f"rival {other} {side}": 1.0, f"{lemma} with rival {other}": 1.0}
        if place == 0:
            evidence["best rival's rate"] = likeness.rates.item(rival) * _VALUE_SCALE
            evidence[f"lead {round((rate - likeness.rates.item(rival)) * 5)}"] = 1.0
    return evidence
