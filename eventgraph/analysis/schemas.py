"""The users' schemas that a store holds, beside FrameNet's."""

from collections import defaultdict
from functools import cache

from rdflib import OWL, RDF, RDFS, Graph, URIRef
from rdflib.term import Node

from eventgraph.analysis.memory import per_state
from eventgraph.graph.vocabulary import (
    EG,
    PREFIXES,
    schema_graph,
    schema_of_graph,
    schema_prefixes,
    split_type,
    type_name,
)
from eventgraph.schema.types import INHERITANCE, EventType, Relation, Role, Schema, load_schema
from eventgraph.store.quads import SqlStore


@per_state
def own_schemas(store: SqlStore) -> list[str]:
    names = (schema_of_graph(subject) for (subject, _, _), _ in store.triples((None, RDF.type, OWL.Ontology)))
    return sorted(name for name in names if name and name not in PREFIXES)


@per_state
def prefixes_in(store: SqlStore) -> dict[str, str]:
    return PREFIXES | {prefix: iri for name in own_schemas(store) for prefix, iri in schema_prefixes(name).items()}


@per_state
def schema_in(store: SqlStore) -> Schema:
    schema = load_schema()
    for name in own_schemas(store):
        ontology = Graph()
        ontology += Graph(store, schema_graph(name))
        schema |= _schema_of(ontology)
    return schema


@per_state
def roles_in(store: SqlStore) -> dict[str, list[URIRef]]:
    """The shared roles, by their names in lower case, with their prefixes and without."""
    return _roles(schema_in(store)) if own_schemas(store) else _framenet_roles()


@cache
def _framenet_roles() -> dict[str, list[URIRef]]:
    return _roles(load_schema())


def _roles(schema: Schema) -> dict[str, list[URIRef]]:
    found = defaultdict(list)
    pairs = ((split_type(name)[0], role.name) for name, each in schema.types.items() for role in each.roles)
    for owner, role in dict.fromkeys(pairs):
        _, (prefix, namespace), _ = schema_prefixes(owner).items()
        for spelling in (role, f"{prefix}:{role}"):
            found[spelling.lower()].append(URIRef(namespace + role))
    return dict(found)


def _schema_of(ontology: Graph) -> Schema:
    def role_of(term: Node) -> str:
        return str(term).rpartition(".")[2]

    def comment(term: Node) -> str:
        return str(ontology.value(term, RDFS.comment) or "")

    types, relations = {}, []
    for term in sorted(ontology.subjects(RDF.type, OWL.Class), key=str):
        if name := type_name(str(term)):
            own = sorted(ontology.subjects(RDFS.domain, term), key=str)
            roles = tuple(Role(role_of(each), comment(each), "Core", False) for each in own)
            triggers = tuple(sorted(map(str, ontology.objects(term, EG.trigger))))
            types[name] = EventType(name, comment(term), False, False, roles, triggers, ())
            mappings = tuple((role_of(to), role_of(each)) for each in own for to in ontology.objects(each, EG.mapsTo))
            parents = (type_name(str(each)) for each in ontology.objects(term, RDFS.subClassOf))
            relations += [
                Relation(INHERITANCE, each, name, mappings) for each in parents if each in load_schema().types
            ]
    return Schema(types, tuple(relations))
