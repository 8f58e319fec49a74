"""The argument model: ψ of equation 7, for one role at a time."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations, count

import numpy as np

from eventgraph.extraction.candidates import Trigger
from eventgraph.extraction.entity_types import EntityTypes
from eventgraph.extraction.semafor.model import RoleModel
from eventgraph.extraction.semafor.spans import FIRST, PLACES, RoleWeights, Spans
from eventgraph.extraction.semafor.units import Floats
from eventgraph.training.own.examples import LabelledSentence, WordEvent
from eventgraph.training.own.perceptron import Example, Scaling, Schedule, learn, scaling, unseen_scores

_SCHEDULE = Schedule(passes=6, margin=1000)
_USUAL = Scaling(4.0, 0.0)
_OVERLAPPING_SHARE = 0.1

type _Event = tuple[WordEvent, Spans, int]


def fit_roles(
    roles: Mapping[str, Sequence[str]],
    entity_types: EntityTypes,
    training: Sequence[LabelledSentence],
    dev: Sequence[LabelledSentence] | None,
) -> RoleModel:
    rows = defaultdict[str, int](count(1).__next__)
    events = _events(training, entity_types, rows.__getitem__)
    choosing = _events(dev or (), entity_types, lambda name: rows.get(name, 0))
    split, width = (len(rows) + 1) * len(PLACES), training[0].sentence.vectors.shape[1]

    def shaped(weights: Floats) -> RoleWeights:
        return RoleWeights(weights[:split].reshape(-1, len(PLACES)), weights[split:].reshape(-1, width, len(PLACES)))

    learnt, judged = {}, []
    for role in sorted({role for own in roles.values() for role in own}):
        examples, of_dev = (
            [
                example
                for each in part
                if role in roles.get(each[0].type, ()) and (example := _example(each, role, shaped))
            ]
            for part in (events, choosing)
        )
        learnt[role] = learn(examples, split + 3 * width * len(PLACES), _SCHEDULE)
        judged += unseen_scores(examples, None if dev is None else of_dev, learnt[role], _SCHEDULE)
    scaled = scaling(judged, _USUAL)
    weights = {role: shaped(each * np.float32(scaled.factor)) for role, each in learnt.items()}
    for each in weights.values():
        each.indicators[rows["no span"], FIRST] += scaled.null_bias
    overlapping = sum(_has_overlap(event) for event, *_ in events)
    return RoleModel(roles, dict(rows), weights, overlapping > _OVERLAPPING_SHARE * len(events))


def _events(sentences: Sequence[LabelledSentence], types: EntityTypes, number: Callable[[str], int]) -> list[_Event]:
    return [
        (event, Spans(sentence, (Trigger(event.start, event.end), event.type), types, number), document)
        for sentence, events, document in sentences
        for event in events
    ]


def _example(of: _Event, role: str, shaped: Callable[[Floats], RoleWeights]) -> Example | None:
    """None if the role's filler is no candidate. Where it has several, any of them is right."""
    event, spans, document = of
    gold = [(start, end) for name, start, end in event.fillers if name == role]
    right = [at for start, end in gold for at in np.flatnonzero((spans.starts == start) & (spans.ends == end)).tolist()]
    if gold and not right:
        return None
    return Example(
        lambda weights: spans.scores(shaped(weights)),
        lambda weights, choice, step: spans.reward(shaped(weights), choice, step),
        right or [len(spans.starts)],
        document,
    )


def _has_overlap(event: WordEvent) -> bool:
    return any(a[0] != b[0] and a[1] < b[2] and b[1] < a[2] for a, b in combinations(event.fillers, 2))
