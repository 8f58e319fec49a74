"""What extraction returns. Offsets are code points into the document's text, end exclusive."""

from dataclasses import asdict, dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any

from eventgraph.documents.document import Document

FRAMENET = "frame"  # the name of the built-in schema, beside those that users train
_SPEAKER_ROLES = ("Speaker", "Communicator", "Informer", "Complainer", "Arguer", "Author", "Medium")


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


@dataclass(frozen=True)
class Entity:
    name: str
    kind: str  # person, organization, place, group or other
    country_code: str | None = None  # of ISO 3166-1, in two letters
    aliases: tuple[str, ...] = field(default=(), compare=False)  # what this document calls it instead
    is_confirmed: bool = False  # by a user's correction, so it is the same in every document, however short its name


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
class Argument(Span):
    role: str
    confidence: float
    entities: tuple[Entity, ...] = ()
    quantity: Quantity | None = None


@dataclass(frozen=True)
class Attribution:
    trigger: Span  # of the statement
    speaker: str | None  # a name, or else the words that the text has

    def __str__(self) -> str:
        return f"{self.speaker or 'someone'} ({self.trigger.text})"


@dataclass(frozen=True)
class Explanation:
    """Each table has its weightiest entry first."""

    types: dict[str, float]  # the local model's probability for each type that the trigger could have, and for None
    features: dict[str, float]  # those that add most to the chosen type's log-odds, or take most away
    roles: dict[str, float]  # the local model's probability for each "Role: words" that it proposed
    formulas: dict[str, float]  # the groundings that hold of the event, with their weights
    excluded: dict[str, str]  # each filler that the local model would keep, with the constraints that removed it


@dataclass(frozen=True)
class Event:
    """One report, in one sentence, of something that happens."""

    type: str
    trigger: Span
    lemma: str
    confidence: float
    status: Status
    time: Interval | None
    arguments: tuple[Argument, ...]
    sentence: Span
    explanation: Explanation | None = None  # only on request
    reported_by: Attribution | None = None  # None if the article says it in its own voice

    @property
    def speaker(self) -> Argument | None:
        """Who says it, if the event is a statement."""
        return next((each for role in _SPEAKER_ROLES for each in self.arguments if each.role == role), None)


@dataclass(frozen=True)
class Extraction:
    """A document with its events, in the order of their triggers."""

    document: Document
    events: tuple[Event, ...]
    solver_timeouts: int = 0  # each kept the best answer found by then
    schema: str = FRAMENET  # that the events' types and roles belong to

    def to_dict(self) -> dict[str, Any]:
        """The record that `extract --format jsonl` prints."""
        document = self.document
        head: dict[str, object] = {
            "id": document.id,
            "date": document.iso_date,
            "title": document.title,
            "url": document.url,
        }
        head |= {"metadata": dict(document.metadata) or None}
        known = {key: value for key, value in head.items() if value is not None or key in ("id", "date")}
        return known | {"text": document.text, "events": [_event_dict(event) for event in self.events]}


def _event_dict(event: Event) -> dict[str, Any]:
    return {
        "type": event.type,
        "trigger": dict(vars(event.trigger)),
        "confidence": event.confidence,
        "status": event.status.value,
        "time": event.time and {"begin": event.time.begin.isoformat(), "end": event.time.end.isoformat()},
        "arguments": [
            {"role": argument.role}
            | vars(argument)
            | {
                "entities": [{"name": entity.name, "kind": entity.kind} for entity in argument.entities],
                "quantity": argument.quantity and dict(vars(argument.quantity)),
            }
            for argument in event.arguments
        ],
    } | {name: asdict(extra) for name in ("reported_by", "explanation") if (extra := getattr(event, name))}
