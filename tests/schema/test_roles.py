import pytest
from helpers import rows
from stores import sql

from eventgraph.graph.vocabulary import role_iris
from eventgraph.schema.roles import BY_NAME, BY_TYPE, MESSAGE_ROLES, Meaning, roles_with
from eventgraph.schema.types import load_schema

schema = load_schema()


def test_the_tables_name_only_roles_that_exist():
    known = {f"{name}.{role.name}" for name, each in schema.types.items() for role in each.roles}
    assert {role for listed in BY_TYPE.values() for role in listed} <= known
    assert {role for listed in BY_NAME.values() for role in listed} <= {each.partition(".")[2] for each in known}
    assert MESSAGE_ROLES.keys() <= schema.types.keys()


def test_a_meaning_is_inherited_and_no_role_is_both_doer_and_affected():
    doers, affected = (set(roles_with(meaning, schema)) for meaning in (Meaning.DOER, Meaning.AFFECTED))
    assert ("Besieging", "Assailant") in doers
    assert ("Besieging", "Victim") in affected
    assert doers.isdisjoint(affected)


@pytest.mark.parametrize("meaning", Meaning)
def test_the_ontology_has_the_tables(corpus_file, meaning):
    found = rows(corpus_file, f"SELECT ?role {{ ?role eg:meaning eg:{meaning} }}")
    assert sorted(found) == sorted((str(role_iris(*role)[1]),) for role in roles_with(meaning, schema))


def test_named_queries_answer_in_a_store_whose_ontology_has_no_meanings(graph):
    names = "attacks", "casualties", "quotes"
    before = [rows(graph, name) for name in names]
    sql(graph.db, "DELETE FROM quads WHERE p IN (SELECT id FROM terms WHERE value = 'urn:eventgraph:core#meaning')")
    sql(graph.db, "UPDATE state SET stamp = 'older'")
    assert all(before)
    assert [rows(graph, name) for name in names] == before
