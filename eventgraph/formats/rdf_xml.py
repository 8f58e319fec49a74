"""RDF/XML for Protégé: the ontology, with the events as its individuals."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from xml.sax.saxutils import escape, quoteattr

from rdflib import Literal
from rdflib.term import Node

from eventgraph.formats.cells import xml_safe
from eventgraph.formats.turtle import Statements, prefixed_name
from eventgraph.graph.vocabulary import PREFIXES

_KEPT_LINE_ENDS = {"\r": "&#13;"}  # a parser would read a bare one as a line feed


def rdf_xml(triples: Statements) -> Iterator[str]:
    """Every predicate is in one of our namespaces, as XML needs a prefix for it."""
    namespaces = "".join(f'\n  xmlns:{prefix}="{namespace}"' for prefix, namespace in PREFIXES.items())
    yield f'<?xml version="1.0" encoding="utf-8"?>\n<rdf:RDF{namespaces}>\n'
    for subject, about in groupby(triples, itemgetter(0)):
        properties = "".join(_property(triple[1], triple[2]) for triple in about)
        yield f"<rdf:Description rdf:about={quoteattr(str(subject))}>\n{properties}</rdf:Description>\n"
    yield "</rdf:RDF>\n"


def _property(predicate: Node, value: Node) -> str:
    tag = prefixed_name(str(predicate))
    if not isinstance(value, Literal):
        return f"  <{tag} rdf:resource={quoteattr(str(value))}/>\n"
    kind = (
        f' xml:lang="{value.language}"'
        if value.language
        else f' rdf:datatype="{value.datatype}"' * bool(value.datatype)
    )
    return f"  <{tag}{kind}>{escape(xml_safe(str(value)), _KEPT_LINE_ENDS)}</{tag}>\n"
