"""RDF/XML for Protégé: the ontology, with the events as its individuals."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from xml.sax.saxutils import escape, quoteattr

from rdflib import BNode, Literal
from rdflib.term import Node

from eventgraph.errors import ExportError
from eventgraph.formats.cells import xml_safe
from eventgraph.formats.turtle import Statements, prefixed_name
from eventgraph.graph.vocabulary import PREFIXES

_LAST_NAME = re.compile(r"[^\W\d][\w.-]*$")
_KEPT_LINE_ENDS = {"\r": "&#13;"}  # a parser would read a bare one as a line feed


def rdf_xml(triples: Statements) -> Iterator[str]:
    namespaces = "".join(f'\n  xmlns:{prefix}="{namespace}"' for prefix, namespace in PREFIXES.items())
    yield f'<?xml version="1.0" encoding="utf-8"?>\n<rdf:RDF{namespaces}>\n'
    for subject, about in groupby(triples, itemgetter(0)):
        properties = "".join(_property(triple[1], triple[2]) for triple in about)
        yield f"<rdf:Description {_reference('about', subject)}>\n{properties}</rdf:Description>\n"
    yield "</rdf:RDF>\n"


def xml_text(text: str) -> str:
    return escape(xml_safe(text), _KEPT_LINE_ENDS)


def _reference(attribute: str, node: Node) -> str:
    return f"rdf:{'nodeID' if isinstance(node, BNode) else attribute}={quoteattr(str(node))}"


def _property(predicate: Node, value: Node) -> str:
    tag, namespace = prefixed_name(str(predicate)), ""
    if tag is None:
        if not (name := _LAST_NAME.search(str(predicate))):
            raise ExportError(f"RDF/XML cannot write the property <{predicate}>, which ends in no name. Use .ttl.")
        tag, namespace = f"ns:{name[0]}", f" xmlns:ns={quoteattr(str(predicate)[: name.start()])}"
    if not isinstance(value, Literal):
        return f"  <{tag}{namespace} {_reference('resource', value)}/>\n"
    kind = f' xml:lang="{value.language}"' if value.language else ""
    kind += f" rdf:datatype={quoteattr(value.datatype)}" if value.datatype else ""
    return f"  <{tag}{namespace}{kind}>{xml_text(str(value))}</{tag}>\n"
