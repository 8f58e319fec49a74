"""Namespaces and the names of graphs. The project owns no domain, so its own are URNs."""

from rdflib import OWL, RDF, RDFS, XSD, Namespace, URIRef

EG = Namespace("urn:eventgraph:core#")
FRAME = Namespace("urn:eventgraph:frame#")
ROLE = Namespace("urn:eventgraph:role#")
FE = Namespace("urn:eventgraph:fe#")
ACE = Namespace("urn:eventgraph:ace#")
SEM = Namespace("http://semanticweb.cs.vu.nl/2009/11/sem/")
PROV = Namespace("http://www.w3.org/ns/prov#")
DCT = Namespace("http://purl.org/dc/terms/")

PREFIXES = {
    prefix: str(namespace)
    for prefix, namespace in {
        "eg": EG,
        "frame": FRAME,
        "role": ROLE,
        "fe": FE,
        "ace": ACE,
        "sem": SEM,
        "prov": PROV,
        "dct": DCT,
        "rdf": RDF,
        "rdfs": RDFS,
        "owl": OWL,
        "xsd": XSD,
    }.items()
}

ENTITY_CLASSES = {kind: kind.title() for kind in ("person", "organization", "place", "group")} | {"other": "Entity"}

ONTOLOGY_GRAPH = URIRef("urn:eventgraph:ontology")
ENTITY_GRAPH = URIRef("urn:eventgraph:entities")
OCCURRENCE_GRAPH = URIRef("urn:eventgraph:occurrences")
RANK_GRAPH = URIRef("urn:eventgraph:ranks")
DERIVED_GRAPHS = (ONTOLOGY_GRAPH, ENTITY_GRAPH, OCCURRENCE_GRAPH, RANK_GRAPH)
IMPORTS = Namespace("urn:eventgraph:import:")
_DOCUMENTS = "urn:eventgraph:document:"


def document_iri(key: str) -> URIRef:
    """The name of a document, and of the graph that holds its events."""
    return URIRef(_DOCUMENTS + key)


def document_key(iri: str) -> str | None:
    return iri.removeprefix(_DOCUMENTS) if iri.startswith(_DOCUMENTS) else None


def split_iri(iri: str) -> tuple[str, str] | None:
    """The prefix and the local name, if the IRI is in one of our namespaces."""
    cut = max(iri.rfind("#"), iri.rfind("/")) + 1
    prefix = _PREFIX_OF.get(iri[:cut])
    return (prefix, iri[cut:]) if prefix else None


_PREFIX_OF = {namespace: prefix for prefix, namespace in PREFIXES.items()}
