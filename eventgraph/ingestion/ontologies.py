"""Keeping a store's ontologies current: the built-in one, and that of each user's model that has written to it."""

from hashlib import sha256

from rdflib import OWL, RDF, Graph

from eventgraph.errors import ModelError
from eventgraph.events import FRAMENET
from eventgraph.graph.vocabulary import ONTOLOGY_GRAPH, SCHEMAS, schema_graph, type_iri
from eventgraph.model_folder import ModelFolder
from eventgraph.pipeline import Reader
from eventgraph.resources import ONTOLOGY
from eventgraph.schema.types import load_schema, schema_from
from eventgraph.store.quads import SqlStore


def load_ontology(store: SqlStore) -> None:
    xml = ONTOLOGY.read_bytes()
    version = sha256(xml).hexdigest()
    if store.version(ONTOLOGY_GRAPH) != version:
        from eventgraph.schema.owl_reader import ontology_triples  # owlready2 is slow to import

        store.remove_graph(Graph(store, ONTOLOGY_GRAPH))
        store.add_triples({ONTOLOGY_GRAPH: ontology_triples(xml)})
        store.set_version(ONTOLOGY_GRAPH, version)


def load_ontologies(store: SqlStore, reader: Reader) -> None:
    load_ontology(store)
    if reader.schema != FRAMENET and store.version(schema_graph(reader.schema)) != reader.version:
        _load_own(store, reader)


def _load_own(store: SqlStore, reader: Reader) -> None:
    """A type or role that a retrained model has dropped stays for as long as it has events."""
    from eventgraph.schema.owl_reader import ontology_triples
    from eventgraph.schema.owl_writer import ontology_xml

    schema, graph = schema_from(ModelFolder(reader.model).table("schema")), Graph(store, schema_graph(reader.schema))
    known = set(graph.subjects(RDF.type, OWL.Class))
    if known and known.isdisjoint(map(type_iri, schema.types)):
        raise ModelError(
            f"The store has another schema named {reader.schema}, with none of this one's types. "
            f"Train with another --name, or remove <{graph.identifier}> and its events first."
        )
    declared = ontology_triples(ontology_xml(load_schema() | schema, reader.schema))
    triples = [triple for triple in declared if str(triple[0]).startswith(SCHEMAS)]
    for term in set(graph.subjects()) - {subject for subject, *_ in triples}:
        if store.holds((None, RDF.type, term)) or store.holds((None, term, None)):
            triples += graph.triples((term, None, None))
    store.remove_graph(graph)
    store.add_triples({graph.identifier: triples})
    store.set_version(graph.identifier, reader.version)
