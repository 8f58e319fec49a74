"""The store's events as a table, one a row."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import itemgetter

from rdflib import RDF, RDFS
from rdflib.term import Node

from eventgraph.events import SPEAKER_ROLES
from eventgraph.formats.turtle import Statements
from eventgraph.graph.vocabulary import DCT, DERIVED_GRAPHS, EG, FRAME, PROV, ROLE, SEM

COLUMNS = (
    *("event", "type", "trigger", "status", "confidence", "begin", "end", "place", "arguments", "sentence"),
    *("date", "title", "id", "url", "document", "reported_by", "occurrence"),
)
_TYPE, _LABEL, _START = RDF.type, RDFS.label, EG.start
_DAY = slice(len("2024-03-05"))

_Nodes = defaultdict[Node | None, dict[Node, Node]]


def event_rows(quads: Statements, occurrences: Mapping[Node, Node]) -> Iterator[list[str]]:
    """A document's graph holds all else that its rows need, so only one is in memory at a time."""
    for graph, triples in groupby(quads, itemgetter(3)):
        if graph not in DERIVED_GRAPHS:
            nodes: _Nodes = defaultdict(dict)
            for subject, predicate, value, _ in triples:
                nodes[subject][predicate] = value
            events = [node for node, about in nodes.items() if _is_event(about)]
            for event in sorted(events, key=lambda node: _position(nodes[node])):
                row = _row(event, nodes[event].get(PROV.wasDerivedFrom, graph), nodes)
                yield [*row, str(occurrences.get(event, ""))]  # type: ignore[arg-type]


def _is_event(about: dict[Node, Node]) -> bool:
    return str(about.get(_TYPE)).startswith(FRAME)


def _position(about: dict[Node, Node]) -> tuple[str, str]:
    """Imported data may lack an offset, or have any text for one."""
    return str(about.get(PROV.wasDerivedFrom, "")), str(about.get(_START, "")).zfill(20)


def _row(event: Node | None, document: Node, nodes: _Nodes) -> list[str]:
    def text(node: Node | None, predicate: Node) -> str:
        return str(nodes[node].get(predicate, ""))

    fillers = {str(role).removeprefix(ROLE): node for role, node in nodes[event].items() if str(role).startswith(ROLE)}
    in_order = sorted(fillers, key=lambda role: _position(nodes[fillers[role]]))
    statement = nodes[event].get(EG.reportedBy)
    speaker = next((nodes[statement][ROLE[role]] for role in SPEAKER_ROLES if ROLE[role] in nodes[statement]), None)
    return [
        str(event),
        text(event, _TYPE).removeprefix(FRAME),
        text(event, _LABEL),
        text(event, EG.status).removeprefix(EG).lower(),
        text(event, EG.confidence),
        text(event, SEM.hasEarliestBeginTimeStamp)[_DAY],
        text(event, SEM.hasLatestEndTimeStamp)[_DAY],
        text(fillers.get("Place"), _LABEL),
        " | ".join(f"{role}: {text(fillers[role], _LABEL)}" for role in in_order),
        text(nodes[event].get(EG.sentence), _LABEL),
        text(document, DCT.issued)[_DAY],
        *(text(document, DCT[name]) for name in ("title", "identifier", "source")),
        str(document),
        "" if statement is None else f"{text(speaker, _LABEL) or 'someone'} ({text(statement, _LABEL)})",
    ]
