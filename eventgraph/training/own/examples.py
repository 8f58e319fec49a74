"""Labelled texts, analysed as `extract` would, with their labels in words."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from eventgraph.extraction.semafor.training.sentences import LabelledSentence, WordEvent, WordFiller
from eventgraph.language.analyser import Analyser
from eventgraph.language.sentence import Name, Sentence
from eventgraph.training.corpora.examples import Span
from eventgraph.training.encoder.targets import word_span
from eventgraph.training.own.records import Labelled

_MAX_THREADS = 4


def analysed(records: Sequence[Labelled], analyser: Analyser) -> list[list[LabelledSentence]]:
    """Return the sentences of each record. The encoder lets go of Python's lock, so threads share the work."""

    def sentences_of(number: int) -> list[LabelledSentence]:
        return [_labelled(each, records[number], number) for each in analyser.analyse(records[number].text)]

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS) if type(analyser) is Analyser else 1)
    try:
        return list(pool.map(sentences_of, range(len(records))))
    finally:
        pool.shutdown(cancel_futures=True)


def _labelled(sentence: Sentence, record: Labelled, number: int) -> LabelledSentence:
    first, last = sentence.characters(0, len(sentence.tokens))

    def words(span: Span) -> Span | None:
        return word_span(sentence.tokens, span) if span[0] < last and first < span[1] else None

    events = []
    for event in record.events:
        if trigger := words(event.trigger):
            fillers = [WordFiller(role, *at) for role, span in event.arguments if (at := words(span))]
            events.append(WordEvent(event.type, *trigger, fillers))
    if record.mentions is not None:
        given = [Name(*at, kind) for kind, span in record.mentions if (at := words(span))]
        sentence = replace(sentence, gold_mentions=_outermost(given))
    return LabelledSentence(sentence, events, number)


def _outermost(mentions: list[Name]) -> list[Name]:
    """Leave out each mention that is inside another of its type, as the paper does."""
    return [
        inner
        for inner in dict.fromkeys(mentions)
        if not any(
            outer != inner and outer.kind == inner.kind and outer.start <= inner.start and inner.end <= outer.end
            for outer in mentions
        )
    ]
