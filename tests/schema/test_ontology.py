import os
import subprocess
import sys
from collections import Counter
from hashlib import sha256

import pyoxigraph
import pytest

from eventgraph.graph.vocabulary import PREFIXES
from eventgraph.resources import ONTOLOGY
from eventgraph.schema.ace import ace_subtypes
from eventgraph.schema.lexicon import unit_lemma
from eventgraph.schema.types import SCHEMA_FILE, load_schema

schema = load_schema()


@pytest.fixture(scope="module")
def select():
    store = pyoxigraph.Store()
    store.bulk_load(path=ONTOLOGY, format=pyoxigraph.RdfFormat.RDF_XML)
    return lambda query: [tuple(term.value for term in row) for row in store.query(query, prefixes=PREFIXES)]


@pytest.mark.slow
def test_the_committed_file_is_what_the_schema_builds():
    """If this fails, run `python -m eventgraph.training ontology`."""
    script = (
        "import hashlib; from eventgraph.schema import owl_writer, types;"
        "print(hashlib.sha256(owl_writer.ontology_xml(types.load_schema())).hexdigest())"
    )
    built = subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": "7"}, text=True)
    assert built.strip() == sha256(ONTOLOGY.read_bytes()).hexdigest()


@pytest.mark.usefixtures("_framenet")
def test_the_committed_schema_is_what_framenet_builds(data):
    """If this fails, run `python -m eventgraph.training schema DATA`."""
    from eventgraph.schema.build import build_schema

    built = build_schema(data / "event-schemas").to_json().encode()
    assert sha256(built).hexdigest() == sha256(SCHEMA_FILE.read_bytes()).hexdigest()


def test_table_7_and_the_scenarios(select):
    assert len(select("SELECT ?t { ?t a owl:Class ; eg:inPaper true }")) == 655
    assert len(select('SELECT ?r { ?r rdfs:domain/eg:inPaper true ; eg:coreType "Core" }')) == 2050
    assert (
        len(select("SELECT DISTINCT ?n { ?r eg:inPaper true ; rdfs:subPropertyOf ?n . ?n rdfs:subPropertyOf eg:role }"))
        == 604
    )
    assert len(select("SELECT ?t { ?t eg:isScenario true }")) == 51
    assert ("Arrest",) in select("SELECT ?n { ?t eg:inScenario frame:Crime_scenario ; rdfs:label ?n }")


def test_every_type_and_role_has_its_label_and_definition(select):
    types = select("SELECT DISTINCT ?n ?d { ?t rdfs:subClassOf+ eg:Event ; rdfs:label ?n ; rdfs:comment ?d }")
    assert dict(types) == {name: entry.definition for name, entry in schema.types.items()}
    roles = select(
        "SELECT ?n (COALESCE(?c, '') AS ?d) { ?r eg:coreType [] ; rdfs:label ?n OPTIONAL { ?r rdfs:comment ?c } }"
    )
    assert dict(roles) == {f"{t.name}.{role.name}": role.definition for t in schema.types.values() for role in t.roles}


def test_no_relation_or_mapping_is_lost(select):
    links = "rdfs:subClassOf eg:uses eg:subframeOf eg:precedes eg:perspectiveOn"
    links += " eg:causativeOf eg:metaphorOf eg:inchoativeOf"
    found = select(f"SELECT ?p {{ VALUES ?p {{ {links} }} ?a ?p ?b . ?b eg:isScenario [] }}")
    assert sorted(Counter(found).values()) == sorted(Counter(link.kind for link in schema.relations).values())
    assert ("Arraignment",) in select("SELECT ?n { frame:Arrest eg:precedes/rdfs:label ?n }")
    assert ("Death",) in select("SELECT ?n { frame:Killing eg:causativeOf/rdfs:label ?n }")
    mappings = {
        (f"{r.child}.{child}", f"{r.parent}.{parent}") for r in schema.relations for parent, child in r.mappings
    }
    assert set(select("SELECT ?a ?b { [ rdfs:label ?a ] eg:mapsTo [ rdfs:label ?b ] }")) == mappings


def test_a_role_is_only_under_roles_of_its_own_types_ancestors(select):
    query = """SELECT ?r { ?r rdfs:domain ?own ; rdfs:subPropertyOf/rdfs:domain ?other
               FILTER NOT EXISTS { ?own rdfs:subClassOf ?other } }"""
    assert select(query) == []


def test_the_ace_view(select):
    assert len(select("SELECT DISTINCT ?subtype { ?type eg:aceType ?subtype }")) == 33
    attacks = {name for (name,) in select("SELECT ?n { [ rdfs:label ?n ] eg:aceType ace:Conflict.Attack }")}
    assert attacks >= {"Invading", "Rape", "Hit_target", *schema.descendants("Attack")}
    for subtype in ace_subtypes(schema):
        units = [unit for name in subtype.roles for unit in (*schema[name].triggers, *schema[name].expanded_triggers)]
        assert units
        assert set(subtype.lemmas) <= set(map(unit_lemma, units)), subtype.name


def test_the_header(select):
    assert len(select("SELECT ?v { [] a owl:Ontology ; owl:versionIRI ?v }")) == 1
    credits = " ".join(source for (source,) in select("SELECT ?s { [] a owl:Ontology ; dct:references ?s }"))
    assert "FrameNet" in credits
    assert "Li, Cheng" in credits
