"""The ontology's file as triples for the store."""

import io
from functools import cache

from owlready2 import rdfxml_2_ntriples
from rdflib import XSD, Literal, URIRef
from rdflib.term import Node


def ontology_triples(xml: bytes) -> list[tuple[Node, Node, Node]]:
    """Read with owlready2's parser, which is many times quicker than rdflib's. The file has no blank nodes."""
    triples: list[tuple[Node, Node, Node]] = []
    iri = cache(URIRef)

    @cache
    def literal(value: str, datatype: str) -> Literal:
        return Literal(value, datatype=None if datatype in ("", str(XSD.string)) else datatype)

    with io.BytesIO(xml) as file:
        rdfxml_2_ntriples.parse(
            file,
            on_prepare_obj=lambda s, p, o: triples.append((iri(s), iri(p), iri(o))),
            on_prepare_data=lambda s, p, value, datatype: triples.append((iri(s), iri(p), literal(value, datatype))),
        )
    return triples
