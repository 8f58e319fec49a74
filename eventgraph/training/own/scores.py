"""An extractor's events counted against labels. Spans must match exactly."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from eventgraph.extraction.extractor import Extractor
from eventgraph.language.passages import passages
from eventgraph.language.sentence import Sentence
from eventgraph.training.fitting.scoring import count, precision_recall_f1
from eventgraph.training.own.records import Labelled, LabelledEvent

MEASURES = (
    "trigger identification",
    "trigger classification",
    "argument identification",
    "argument classification",
    "argument classification, with the right trigger",
)


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


def scores(extractor: Extractor, records: Sequence[Labelled], texts: Iterable[Iterable[Sentence]]) -> dict[str, Score]:
    """`texts` has each record's sentences."""
    found = (list(_found_events(extractor, sentences)) for sentences in texts)
    rows = [
        list(map(count, _keys(ours), _keys(record.events), strict=True))
        for record, ours in zip(records, found, strict=True)
    ]
    counts = np.array(rows, np.int64).swapaxes(0, 1)
    return {measure: Score(*precision_recall_f1(each)) for measure, each in zip(MEASURES, counts, strict=True)}


def score_rows(measured: Mapping[str, Score]) -> list[list[str]]:
    return [[measure, *(f"{value:.1f}" for value in score)] for measure, score in measured.items()]


def _found_events(extractor: Extractor, sentences: Iterable[Sentence]) -> Iterator[LabelledEvent]:
    for passage in passages(sentences):
        for sentence, mentions in zip(passage, extractor.extract(passage).sentences, strict=True):
            for option, *_, fillers in mentions:
                spans = ((each.option.role, sentence.characters(*each.option[1:3])) for each in fillers)
                yield LabelledEvent(option.type, sentence.characters(*option.trigger[:2]), tuple(spans))


def _keys(events: Sequence[LabelledEvent]) -> list[list[object]]:
    """As in the paper, an argument is right if its span, role and event type are."""
    arguments = [(span, event.type, role, event.trigger) for event in events for role, span in event.arguments]
    triggers = [(event.trigger, event.type) for event in events]
    parts = (triggers, 1), (triggers, 2), (arguments, 2), (arguments, 3), (arguments, 4)
    return [[key[:size] for key in keys] for keys, size in parts]
