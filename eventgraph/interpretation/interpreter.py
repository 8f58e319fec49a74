"""From the extractor's decisions in one document to events with a status, a time, entities and a source."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from eventgraph.documents.document import Document
from eventgraph.events import FRAMENET, Event, Explanation, Filler, Interval, Span, Status
from eventgraph.extraction.extractor import EventDecision
from eventgraph.interpretation.attribution import Range, attributed, hearsay, said_clauses
from eventgraph.interpretation.days import Tense
from eventgraph.interpretation.entities.coreference import Coreference, filler_names, model_chooser
from eventgraph.interpretation.linking_model import LinkingModel
from eventgraph.interpretation.quantities import filler_quantity
from eventgraph.interpretation.status import event_status, tense_of
from eventgraph.interpretation.times import filler_time
from eventgraph.language.sentence import Sentence
from eventgraph.schema.lexicon import unit_lemma
from eventgraph.schema.roles import MESSAGE_ROLES, TIME

_DECIMALS = 2


class Interpreter:
    """Give `read` each of a document's sentences in order, with events or without, and then ask for `events`."""

    def __init__(self, document: Document, schema: str, linking: LinkingModel) -> None:
        self._schema = schema
        self._text = document.text
        self._today = document.date.date() if document.date else None
        self._coreference = Coreference(model_chooser(linking.pronouns))
        self._referents: Mapping[int, str] = {}  # the name that each word of the present sentence stands for
        self._events: list[Event] = []
        self._names: dict[Range, list[str]] = {}  # of each filler, by its characters
        self._clauses: dict[Span, list[Range]] = {}  # what is said, by the trigger of each statement

    def read(
        self, sentence: Sentence, decisions: Sequence[EventDecision], explanations: Sequence[Explanation | None]
    ) -> None:
        """Make an event of each decision, which has the explanation at the same index."""
        self._referents = self._coreference.read(sentence)
        events = [self._event(sentence, *pair) for pair in zip(decisions, explanations, strict=True)]
        if self._schema == FRAMENET:  # a user's schema has no Statement
            events += self._hearsay_events(sentence, decisions)
        self._events += sorted(events, key=lambda event: (event.trigger.start, event.trigger.end))

    def events(self) -> tuple[Event, ...]:
        """Return the document's events, with the entities and sources that only the whole text settles."""
        names = self._coreference.names
        entity = cache(names.entity)

        def with_entities(filler: Filler) -> Filler:
            found = self._names[filler.start, filler.end] or names.names_that_are(filler.text)
            return replace(filler, entities=tuple(dict.fromkeys(map(entity, found)))) if found else filler

        events = [replace(event, arguments=tuple(map(with_entities, event.arguments))) for event in self._events]
        return tuple(attributed(self._text, events, self._clauses))

    def _event(self, sentence: Sentence, decision: EventDecision, explanation: Explanation | None) -> Event:
        option = decision.option
        start, end = option.trigger.start, option.trigger.end
        has_fillers = any(filler.option.start != start for filler in decision.fillers)
        status = event_status(sentence, start, end, has_fillers)
        time = self._time(sentence, decision, status)
        if status is Status.ASSERTED and time and self._today and time.begin > self._today:
            status = Status.FUTURE
        fillers = [
            self._filler(sentence, each.option.role, (each.option.start, each.option.end), each.confidence)
            for each in decision.fillers
        ]
        return Event(
            type=option.type,
            trigger=self._trigger(sentence, option.type, (start, end)),
            lemma=unit_lemma(option.unit),
            confidence=round(decision.confidence, _DECIMALS),
            status=status,
            time=time,
            arguments=tuple(fillers),
            sentence=self._span(sentence, (0, len(sentence.tokens))),
            explanation=explanation,
            schema=self._schema,
        )

    def _hearsay_events(self, sentence: Sentence, decisions: Sequence[EventDecision]) -> Iterator[Event]:
        """Yield a Statement for each "according to" that reports an event. It takes that event's confidence."""
        confidences = [(each.option.trigger.start, each.confidence) for each in decisions]
        for trigger, source, clause in hearsay(sentence):
            reported = [confidence for word, confidence in confidences if clause[0] <= word < clause[1]]
            if not reported or any(word == trigger[0] for word, _ in confidences):
                continue
            confidence = max(reported)
            yield Event(
                type="Statement",
                trigger=self._trigger(sentence, "Statement", trigger),
                lemma="according to",
                confidence=round(confidence, _DECIMALS),
                status=Status.ASSERTED,
                time=None,
                arguments=(
                    self._filler(sentence, "Speaker", source, confidence),
                    self._filler(sentence, "Message", clause, confidence),
                ),
                sentence=self._span(sentence, (0, len(sentence.tokens))),
            )

    def _trigger(self, sentence: Sentence, event_type: str, words: Range) -> Span:
        """Return the trigger's span and, if it is a statement's, note what is said."""
        trigger = self._span(sentence, words)
        if event_type in MESSAGE_ROLES:
            self._clauses[trigger] = said_clauses(sentence, sentence.head_of(*words))
        return trigger

    def _filler(self, sentence: Sentence, role: str, words: Range, confidence: float) -> Filler:
        """Return a filler without its entities, and note the names in it."""
        span = self._span(sentence, words)
        self._names[span.start, span.end] = filler_names(sentence, self._referents, *words)
        quantity = None if role == TIME else filler_quantity(sentence, *words)
        return Filler(span.text, span.start, span.end, role, round(confidence, _DECIMALS), quantity=quantity)

    def _time(self, sentence: Sentence, decision: EventDecision, status: Status) -> Interval | None:
        trigger = decision.option.trigger
        for filler in (each.option for each in decision.fillers if each.option.role == TIME):
            head = sentence.head_of(trigger.start, trigger.end)
            tense = Tense.FUTURE if status is Status.FUTURE else tense_of(sentence, head)
            if time := filler_time(sentence, filler.start, filler.end, self._today, tense):
                return time
        return None

    def _span(self, sentence: Sentence, words: Range) -> Span:
        start, end = sentence.characters(*words)
        return Span(self._text[start:end], start, end)
