"""The JSON that the routes take and give."""

from typing import Literal

from pydantic import BaseModel, Field

from eventgraph.analysis.stored_events import StoredEvent
from eventgraph.events import Status


class Problem(BaseModel):
    detail: str


class Page[T](BaseModel):
    total: int
    offset: int
    limit: int
    next_offset: int | None = Field(description="Null on the last page.")
    items: list[T]


class EventRow(BaseModel):
    """The columns of `eventgraph events`."""

    event: str
    type: str
    schema_: str = Field(alias="schema")
    trigger: str
    status: Status
    confidence: float
    begin: str | None
    end: str | None
    dated_by: Literal["text", "publication"] | None
    place: str | None
    arguments: dict[str, str]
    entities: list[str]
    reported_by: str | None
    sentence: str
    date: str | None
    title: str | None
    id: str | None
    url: str | None
    document: str
    occurrence: str


class Named(BaseModel):
    iri: str
    name: str


class Filler(BaseModel):
    role: str
    text: str
    start: int
    entities: list[Named]


class Event(EventRow):
    """Offsets are code points into the document's text."""

    start: int
    sentence_start: int
    fillers: list[Filler]

    @classmethod
    def of(cls, event: StoredEvent) -> Event:
        fillers = [
            Filler(
                role=each.role,
                text=each.text,
                start=each.start,
                entities=[Named(iri=entity.iri, name=entity.name) for entity in each.entities],
            )
            for each in event.arguments
        ]
        return cls(**event.to_dict(), start=event.trigger.start, sentence_start=event.sentence.start, fillers=fillers)


class Events(Page[Event]):
    left_out: dict[str, int] = Field(description="How many pass the other filters and have another status.")


class Ranked(EventRow):
    score: float
    sources: int
    reports: int


class Source(BaseModel):
    iri: str
    date: str | None
    title: str | None
    id: str | None
    url: str | None


class Document(Source):
    text: str | None = Field(description="Null for a document that came from an export.")
    events: list[Event]


class Companion(Named):
    occurrences: int


class Entity(Named):
    kind: str
    country_code: str | None
    aliases: list[str]
    companions: Page[Companion]


class TypeCount(BaseModel):
    name: str
    parents: list[str]
    events: int = Field(description="Of any status.")
    with_subtypes: int


class Role(BaseModel):
    name: str
    definition: str
    core_type: str


class EventType(TypeCount):
    definition: str
    roles: list[Role]
    triggers: list[str]
    subtypes: list[str]


class NamedQuery(BaseModel):
    name: str
    description: str
    sparql: str


class QueryRows(Page[dict[str, str | int | float | bool | None]]):
    columns: list[str]


class Passage(BaseModel):
    text: str
    start: int
    end: int
    document: Source


class Summary(BaseModel):
    text: str
    passages: list[Passage]


class Article(BaseModel):
    text: str = Field(examples=["Rebels killed twelve people on Monday."])
    date: str | None = Field(None, description="When it was published.", examples=["2024-03-05"])


class Span(BaseModel):
    text: str
    start: int
    end: int


class Name(BaseModel):
    name: str
    kind: str


class Quantity(BaseModel):
    value: int | float
    unit: str


class Argument(Span):
    role: str
    confidence: float
    entities: list[Name]
    quantity: Quantity | None


class Days(BaseModel):
    begin: str
    end: str


class Attribution(BaseModel):
    trigger: Span
    speaker: str | None


class ExtractedEvent(BaseModel):
    type: str
    trigger: Span
    confidence: float
    status: Status
    time: Days | None
    arguments: list[Argument]
    reported_by: Attribution | None = None


class Extraction(BaseModel):
    """As `eventgraph extract --format jsonl` prints it."""

    id: str | None
    date: str | None
    text: str
    events: list[ExtractedEvent]
