"""SPARQL's JSON and XML formats for results. rdflib's own writers hold the whole result in memory."""

import json
from collections.abc import Iterator
from xml.sax.saxutils import quoteattr

from rdflib import BNode, Literal
from rdflib.term import Node

from eventgraph.formats.rdf_xml import xml_text
from eventgraph.store.sparql.answers import Answer

_encode = json.JSONEncoder(ensure_ascii=False).encode


def json_document(answer: Answer) -> Iterator[str]:
    if answer.type == "ASK":
        yield _encode({"head": {}, "boolean": all(answer)}) + "\n"
        return
    names = list(map(str, answer.vars))
    yield f'{{"head": {{"vars": {_encode(names)}}}, "results": {{"bindings": ['
    for number, row in enumerate(answer):
        bound = {name: _described(term) for name, term in zip(names, row, strict=True) if term is not None}
        yield f"{',' * bool(number)}\n{_encode(bound)}"
    yield "\n]}}\n"


def xml_document(answer: Answer) -> Iterator[str]:
    names = [quoteattr(name) for name in answer.vars]
    head = "".join(f"<variable name={name}/>" for name in names)
    yield '<?xml version="1.0" encoding="utf-8"?>\n<sparql xmlns="http://www.w3.org/2005/sparql-results#">\n'
    yield f"<head>{head}</head>\n"
    if answer.type == "ASK":
        yield f"<boolean>{str(all(answer)).lower()}</boolean>\n</sparql>\n"
        return
    yield "<results>\n"
    for row in answer:
        cells = ((name, term) for name, term in zip(names, row, strict=True) if term is not None)
        bindings = "".join(f"<binding name={name}>{_element(term)}</binding>" for name, term in cells)
        yield f"<result>{bindings}</result>\n"
    yield "</results>\n</sparql>\n"


def _described(term: Node) -> dict[str, str]:
    if not isinstance(term, Literal):
        return {"type": "bnode" if isinstance(term, BNode) else "uri", "value": str(term)}
    details = (
        {"xml:lang": term.language} if term.language else {"datatype": str(term.datatype)} if term.datatype else {}
    )
    return {"type": "literal", "value": str(term), **details}


def _element(term: Node) -> str:
    details = _described(term)
    tag, text = details.pop("type"), details.pop("value")
    return f"<{tag}{''.join(f' {name}={quoteattr(value)}' for name, value in details.items())}>{xml_text(text)}</{tag}>"
