import os
import shutil
import stat
from pathlib import Path

import pytest
from helpers import ROOT, all_quads, run, write_jsonl
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rdflib import Literal, URIRef
from sqlalchemy import select
from stores import contents

from eventgraph import Document, EventGraph, EventGraphError
from eventgraph.errors import ExportError, StoreError
from eventgraph.store.database import Database
from eventgraph.store.tables import metadata, terms
from eventgraph.store.texts import StoredText, TextStore

FORMAT_003 = ROOT / "tests" / "store" / "formats" / "003.db"
NODE = URIRef("urn:test:a")


def tables(location):
    """Every row. A term's number is compared as the database has it, by `numbers`."""
    with Database(location).reading() as store:
        columns = {name: [c for c in table.c if c is not terms.c.number] for name, table in metadata.tables.items()}
        return {name: sorted(map(repr, store.connection.execute(select(*each)))) for name, each in columns.items()}


def numbers(location):
    with Database(location).reading() as store:
        found = store.connection.exec_driver_sql("SELECT number FROM terms WHERE number IS NOT NULL ORDER BY id")
        return [(float(number), int(number) if abs(number) < 2**63 else None) for (number,) in found]


@pytest.mark.slow
@settings(max_examples=6, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.text() | st.integers() | st.floats() | st.datetimes(), min_size=10),
    st.lists(st.builds(Document, st.text(), st.text(), st.text(), st.none() | st.datetimes()), min_size=2),
)
def test_a_backup_restores_to_the_same_store_on_either_database_and_back(stores, values, documents):
    first, second, third = shutil.copy(FORMAT_003, "first.db"), stores.new(), "third.db"
    with Database(first).writing() as store:
        store.add_triples({NODE: [(NODE, NODE, Literal(value)) for value in (*values, 0.1, 2**62 + 1, 1e-300)]})
        for document in documents:
            TextStore(store.connection).put(StoredText((document,), 1.5))
    for source, target in ((first, second), (second, third)):
        assert EventGraph(source).backup("news.backup") == EventGraph(target).restore("news.backup")
        assert (tables(target), numbers(target)) == (tables(first), numbers(first))
    os.unlink(third)


def test_a_restored_store_goes_on_where_the_old_one_was(stores):
    old, new = EventGraph(shutil.copy(FORMAT_003, "old.db")), EventGraph(stores.new())
    assert str(old.backup("b")) == "3 text(s), 1 earlier version(s) and 2 correction(s)"
    new.restore("b")
    assert (new.versions("one"), new.corrections()) == (old.versions("one"), old.corrections())
    assert new.schema["Data_breach"] == old.schema["Data_breach"]
    for graph in (old, new):
        graph.ingest(Document("Police arrested Carl Weber in Bonn on Monday.", date="2024-03-07"))
    assert all_quads(new) == all_quads(old)


def test_a_store_with_something_in_it_is_not_restored_over(graph):
    EventGraph(shutil.copy(FORMAT_003, "old.db")).backup("b")
    before = contents(graph.db)
    with pytest.raises(StoreError, match="not empty"):
        graph.restore("b")
    assert contents(graph.db) == before


@pytest.mark.parametrize("size", [0, 50, 20_000])
def test_a_cut_off_backup_is_refused_and_makes_no_store(size):
    Path("b").write_bytes(FORMAT_003.read_bytes()[:size])
    with pytest.raises(EventGraphError, match="b'"):
        EventGraph("new.db").restore("b")
    assert not Path("new.db").exists()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["eventgraph.db", "other.db", "news.jsonl", "notes.txt", "link"])
def test_a_backup_replaces_only_a_backup(name):
    graph = EventGraph(shutil.copy(FORMAT_003, "eventgraph.db"))
    graph.ingest(write_jsonl("news.jsonl", {"text": "Rain fell."}))
    shutil.copy(FORMAT_003, "other.db")
    Path("notes.txt").write_text("Mine.")
    Path("link").symlink_to("eventgraph.db")
    before = Path(name).read_bytes()
    with pytest.raises(ExportError, match="another name"):
        graph.backup(name)
    assert Path(name).read_bytes() == before


def test_the_commands_leave_one_private_file():
    shutil.copy(FORMAT_003, "eventgraph.db")
    assert run("backup", "b").stdout.endswith("backed up\n")
    assert stat.S_IMODE(os.stat("b").st_mode) == 0o600
    assert run("restore", "b", "--db", "new.db").stdout.endswith("restored\n")
    assert [name for name in sorted(os.listdir()) if not name.startswith("eventgraph.db")] == ["b", "new.db"]
