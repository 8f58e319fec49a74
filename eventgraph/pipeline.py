"""One document to its events."""

from dataclasses import replace
from datetime import date

from eventgraph.documents.document import Document
from eventgraph.events import Argument, Entity, Event, Interval, Span, Status
from eventgraph.extraction.extractor import EventMention, Extractor, RoleFiller
from eventgraph.language.analyser import Analyser
from eventgraph.language.sentence import Sentence
from eventgraph.linking.entities import filler_entities, full_names, named_entities
from eventgraph.linking.quantities import filler_quantity
from eventgraph.linking.status import event_status, looks_ahead
from eventgraph.linking.times import resolve_time
from eventgraph.model_folder import ModelFolder
from eventgraph.schema.lexicon import unit_lemma

_TIME = "Time"
_DECIMALS = 2


class Pipeline:
    def __init__(self, model: ModelFolder) -> None:
        self._analyser, self._extractor = Analyser(model), Extractor.load(model)

    def events(self, document: Document) -> tuple[Event, ...]:
        today = document.date.date() if document.date else None
        events: list[Event] = []
        entities: list[Entity] = []
        for sentence in self._analyser.analyse(document.text):
            events += [_event(document.text, sentence, mention, today) for mention in self._extractor.extract(sentence)]
            entities += named_entities(sentence)
        names = full_names(entities)
        return tuple(_with_full_names(event, names) for event in events)


def _event(text: str, sentence: Sentence, mention: EventMention, today: date | None) -> Event:
    status = event_status(sentence, mention.start, mention.end)
    return Event(
        type=mention.type,
        trigger=_span(text, sentence, mention.start, mention.end),
        lemma=unit_lemma(mention.unit),
        confidence=round(mention.confidence, _DECIMALS),
        status=status,
        time=_time(sentence, mention, status, today),
        arguments=tuple(_argument(text, sentence, filler) for filler in mention.fillers),
        sentence=_span(text, sentence, 0, len(sentence.tokens)),
    )


def _argument(text: str, sentence: Sentence, filler: RoleFiller) -> Argument:
    return Argument(
        **vars(_span(text, sentence, filler.start, filler.end)),
        role=filler.role,
        confidence=round(filler.confidence, _DECIMALS),
        entities=filler_entities(sentence, filler.start, filler.end),
        quantity=None if filler.role == _TIME else filler_quantity(sentence, filler.start, filler.end),
    )


def _time(sentence: Sentence, mention: EventMention, status: Status, today: date | None) -> Interval | None:
    for filler in mention.fillers:
        if filler.role == _TIME:
            is_ahead = status is Status.FUTURE or looks_ahead(sentence, sentence.head_of(mention.start, mention.end))
            return resolve_time(sentence.words[filler.start : filler.end], today, is_ahead)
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
