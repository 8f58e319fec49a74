import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import XSD, BNode, Graph, Literal, URIRef
from sqlalchemy import func, select

from eventgraph.errors import StoreError
from eventgraph.resources import MIGRATIONS
from eventgraph.store.database import Database
from eventgraph.store.tables import REVISION, VERSION_TABLE, metadata, terms

A, B, G, H = (URIRef(f"urn:test:{name}") for name in "abgh")


@pytest.fixture(scope="module")
def shared_database(tmp_path_factory):
    return Database(tmp_path_factory.mktemp("store") / "a.db", create=True)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def test_the_migrations_make_the_declared_tables(shared_database):
    assert ScriptDirectory(str(MIGRATIONS)).get_current_head() == REVISION
    with shared_database.reading() as store:
        context = MigrationContext.configure(store.connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []


@settings(max_examples=50)
@given(
    st.lists(
        st.text().map(Literal)
        | st.integers().map(Literal)
        | st.datetimes().map(Literal)
        | st.sampled_from([A, BNode("a"), Literal(str(A)), Literal("a", "en"), Literal("01", None, XSD.integer, False)])
    )
)
def test_terms_come_back_as_they_went_in_and_leave_nothing_behind(shared_database, values):
    with shared_database.writing() as store:
        store.add_triples({G: [(A, B, value) for value in values]})
    with shared_database.writing() as store:
        assert set(Graph(store, G).objects()) == set(values)
        store.remove_graph(Graph(store, G))
        assert store.connection.scalar(select(func.count()).select_from(terms)) == 0


def test_the_union_of_graphs_is_a_set():
    with Database("a.db", create=True).writing() as store:
        Graph(store, G).add((A, B, A))
        Graph(store, H).add((A, B, A)).add((A, B, B))
        assert (len(store.dataset()), len(Graph(store, G)), len(Graph(store, H))) == (2, 1, 2)
        assert sorted(store.dataset().objects(A, B)) == [A, B]
        assert {graph.identifier for graph in store.contexts((A, B, A))} == {G, H}


def test_a_failed_transaction_stores_nothing_and_a_reader_keeps_its_view():
    database = Database("a.db", create=True)

    def write(then):
        with database.writing() as store:
            store.add_triples({G: [(A, B, A)]})
            then()

    with pytest.raises(ZeroDivisionError):
        write(lambda: 1 / 0)
    with database.reading() as before:
        assert len(before) == 0
        write(lambda: None)
        assert len(before) == 0
    with database.reading() as after:
        assert len(after) == 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.write_text("Dear diary, " * 100), "not a database"),
        (lambda path: sql(path, "CREATE TABLE photos (id)"), "not an eventgraph store"),
        (lambda path: Database(path, True) and sql(path, f"UPDATE {VERSION_TABLE} SET version_num = '9999'"), "newer"),
    ],
)
def test_what_is_not_a_store_of_ours_is_refused_and_left_alone(make, message):
    path = Path("a.db")
    make(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=message):
        Database(path, create=True)
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["a b?c#d%20é.db", ":memory:"])
def test_any_file_name_is_a_file(name):
    Database(name, create=True)
    assert Path(name).is_file()


def test_urls():
    assert Database("sqlite:///a.db", create=True).path == Path("a.db")
    with pytest.raises(StoreError, match="SQLite file") as refusal:
        Database("mysql://user:secret@localhost/news")
    assert "secret" not in str(refusal.value)
