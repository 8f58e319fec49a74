import os
import shutil
import threading
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from helpers import run
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import XSD, BNode, Graph, Literal, URIRef
from sqlalchemy import func, make_url, select
from stores import contents, sql

from eventgraph import EventGraph
from eventgraph.errors import StoreError
from eventgraph.resources import MIGRATIONS
from eventgraph.store.database import Database
from eventgraph.store.encoding import encode
from eventgraph.store.tables import REVISION, VERSION_TABLE, metadata, predicates, terms

A, B, G, H = (URIRef(f"urn:test:{name}") for name in "abgh")


@pytest.fixture(scope="module")
def shared_database(stores):
    return Database(stores.new(), create=True)


def test_the_migrations_make_the_declared_tables(shared_database):
    assert ScriptDirectory(str(MIGRATIONS)).get_current_head() == REVISION
    with shared_database.reading() as store:
        context = MigrationContext.configure(store.connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []


@pytest.mark.slow
@settings(max_examples=50)
@given(
    st.lists(
        (st.text() | st.text("a\0\ufdd0\ufdd1\ufdd2")).map(Literal)
        | st.floats(allow_nan=False).map(Literal)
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
        assert [store.connection.scalar(select(func.count()).select_from(t)) for t in (terms, predicates)] == [0, 0]


@given(st.lists(st.integers(-(2**53), 2**53) | st.floats(allow_nan=False)) | st.lists(st.datetimes()))
def test_codes_sort_as_values_do(values):
    def order(value):
        return encode(Literal(value)).number

    assert list(map(order, sorted(values, key=lambda value: encode(Literal(value)).code))) == sorted(map(order, values))


def test_the_union_of_graphs_is_a_set(stores):
    with Database(stores.new(), create=True).writing() as store:
        Graph(store, G).add((A, B, A))
        Graph(store, H).add((A, B, A)).add((A, B, B))
        assert (len(store.dataset()), len(Graph(store, G)), len(Graph(store, H))) == (2, 1, 2)
        assert sorted(store.dataset().objects(A, B)) == [A, B]
        assert {graph.identifier for graph in store.contexts((A, B, A))} == {G, H}


def test_a_failed_transaction_stores_nothing_and_a_reader_keeps_its_view(stores):
    database = Database(stores.new(), create=True)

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
        (lambda place: sql(place, "CREATE TABLE photos (id INTEGER)"), "not an eventgraph store"),
        (
            lambda place: Database(place, True) and sql(place, f"UPDATE {VERSION_TABLE} SET version_num = '999'"),
            "newer",
        ),
    ],
)
def test_what_is_not_a_store_of_ours_is_refused_and_left_alone(stores, make, message):
    place = stores.new()
    make(place)
    before = contents(place)
    with pytest.raises(StoreError, match=message):
        Database(place, create=True)
    assert contents(place) == before


def test_a_file_that_is_no_database_is_left_alone():
    Path("a.db").write_text("Dear diary, " * 100)
    with pytest.raises(StoreError, match="not a database"):
        Database("a.db", create=True)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.db", "Dear diary, " * 100)]


@pytest.mark.parametrize("last_step", ["pass", "op.execute('no such statement')"])
def test_a_migration_runs_on_opening_and_whole_or_not_at_all(stores, monkeypatch, last_step):
    place = stores.new()
    Database(place, create=True).close()
    before, later = contents(place), Path(shutil.copytree(MIGRATIONS, "migrations")).absolute()
    (later / "versions" / "900.py").write_text(
        f"from alembic import op\nrevision, down_revision = '900', {REVISION!r}\n"
        f"def upgrade():\n    op.execute('CREATE TABLE notes (id INTEGER)')\n    {last_step}\n"
    )
    monkeypatch.setattr("eventgraph.store.database.MIGRATIONS", later)
    monkeypatch.setattr("eventgraph.store.database.REVISION", "900")
    if last_step == "pass":
        Database(place)
        assert (sql(place, f"SELECT * FROM {VERSION_TABLE}"), sql(place, "SELECT * FROM notes")) == ([("900",)], [])
    else:
        with pytest.raises(StoreError, match="cannot be written"):
            Database(place)
        assert contents(place) == before


def test_several_can_make_one_store_at_once(stores):
    place, opened = stores.new(), []
    threads = [threading.Thread(target=lambda: opened.append(Database(place, create=True))) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(opened) == 3


def test_a_store_that_is_replaced_while_open_is_read_anew(corpus_file):
    Database("a.db", create=True).close()
    graph = EventGraph("a.db")
    assert graph.stats().documents == 0
    shutil.copy(corpus_file.db, "a.db")
    assert graph.stats().documents == 12


def test_a_store_in_a_folder_that_cannot_be_written_is_read(corpus_file, monkeypatch):
    shutil.copy(corpus_file.db, "a.db")
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # the tests may run as root, who can write anywhere
    graph = EventGraph("a.db")
    assert graph.stats().documents == 12
    assert os.listdir() == ["a.db"]


@pytest.mark.parametrize("name", ["a b?c#d%20é.db", ":memory:"])
def test_any_file_name_is_a_file(name):
    Database(name, create=True)
    assert Path(name).is_file()


def test_urls():
    assert Database("sqlite:///a.db", create=True).path == Path("a.db")
    with pytest.raises(StoreError, match="SQLite file") as refusal:
        Database("mysql://user:secret@localhost/news")
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    "arguments",
    [
        ("stats", "--db", "postgresql://ann:s3cret@/news?host=/nowhere"),
        ("stats", "--db", "postgresql:///news?host=/nowhere&password=s3cret"),
        ("stats", "--db", "postgresql://ann:top@s3cret@/news?host=/nowhere"),
        ("stats", "--db", "postgresql:/ann:s3cret@host/news"),
        ("stats", "--db", "host=nowhere password=s3cret"),
        ("stats", "postgresql://ann:s3cret@host/news"),
        ("ingest", "postgresql://ann:s3cret@host/news"),
    ],
)
def test_a_password_is_never_printed(arguments):
    done = run(*arguments)
    assert done.returncode
    assert "Error" in done.stderr
    assert not any(word in done.stdout + done.stderr for word in ("s3cret", "Traceback"))


@pytest.mark.parametrize("stores", ["postgresql"], indirect=True)
def test_a_refused_login_names_the_store_without_its_password(stores):
    url = make_url(stores.new()).set(username="nobody", password="s3cret")
    with pytest.raises(StoreError, match=f"nobody@.*/{url.database}. cannot be opened") as refusal:
        Database(url.render_as_string(hide_password=False))
    assert "s3cret" not in str(refusal.value)
