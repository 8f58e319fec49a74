"""JSON-LD, a named graph at a time."""

import json
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from rdflib import RDF, BNode, Literal
from rdflib.term import Node

from eventgraph.formats.turtle import Statements, prefixed_name
from eventgraph.graph.vocabulary import PREFIXES

_TYPE = RDF.type


def json_ld(quads: Statements) -> Iterator[str]:
    yield f'{{"@context": {json.dumps(PREFIXES)},\n"@graph": ['
    for number, (graph, triples) in enumerate(groupby(quads, itemgetter(3))):
        yield f'{"," * bool(number)}\n{{"@id": {json.dumps(_name(graph))}, "@graph": ['
        for position, (subject, about) in enumerate(groupby(triples, itemgetter(0))):
            yield f"{',' * bool(position)}\n{json.dumps(_node(subject, about), ensure_ascii=False)}"
        yield "\n]}"
    yield "\n]}\n"


def _node(subject: Node, triples: Statements) -> dict[str, object]:
    values: dict[str, list[object]] = {}
    for _, predicate, value, *_ in triples:
        if predicate == _TYPE and not isinstance(value, Literal):
            values.setdefault("@type", []).append(_name(value))
        else:
            values.setdefault(_name(predicate), []).append(_value(value))
    return {"@id": _name(subject)} | {key: found if len(found) > 1 else found[0] for key, found in values.items()}


def _value(term: Node) -> object:
    if not isinstance(term, Literal):
        return {"@id": _name(term)}
    if term.language:
        return {"@value": term, "@language": term.language}
    return {"@value": term, "@type": _name(term.datatype)} if term.datatype else term


def _name(iri: Node) -> str:
    return f"_:{iri}" if isinstance(iri, BNode) else prefixed_name(str(iri)) or str(iri)
