"""Namespaces and the names of graphs. The project owns no domain, so its own are URNs."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from urllib.parse import quote, unquote

from rdflib import OWL, RDF, RDFS, XSD, Namespace, URIRef

from eventgraph.events import FRAMENET, Entity, Span, Status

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
RANK_GRAPH = URIRef("urn:eventgraph:ranks")
CORRECTION_GRAPH = URIRef("urn:eventgraph:corrections")  # only an export has it
IMPORTS = Namespace("urn:eventgraph:import:")
SCHEMAS = "urn:eventgraph:schema:"
SCHEMA_NAME = re.compile(r"[a-z][a-z0-9-]{0,39}")
_DOCUMENTS = "urn:eventgraph:document:"
_ENTITIES = "urn:eventgraph:entity:"
_STORES_OWN_GRAPH = re.compile(r"urn:eventgraph:[a-z]+")
_STATUSES = {str(EG[status.title()]): status for status in Status}
_OWN_TERM = re.compile(rf"{SCHEMAS}({SCHEMA_NAME.pattern})(?::type|:(role|fe))#(.*)")
_EVENT_PART = re.compile(rf"#event-(?:({SCHEMA_NAME.pattern})\.)?[0-9]")


def unchecked_iri(text: str) -> URIRef:
    """Make an IRI of what a user has typed, without the warning that rdflib logs if it is none."""
    return str.__new__(URIRef, text.strip().removeprefix("<").removesuffix(">"))


def document_iri(key: str) -> URIRef:
    """Return the name of a document, and of the graph that holds its events."""
    return URIRef(_DOCUMENTS + key)


def document_key(iri: str) -> str | None:
    return iri.removeprefix(_DOCUMENTS) if iri.startswith(_DOCUMENTS) else None


def event_iri(document: str, trigger: Span, schema: str) -> URIRef:
    """Return an event's IRI. It names a user's schema, as two schemas can each have an event at the same words."""
    return URIRef(f"{document}#event-{'' if schema == FRAMENET else f'{schema}.'}{trigger.start}-{trigger.end}")


def schema_of_event(iri: str) -> str | None:
    """Return the schema of an event or a filler, or None for any other IRI."""
    found = _EVENT_PART.search(iri)
    return (found[1] or FRAMENET) if found else None


def occurrence_iri(earliest_event: str) -> URIRef:
    return URIRef(str(earliest_event).replace("#event-", "#occurrence-"))


def is_shared(entity: Entity) -> bool:
    """Whether an entity is the same in every document. Two that each name only a "Smith" need not mean one person."""
    return entity.kind != "person" or " " in entity.name or entity.is_confirmed


def entity_iri(document: str, entity: Entity) -> URIRef:
    """Return the IRI of an entity that this document names. It spells the entity's kind and name."""
    name = quote(entity.name, safe=" ").replace("_", "%5F").replace(" ", "_")
    return URIRef(f"{_ENTITIES}{entity.kind}:{name}" if is_shared(entity) else f"{document}#person-{name}")


@lru_cache(maxsize=10_000)
def entity_at(iri: str) -> Entity:
    """Return the entity that an IRI spells, without its country code and aliases."""
    if not iri.startswith(_ENTITIES):
        return Entity(unquote(iri.rpartition("#person-")[2].replace("_", " ")), "person", iri=iri)
    kind, _, spelling = iri.removeprefix(_ENTITIES).partition(":")
    entity = Entity(unquote(spelling.replace("_", " ")), kind if kind in ENTITY_CLASSES else "other", iri=iri)
    return replace(entity, is_confirmed=not is_shared(entity))  # only a correction makes a lone surname shared


@cache
def status_iri(status: Status) -> URIRef:
    return EG[status.title()]


def status_of(iri: object) -> Status:
    return _STATUSES.get(str(iri), Status.GENERIC)


def layer_graph(name: str) -> URIRef:
    """Return the name of the graph that holds a derived layer."""
    return URIRef(f"urn:eventgraph:{name}")


def schema_graph(schema: str) -> URIRef:
    """Return the name of a user's ontology, and of the graph that holds it."""
    return URIRef(SCHEMAS + schema)


def schema_of_graph(name: object) -> str | None:
    schema = str(name).removeprefix(SCHEMAS)
    return schema if schema != str(name) and SCHEMA_NAME.fullmatch(schema) else None


def is_derived(graph: object) -> bool:
    """Whether the store makes this graph itself."""
    return bool(_STORES_OWN_GRAPH.fullmatch(str(graph))) or schema_of_graph(graph) is not None


def schema_prefixes(schema: str) -> dict[str, str]:
    """Return the prefixes of a schema's types, of its shared roles, and of each type's own roles."""
    if schema == FRAMENET:
        return {prefix: PREFIXES[prefix] for prefix in (FRAMENET, "role", "fe")}
    own = SCHEMAS + schema
    return {schema: f"{own}:type#", f"{schema}_role": f"{own}:role#", f"{schema}_fe": f"{own}:fe#"}


def split_type(name: str) -> tuple[str, str]:
    """Return a type's schema and bare name. Only FrameNet's types go without a prefix."""
    schema, _, bare = name.rpartition(":")
    return schema or FRAMENET, bare


def type_iri(name: str) -> URIRef:
    schema, bare = split_type(name)
    return URIRef(schema_prefixes(schema)[schema] + bare)


@cache
def role_iris(full_type: str, role: str) -> tuple[URIRef, URIRef]:
    """Return a role's two properties: the one that types share, and the type's own."""
    schema, bare = split_type(full_type)
    _, shared, own = schema_prefixes(schema).values()
    return URIRef(shared + role), URIRef(f"{own}{bare}.{role}")


@lru_cache(maxsize=10_000)
def type_name(iri: str) -> str | None:
    prefix, name = short_name(iri) or ("", "")
    if prefix == FRAMENET:
        return name
    return f"{prefix}:{name}" if prefix and iri == f"{SCHEMAS}{prefix}:type#{name}" else None


@lru_cache(maxsize=10_000)
def role_name(iri: str) -> str | None:
    """Return the name of a shared role of any schema, or None for any other IRI."""
    prefix, name = short_name(iri) or ("", "")
    return name if prefix.rpartition("_")[2] == "role" else None


def short_name(iri: str) -> tuple[str, str] | None:
    """Like `split_iri`, for users' schemas too. A store declares their prefixes in queries, but no export does."""
    own = _OWN_TERM.fullmatch(iri)
    return ("_".join(filter(None, own.group(1, 2))), own[3]) if own else split_iri(iri)


def local_name(label: str) -> str:
    """Return what a user's name for a type or role becomes in an IRI. SPARQL and RDF/XML both take it as it is."""
    name = re.sub(r"[^A-Za-z0-9À-ÖØ-öø-˿Ͱ-ͽͿ-῿、-퟿-]+", "_", label)
    return f"_{name}" if re.match("[0-9-]", name) else name


def split_iri(iri: str) -> tuple[str, str] | None:
    """Return the prefix and the local name, if the IRI is in one of our namespaces."""
    cut = max(iri.rfind("#"), iri.rfind("/")) + 1
    prefix = _PREFIX_OF.get(iri[:cut])
    return (prefix, iri[cut:]) if prefix else None


_PREFIX_OF = {namespace: prefix for prefix, namespace in PREFIXES.items()}
