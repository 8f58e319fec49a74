"""The features g and h of equations 2 and 5: those of Tables 2 and 3, and unless `paper_only`, a few of our own."""

import numpy as np

from eventgraph.extraction.candidates import FillerCandidate, Trigger
from eventgraph.extraction.log_linear import Context, Option, Vector
from eventgraph.language.sentence import ROOT, Sentence

MAX_PATH = 4
_SUM_SCALE = 0.25  # keeps a phrase's sum of vectors about as long as one word's vector


def type_context(sentence: Sentence, trigger: Trigger, paper_only: bool) -> Context:
    head = sentence.head_of(trigger.start, trigger.end)
    parent, children, relations = sentence.heads[head], sentence.children[head], sentence.relations
    indicators = [
        "bias",
        *lexical("trigger", sentence, head),
        *(() if parent == ROOT else lexical("parent", sentence, parent)),
        *(feature for child in children for feature in lexical("child", sentence, child)),
        f"relation {sentence.upos[head]} {relations[head]}",
        f"dependencies {' '.join(sorted({relations[child] for child in children} - {'punct'}))}",
        *(f"child relation {relations[child]}" for child in children),
    ]
    if trigger.end - trigger.start > 1:
        indicators.append(f"phrase {'parted' if trigger.is_parted else 'whole'} {relations[trigger.end - 1]}")
    if not paper_only:
        indicators += kinds(sentence, head)
    options = [
        Option((sense.frame,), evidence | {f"unit {sense.unit.rpartition('.')[2]} as {sentence.upos[head]}": 1.0})
        for sense, evidence in trigger.options
    ]
    return Context(indicators, sentence.word_vectors[head], options)


class RoleFeatures:
    """The contexts of one event's fillers, which share all that is said of its trigger."""

    def __init__(self, sentence: Sentence, trigger: Trigger, event_type: str, paper_only: bool) -> None:
        self._sentence, self._trigger, self._type, self._paper_only = sentence, trigger, event_type, paper_only
        self._head = sentence.head_of(trigger.start, trigger.end)
        self._indicators = [
            "bias",
            *lexical("trigger", sentence, self._head),
            *dependents("trigger", sentence, self._head),
        ]
        self._vectors = _vectors(sentence, self._head, trigger.start, trigger.end)

    def context(self, filler: FillerCandidate, head: int, entity_type: str) -> Context:
        sentence, trigger, (start, end, options) = self._sentence, self._trigger, filler
        side, distance = position(trigger, start, end)
        path = dependency_path(sentence, self._head, head)
        indicators = [
            *self._indicators,
            f"entity type {entity_type}",
            f"side {side} {sentence.upos[self._head]}",
            f"distance {side} {distance}",
            *lexical("first", sentence, start),
            *lexical("last", sentence, end - 1),
            *lexical("head", sentence, head),
            f"length {(end - start).bit_length()}",
            f"first relation {sentence.relations[start]}",
            *dependents("head", sentence, head),
            f"path {' '.join(path) if len(path) <= MAX_PATH else 'long'}",  # one step is the label between the two
        ]
        if not self._paper_only:
            indicators += [f"path length {min(len(path), MAX_PATH + 1)}", *kinds(sentence, head)]
            indicators += _shape(sentence, start, end, head) if side != "overlap" else []
        vector = np.concatenate([*_vectors(sentence, head, start, end), *self._vectors])
        return Context(
            indicators, vector, [Option((role, f"{self._type}.{role}"), evidence) for role, evidence in options]
        )


def position(trigger: Trigger, start: int, end: int) -> tuple[str, int]:
    """On which side of the trigger a span lies, and roughly how far from it."""
    side = "before" if end <= trigger.start else "after" if start >= trigger.end else "overlap"
    return side, max(trigger.start - end, start - trigger.end, 0).bit_length()


def dependency_path(sentence: Sentence, source: int, goal: int) -> list[str]:
    """The labelled edges from one word to another: up, then down."""
    up, down = sentence.lineages[source], sentence.lineages[goal]
    ups = [f"<{sentence.relations[word]}" for word in up if word not in down]
    return ups + [f">{sentence.relations[word]}" for word in reversed(down) if word not in up]


def lexical(place: str, sentence: Sentence, word: int) -> tuple[str, str, str]:
    return (
        f"{place} word {sentence.words[word].lower()}",
        f"{place} lemma {sentence.lemmas[word]}",
        f"{place} tag {sentence.xpos[word]}",
    )


def dependents(place: str, sentence: Sentence, word: int) -> list[str]:
    children = sentence.children[word]
    labels = [f"{place} has {sentence.relations[child]}" for child in children]
    return labels + [f"{label} {sentence.lemmas[child]}" for label, child in zip(labels, children, strict=True)]


def _vectors(sentence: Sentence, head: int, start: int, end: int) -> tuple[Vector, Vector, Vector]:
    total: Vector = sentence.word_vectors[start:end].sum(0) if end - start > 1 else sentence.word_vectors[start]
    return sentence.word_vectors[head], total * np.float32(_SUM_SCALE), total / np.float32(end - start)


def kinds(sentence: Sentence, head: int) -> list[str]:
    name = sentence.name_at.get(head)
    return [f"name {name.kind if name else 'none'}", f"mention {sentence.mention_kinds[head]}"]


def _shape(sentence: Sentence, start: int, end: int, head: int) -> list[str]:
    """How far the span is from being one whole phrase of the tree."""
    return [
        f"phrases {min(len(sentence.outward_words(start, end)), 3)}",
        *(
            f"leaves out {sentence.relations[child]} {'before' if child < start else 'after'} {word == head}"
            for word in range(start, end)
            for child in sentence.children[word]
            if not start <= child < end
        ),
    ]
