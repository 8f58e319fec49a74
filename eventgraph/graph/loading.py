"""A stored or imported document's triples as events: the reverse of `triples.py`."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import TYPE_CHECKING

from rdflib import RDF, RDFS

from eventgraph.events import Attribution, Entity, Event, Filler, Interval, Quantity, Span
from eventgraph.graph.vocabulary import DCT, EG, SEM, entity_at, role_name, split_type, status_of, type_name

if TYPE_CHECKING:
    from eventgraph.store.quads import Triple

# Plain strings, as making and hashing a term is slow.
_EG, _SEM, _DCT, _TYPE, _LABEL = map(str, (EG, SEM, DCT, RDF.type, RDFS.label))


class DocumentGraph:
    """One document's graph, in memory. A number or date that is missing or malformed raises ValueError."""

    def __init__(self, document: str, triples: Iterable[Triple]) -> None:
        self._document = str(document)
        self._nodes: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for subject, predicate, value in triples:
            self._nodes[str(subject)][str(predicate)].append(str(value))

    @property
    def title(self) -> str | None:
        return self._value(self._document, f"{_DCT}title") or None

    @property
    def date(self) -> datetime | None:
        issued = self._value(self._document, f"{_DCT}issued")
        return datetime.fromisoformat(issued) if issued else None

    def events(self, but_for_schema: str | None = None) -> list[Event]:
        """Return the events, in no set order."""
        found = []
        for node in list(self._nodes):
            full_type = type_name(self._value(node, _TYPE))
            if full_type is not None:
                schema, bare_type = split_type(full_type)
                if schema != but_for_schema:
                    found.append(self._event(node, schema, bare_type))
        return found

    def _event(self, node: str, schema: str, bare_type: str) -> Event:
        fillers = [
            self._filler(filler, role)
            for predicate, values in list(self._nodes[node].items())
            if (role := role_name(predicate))
            for filler in values
        ]
        begin = self._value(node, f"{_SEM}hasEarliestBeginTimeStamp")
        end = self._value(node, f"{_SEM}hasLatestEndTimeStamp")
        statement = self._value(node, f"{_EG}reportedBy")
        return Event(
            type=bare_type,
            trigger=self._span(node),
            lemma=self._value(node, f"{_EG}lemma"),
            confidence=self._confidence(node),
            status=status_of(self._value(node, f"{_EG}status")),
            time=interval_of(begin, end),
            arguments=tuple(sorted(fillers, key=lambda filler: (filler.start, filler.role))),
            sentence=self._span(self._value(node, f"{_EG}sentence")),
            reported_by=self._attribution(statement) if self._value(statement, _TYPE) else None,
            schema=schema,
        )

    def _filler(self, node: str, role: str) -> Filler:
        span = self._span(node)
        quantity = quantity_of(self._value(node, f"{_EG}quantity"), self._value(node, f"{_EG}unit"))
        return Filler(span.text, span.start, span.end, role, self._confidence(node), self._entities(node), quantity)

    def _entities(self, filler: str) -> tuple[Entity, ...]:
        entities = map(entity_at, self._nodes[filler][f"{_EG}entity"])
        return tuple(sorted(entities, key=lambda entity: entity.name))

    def _attribution(self, statement: str) -> Attribution:
        speaker = self._value(statement, f"{_EG}speaker")
        return Attribution.of(self._span(statement), self._filler(speaker, "") if speaker else None)

    def _span(self, node: str) -> Span:
        return Span.at(int(self._value(node, f"{_EG}start")), self._value(node, _LABEL))

    def _confidence(self, node: str) -> float:
        return float(self._value(node, f"{_EG}confidence") or 0)

    def _value(self, node: str, predicate: str) -> str:
        """Return the node's least value, or "" if it has none."""
        return min(self._nodes[node].get(predicate) or [""])


def interval_of(begin: str | None, end: str | None) -> Interval | None:
    """Return the days between two stored time stamps."""
    if not (begin and end):
        return None
    return Interval(datetime.fromisoformat(begin).date(), datetime.fromisoformat(end).date())


def quantity_of(number: str | None, unit: str | None) -> Quantity | None:
    """Return a stored quantity, which is an int if it is whole."""
    if not number:
        return None
    return Quantity(int(number) if number.isdecimal() else float(number), unit or "")
