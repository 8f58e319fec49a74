"""One document to its events."""

from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from eventgraph.documents.document import Document
from eventgraph.events import Argument, Entity, Event, Explanation, Extraction, Interval, Span, Status
from eventgraph.extraction.explanation import explain
from eventgraph.extraction.extractor import EventMention, Extractor, RoleFiller
from eventgraph.language.analyser import Analyser
from eventgraph.language.passages import passages
from eventgraph.language.sentence import Sentence
from eventgraph.language.stanza_analyser import StanzaAnalyser
from eventgraph.linking.entities import filler_entities, full_names, named_entities
from eventgraph.linking.quantities import filler_quantity
from eventgraph.linking.status import event_status, looks_ahead
from eventgraph.linking.times import resolve_time
from eventgraph.model_folder import ModelFolder
from eventgraph.schema.lexicon import unit_lemma
from eventgraph.version import VERSION

_TIME = "Time"
_DECIMALS = 2


class Reader(NamedTuple):
    """What a pipeline is built from: small enough to send to a worker, and to cache by."""

    model: Path
    version: str  # of the model's files, so that a retrained folder is not taken for the old one
    analyser: str = "builtin"
    stanza_dir: Path | None = None
    stanza_version: str = ""  # of that folder's files

    def __str__(self) -> str:
        """What a store notes beside each document."""
        return f"eventgraph {VERSION}, model {self.version}, analyser {self.analyser} {self.stanza_version}".strip()

    def load_analyser(self) -> Analyser:
        model = ModelFolder(self.model)
        return StanzaAnalyser(model, self.stanza_dir) if self.analyser == "stanza" else Analyser(model)


class Pipeline:
    def __init__(self, reader: Reader) -> None:
        self._analyser, self._extractor = reader.load_analyser(), Extractor.load(ModelFolder(reader.model))

    def extract(self, document: Document, explaining: bool = False) -> Extraction:
        events: list[Event] = []
        entities: list[Entity] = []
        timeouts = 0
        for passage in passages(self._analyser.analyse(document.text)):
            decided = self._extractor.extract(passage)
            timeouts += decided.timeouts
            for sentence, mentions in zip(passage, decided.sentences, strict=True):
                entities += named_entities(sentence)
                for mention in mentions:
                    explanation = explain(self._extractor, sentence, mention) if explaining else None
                    events.append(_event(document, sentence, mention, explanation))
        names = full_names(entities)
        return Extraction(document, tuple(_with_full_names(event, names) for event in events), timeouts)


def _event(document: Document, sentence: Sentence, mention: EventMention, explanation: Explanation | None) -> Event:
    text, trigger = document.text, mention.option.trigger
    has_fillers = any(filler.option.start != trigger.start for filler in mention.fillers)
    status = event_status(sentence, trigger.start, trigger.end, has_fillers)
    return Event(
        type=mention.option.type,
        trigger=_span(text, sentence, trigger.start, trigger.end),
        lemma=unit_lemma(mention.option.unit),
        confidence=round(mention.confidence, _DECIMALS),
        status=status,
        time=_time(sentence, mention, status, document.date.date() if document.date else None),
        arguments=tuple(_argument(text, sentence, filler) for filler in mention.fillers),
        sentence=_span(text, sentence, 0, len(sentence.tokens)),
        explanation=explanation,
    )


def _argument(text: str, sentence: Sentence, filler: RoleFiller) -> Argument:
    role, start, end, *_ = filler.option
    return Argument(
        **vars(_span(text, sentence, start, end)),
        role=role,
        confidence=round(filler.confidence, _DECIMALS),
        entities=filler_entities(sentence, start, end),
        quantity=None if role == _TIME else filler_quantity(sentence, start, end),
    )


def _time(sentence: Sentence, mention: EventMention, status: Status, today: date | None) -> Interval | None:
    trigger = mention.option.trigger
    for role, start, end, *_ in (filler.option for filler in mention.fillers):
        if role == _TIME:
            is_ahead = status is Status.FUTURE or looks_ahead(sentence, sentence.head_of(trigger.start, trigger.end))
            return resolve_time(sentence.words[start:end], today, is_ahead)
    return None


def _span(text: str, sentence: Sentence, first_word: int, end_word: int) -> Span:
    start, end = sentence.characters(first_word, end_word)
    return Span(text[start:end], start, end)


def _with_full_names(event: Event, names: dict[Entity, Entity]) -> Event:
    if all(names.keys().isdisjoint(argument.entities) for argument in event.arguments):
        return event
    arguments = (
        replace(argument, entities=tuple(dict.fromkeys(names.get(entity, entity) for entity in argument.entities)))
        for argument in event.arguments
    )
    return replace(event, arguments=tuple(arguments))
