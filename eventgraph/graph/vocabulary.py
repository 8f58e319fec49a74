"""Namespaces and the names of graphs. The project owns no domain, so its own are URNs."""

import re
from functools import lru_cache

from rdflib import OWL, RDF, RDFS, XSD, Namespace, URIRef

from eventgraph.events import FRAMENET, Span

EG = Namespace("urn:eventgraph:core#")
FRAME = Namespace("urn:eventgraph:frame#")
ROLE = Namespace("urn:eventgraph:role#")
FE = Namespace("urn:eventgraph:fe#")
ACE = Namespace("urn:eventgraph:ace#")
META = Namespace("urn:eventgraph:meta#")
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
        "meta": META,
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
CORRECTION_GRAPH = URIRef("urn:eventgraph:corrections")  # only an export has it
_DERIVED_GRAPHS = (ONTOLOGY_GRAPH, ENTITY_GRAPH, OCCURRENCE_GRAPH, RANK_GRAPH, CORRECTION_GRAPH)
IMPORTS = Namespace("urn:eventgraph:import:")
SCHEMAS = "urn:eventgraph:schema:"
SCHEMA_NAME = re.compile(r"[a-z][a-z0-9-]{0,39}")
_DOCUMENTS = "urn:eventgraph:document:"
_OWN_TERM = re.compile(rf"{SCHEMAS}({SCHEMA_NAME.pattern})(?::type|:(role|fe))#(.*)")
_EVENT_PART = re.compile(rf"#event-(?:({SCHEMA_NAME.pattern})\.)?[0-9]")


def unchecked_iri(text: str) -> URIRef:
    """For what a user has typed, which may be no IRI at all. rdflib would log a warning."""
    return str.__new__(URIRef, text.strip().removeprefix("<").removesuffix(">"))


def document_iri(key: str) -> URIRef:
    """The name of a document, and of the graph that holds its events."""
    return URIRef(_DOCUMENTS + key)


def document_key(iri: str) -> str | None:
    return iri.removeprefix(_DOCUMENTS) if iri.startswith(_DOCUMENTS) else None


def event_iri(document: str, trigger: Span, schema: str) -> URIRef:
    """Two schemas can each have an event at the same words."""
    return URIRef(f"{document}#event-{'' if schema == FRAMENET else f'{schema}.'}{trigger.start}-{trigger.end}")


def schema_of_event(iri: str) -> str | None:
    """For an event or a filler."""
    found = _EVENT_PART.search(iri)
    return (found[1] or FRAMENET) if found else None


def occurrence_iri(earliest_event: str) -> URIRef:
    return URIRef(str(earliest_event).replace("#event-", "#occurrence-"))


def schema_graph(schema: str) -> URIRef:
    """The name of a user's ontology, and of the graph that holds it."""
    return URIRef(SCHEMAS + schema)


def schema_of_graph(name: object) -> str | None:
    schema = str(name).removeprefix(SCHEMAS)
    return schema if schema != str(name) and SCHEMA_NAME.fullmatch(schema) else None


def is_derived(graph: object) -> bool:
    """Whether the store makes this graph itself."""
    return graph in _DERIVED_GRAPHS or schema_of_graph(graph) is not None


def schema_prefixes(schema: str) -> dict[str, str]:
    """Those of its types, of its shared roles, and of each type's own roles."""
    if schema == FRAMENET:
        return {prefix: PREFIXES[prefix] for prefix in (FRAMENET, "role", "fe")}
    own = SCHEMAS + schema
    return {schema: f"{own}:type#", f"{schema}_role": f"{own}:role#", f"{schema}_fe": f"{own}:fe#"}


def split_type(name: str) -> tuple[str, str]:
    """The schema and the bare name. Only FrameNet's types go without a prefix."""
    schema, _, bare = name.rpartition(":")
    return schema or FRAMENET, bare


def type_iri(name: str) -> URIRef:
    schema, bare = split_type(name)
    return URIRef(schema_prefixes(schema)[schema] + bare)


@lru_cache(maxsize=10_000)
def type_name(iri: str) -> str | None:
    prefix, name = short_name(iri) or ("", "")
    return (
        name
        if prefix == FRAMENET
        else f"{prefix}:{name}"
        if prefix and iri == f"{SCHEMAS}{prefix}:type#{name}"
        else None
    )


@lru_cache(maxsize=10_000)
def role_name(iri: str) -> str | None:
    """For a shared role of any schema."""
    prefix, name = short_name(iri) or ("", "")
    return name if prefix.rpartition("_")[2] == "role" else None


def short_name(iri: str) -> tuple[str, str] | None:
    """Like `split_iri`, for users' schemas too. A store declares their prefixes in queries, but no export does."""
    own = _OWN_TERM.fullmatch(iri)
    return ("_".join(filter(None, own.group(1, 2))), own[3]) if own else split_iri(iri)


def local_name(label: str) -> str:
    """What a user's name for a type or role becomes in an IRI. SPARQL and RDF/XML both take it as it is."""
    name = re.sub(r"[^A-Za-z0-9À-ÖØ-öø-˿Ͱ-ͽͿ-῿、-퟿-]+", "_", label)
    return f"_{name}" if re.match("[0-9-]", name) else name


def split_iri(iri: str) -> tuple[str, str] | None:
    """The prefix and the local name, if the IRI is in one of our namespaces."""
    cut = max(iri.rfind("#"), iri.rfind("/")) + 1
    prefix = _PREFIX_OF.get(iri[:cut])
    return (prefix, iri[cut:]) if prefix else None


_PREFIX_OF = {namespace: prefix for prefix, namespace in PREFIXES.items()}
