"""From the words that the extractor marks in one document to events with a status, a time, entities and a source."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from eventgraph.documents.document import Document
from eventgraph.events import Argument, Event, Explanation, Interval, Span, Status
from eventgraph.language.sentence import Sentence
from eventgraph.linking.attribution import REPORTING, Range, attributed, hearsay, said_clauses
from eventgraph.linking.days import Tense
from eventgraph.linking.entities.coreference import Coreference, filler_names
from eventgraph.linking.quantities import filler_quantity
from eventgraph.linking.status import event_status, tense_of
from eventgraph.linking.times import filler_time

TIME = "Time"
_DECIMALS = 2
_ACCORDING_TO = "according to"


class Filler(NamedTuple):
    role: str
    start: int  # in words
    end: int
    confidence: float


class Found(NamedTuple):
    type: str
    trigger: Range  # in words
    lemma: str
    confidence: float
    fillers: Sequence[Filler]
    explanation: Explanation | None = None


class Interpreter:
    def __init__(self, document: Document, has_statements: bool = True) -> None:
        """`has_statements` says whether the schema has FrameNet's Statement."""
        self._has_statements = has_statements
        self._text, self._today = document.text, document.date and document.date.date()
        self._coreference = Coreference()
        self._events: list[Event] = []
        self._names: dict[tuple[int, int], list[str]] = {}  # of each filler, by its characters
        self._clauses: dict[Span, list[Range]] = {}

    def read(self, sentence: Sentence, found: Sequence[Found]) -> None:
        """Every sentence, in order, with events or without."""
        referents = self._coreference.read(sentence)
        added = _hearsay(sentence, found) if self._has_statements else ()
        for each in sorted([*found, *added], key=lambda each: each.trigger):
            event = self._event(sentence, each, referents)
            self._events.append(event)
            if each.type in REPORTING:
                self._clauses[event.trigger] = said_clauses(sentence, sentence.head_of(*each.trigger))

    def events(self) -> tuple[Event, ...]:
        entity = cache(self._coreference.book.entity)

        def named(argument: Argument) -> Argument:
            names = self._names[argument.start, argument.end] or self._coreference.book.names_that_are(argument.text)
            return replace(argument, entities=tuple(dict.fromkeys(map(entity, names)))) if names else argument

        events = [replace(event, arguments=tuple(map(named, event.arguments))) for event in self._events]
        return tuple(attributed(self._text, events, self._clauses))

    def _event(self, sentence: Sentence, found: Found, referents: Mapping[int, str]) -> Event:
        has_fillers = any(filler.start != found.trigger[0] for filler in found.fillers)
        is_hearsay = found.lemma == _ACCORDING_TO
        status = Status.ASSERTED if is_hearsay else event_status(sentence, *found.trigger, has_fillers)
        time = self._time(sentence, found, status)
        if status is Status.ASSERTED and time and self._today and time.begin > self._today:
            status = Status.FUTURE
        return Event(
            type=found.type,
            trigger=self._span(sentence, *found.trigger),
            lemma=found.lemma,
            confidence=round(found.confidence, _DECIMALS),
            status=status,
            time=time,
            arguments=tuple(self._argument(sentence, filler, referents) for filler in found.fillers),
            sentence=self._span(sentence, 0, len(sentence.tokens)),
            explanation=found.explanation,
        )

    def _argument(self, sentence: Sentence, filler: Filler, referents: Mapping[int, str]) -> Argument:
        span = self._span(sentence, filler.start, filler.end)
        self._names[span.start, span.end] = filler_names(sentence, referents, filler.start, filler.end)
        quantity = None if filler.role == TIME else filler_quantity(sentence, filler.start, filler.end)
        return Argument(
            **vars(span), role=filler.role, confidence=round(filler.confidence, _DECIMALS), quantity=quantity
        )

    def _time(self, sentence: Sentence, found: Found, status: Status) -> Interval | None:
        for filler in (filler for filler in found.fillers if filler.role == TIME):
            tense = Tense.FUTURE if status is Status.FUTURE else tense_of(sentence, sentence.head_of(*found.trigger))
            if time := filler_time(sentence, filler.start, filler.end, self._today, tense):
                return time
        return None

    def _span(self, sentence: Sentence, first_word: int, end_word: int) -> Span:
        start, end = sentence.characters(first_word, end_word)
        return Span(self._text[start:end], start, end)


def _hearsay(sentence: Sentence, found: Sequence[Found]) -> Iterator[Found]:
    """A Statement for "according to", where it reports an event. It takes that event's confidence."""
    for trigger, source, clause in hearsay(sentence):
        reported = [each.confidence for each in found if clause[0] <= each.trigger[0] < clause[1]]
        if reported and all(each.trigger[0] != trigger[0] for each in found):
            fillers = [Filler("Speaker", *source, max(reported)), Filler("Message", *clause, max(reported))]
            yield Found("Statement", trigger, _ACCORDING_TO, max(reported), fillers)
