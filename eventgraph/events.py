"""An event and its parts, from extraction to a query's answer.

Offsets are code points into the document's text, end exclusive.
"""

from dataclasses import asdict, dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any

from eventgraph.documents.document import Document

FRAMENET = "frame"  # the name of the built-in schema, beside those that users train


class Status(StrEnum):
    ASSERTED = "asserted"
    NEGATED = "negated"
    POSSIBLE = "possible"
    FUTURE = "future"
    GENERIC = "generic"


TOLD = tuple(status for status in Status if status is not Status.GENERIC)  # a denial or a plan is news too


@dataclass(frozen=True)
class Span:
    text: str
    start: int
    end: int

    @staticmethod
    def at(start: int, text: str) -> Span:
        return Span(text, start, start + len(text))


@dataclass(frozen=True)
class Entity:
    name: str
    kind: str  # person, organization, place, group or other
    country_code: str | None = None  # of ISO 3166-1, in two letters
    aliases: tuple[str, ...] = field(default=(), compare=False)  # what this document calls it instead
    is_confirmed: bool = False  # by a user's correction, so it is the same in every document, however short its name
    iri: str = field(default="", compare=False)  # once it is in a store


@dataclass(frozen=True)
class Quantity:
    value: int | float
    unit: str


@dataclass(frozen=True)
class Interval:
    """Calendar days, both included."""

    begin: date
    end: date


@dataclass(frozen=True)
class Filler(Span):
    """The words that fill one role of an event."""

    role: str
    confidence: float
    entities: tuple[Entity, ...] = ()
    quantity: Quantity | None = None

    @property
    def names(self) -> list[str]:
        return [entity.name for entity in self.entities]


@dataclass(frozen=True)
class Attribution:
    """Who says that an event happened."""

    trigger: Span  # of the statement
    speaker: str | None  # a name, or else the words that the text has
    speaker_words: Span | None = None

    @classmethod
    def of(cls, trigger: Span, speaker: Filler | None) -> Attribution:
        if speaker is None:
            return cls(trigger, None)
        return cls(trigger, " and ".join(speaker.names) or speaker.text, Span.at(speaker.start, speaker.text))

    def __str__(self) -> str:
        return f"{self.speaker or 'someone'} ({self.trigger.text})"


@dataclass(frozen=True)
class Explanation:
    """Why an event was extracted. Each table has its weightiest entry first."""

    types: dict[str, float]  # the local model's probability for each type that the trigger could have, and for None
    features: dict[str, float]  # those that add most to the chosen type's log-odds, or take most away
    roles: dict[str, float]  # the local model's probability for each "Role: words" that it proposed
    formulas: dict[str, float]  # the groundings that hold of the event, with their weights
    excluded: dict[str, str]  # each filler that the local model would keep, with the constraints that removed it


@dataclass(frozen=True)
class Event:
    """One report, in one sentence, of something that happens."""

    type: str  # without its schema's prefix
    trigger: Span
    lemma: str
    confidence: float
    status: Status
    time: Interval | None
    arguments: tuple[Filler, ...]
    sentence: Span
    explanation: Explanation | None = None  # only on request
    reported_by: Attribution | None = None  # None if the article says it in its own voice
    schema: str = FRAMENET  # that its type and roles belong to

    @property
    def full_type(self) -> str:
        """The type, with a prefix if its schema is a user's: "Attack", but "cyber:Data_breach"."""
        return self.type if self.schema == FRAMENET else f"{self.schema}:{self.type}"


@dataclass(frozen=True)
class Extraction:
    """A document with its events, in the order of their triggers."""

    document: Document
    events: tuple[Event, ...]
    solver_timeouts: int = 0  # each kept the best answer found by then
    schema: str = FRAMENET  # that the events' types and roles belong to

    def to_dict(self) -> dict[str, Any]:
        """Return the record that `extract --format jsonl` prints."""
        document = self.document
        record: dict[str, Any] = {"id": document.id, "date": document.iso_date}
        optional = {"title": document.title, "url": document.url, "metadata": dict(document.metadata) or None}
        record |= {key: value for key, value in optional.items() if value is not None}
        return record | {"text": document.text, "events": [_event_dict(event) for event in self.events]}


def _event_dict(event: Event) -> dict[str, Any]:
    record = {
        "type": event.type,
        "trigger": dict(vars(event.trigger)),
        "confidence": event.confidence,
        "status": event.status.value,
        "time": event.time and {"begin": event.time.begin.isoformat(), "end": event.time.end.isoformat()},
        "arguments": [_filler_dict(filler) for filler in event.arguments],
    }
    if event.reported_by:
        record["reported_by"] = {"trigger": asdict(event.reported_by.trigger), "speaker": event.reported_by.speaker}
    if event.explanation:
        record["explanation"] = asdict(event.explanation)
    return record


def _filler_dict(filler: Filler) -> dict[str, Any]:
    return {
        "role": filler.role,
        "text": filler.text,
        "start": filler.start,
        "end": filler.end,
        "confidence": filler.confidence,
        "entities": [{"name": entity.name, "kind": entity.kind} for entity in filler.entities],
        "quantity": filler.quantity and asdict(filler.quantity),
    }
