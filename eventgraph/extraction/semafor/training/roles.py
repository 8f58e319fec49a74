"""Learning the argument model: ψ of equation 7, for one role at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from eventgraph.extraction.candidates import Trigger
from eventgraph.extraction.entity_types import EntityTypes
from eventgraph.extraction.semafor.model import RoleModel
from eventgraph.extraction.semafor.spans import FIRST, PLACES, RoleWeights, Spans
from eventgraph.extraction.semafor.training.perceptron import (
    Example,
    Scaling,
    Schedule,
    fit_scaling,
    learn,
    unseen_scores,
)
from eventgraph.extraction.semafor.training.sentences import LabelledSentence, WordEvent
from eventgraph.extraction.semafor.units import Floats

_SCHEDULE = Schedule(passes=6, margin=1000)
_USUAL_SCALING = Scaling(4.0, 0.0)
_OVERLAPPING_SHARE = 0.1  # if more events than this have fillers that overlap, the model allows it
_VECTORS_A_WORD = 3  # its own, the one before it and the one after it


class _EventSpans(NamedTuple):
    event: WordEvent
    spans: Spans
    document: int


class _Layout(NamedTuple):
    """How the perceptron's one flat array holds a role's weights: the indicators first, then the vectors."""

    rows: int
    vector_size: int

    @property
    def size(self) -> int:
        return (self.rows + _VECTORS_A_WORD * self.vector_size) * len(PLACES)

    def view(self, weights: Floats) -> RoleWeights:
        split = self.rows * len(PLACES)
        indicators = weights[:split].reshape(self.rows, len(PLACES))
        return RoleWeights(indicators, weights[split:].reshape(_VECTORS_A_WORD, self.vector_size, len(PLACES)))


def fit_roles(
    roles: Mapping[str, Sequence[str]],
    entity_types: EntityTypes,
    training: Sequence[LabelledSentence],
    dev: Sequence[LabelledSentence],
) -> RoleModel:
    """Learn which span fills each role. `roles` has those of each type."""
    rows: dict[str, int] = {}  # of each feature seen in training. Row 0 is for all others.
    events = _event_spans(training, entity_types, lambda name: rows.setdefault(name, len(rows) + 1))
    dev_events = _event_spans(dev, entity_types, lambda name: rows.get(name, 0))
    layout = _Layout(len(rows) + 1, training[0].sentence.vectors.shape[1])

    learnt, scored = {}, []
    for role in sorted({role for own in roles.values() for role in own}):
        types = {name for name, own in roles.items() if role in own}
        examples = list(_examples(events, role, types, layout))
        dev_examples = list(_examples(dev_events, role, types, layout)) if dev else None
        learnt[role] = learn(examples, layout.size, _SCHEDULE)
        scored += unseen_scores(examples, dev_examples, learnt[role], _SCHEDULE)

    scaling = fit_scaling(scored, _USUAL_SCALING)
    weights = {role: layout.view(flat * np.float32(scaling.factor)) for role, flat in learnt.items()}
    for of_role in weights.values():
        of_role.indicators[rows["no span"], FIRST] += scaling.null_bias
    overlapping = sum(_has_overlapping_roles(each.event) for each in events)
    return RoleModel(roles, rows, weights, may_overlap=overlapping > _OVERLAPPING_SHARE * len(events))


def _event_spans(
    sentences: Sequence[LabelledSentence], entity_types: EntityTypes, row_of: Callable[[str], int]
) -> list[_EventSpans]:
    found = []
    for sentence, events, document in sentences:
        for event in events:
            spans = Spans(sentence, (Trigger(event.start, event.end), event.type), entity_types, row_of)
            found.append(_EventSpans(event, spans, document))
    return found


def _examples(events: Sequence[_EventSpans], role: str, types: set[str], layout: _Layout) -> Iterator[Example]:
    """Yield an example for each event of these types, unless its filler is not among the candidate spans."""
    for each in events:
        if each.event.type in types and (right := _right_choices(each, role)):
            yield _example(each, right, layout)


def _example(event: _EventSpans, right: list[int], layout: _Layout) -> Example:
    return Example(
        lambda weights: event.spans.scores(layout.view(weights)),
        lambda weights, choice, step: event.spans.reward(layout.view(weights), choice, step),
        right,
        event.document,
    )


def _right_choices(labelled: _EventSpans, role: str) -> list[int]:
    """Return the spans that fill the role, of which any is right, or the empty span if nothing fills it."""
    spans = labelled.spans
    fillers = [filler for filler in labelled.event.fillers if filler.role == role]
    if not fillers:
        return [len(spans.starts)]
    choices = []
    for filler in fillers:
        choices += np.flatnonzero((spans.starts == filler.start) & (spans.ends == filler.end)).tolist()
    return choices


def _has_overlapping_roles(event: WordEvent) -> bool:
    return any(a.role != b.role and a.start < b.end and b.start < a.end for a, b in combinations(event.fillers, 2))
