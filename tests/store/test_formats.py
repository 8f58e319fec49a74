"""Small stores of each format, without the ontology, beside their exports. Never change one; add the next.

Each was made by the release that wrote its format.
"""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from alembic import command, config
from helpers import all_quads, rows, write_jsonl
from sqlalchemy import MetaData, NullPool, create_engine, select, type_coerce
from sqlalchemy.types import NullType

from eventgraph import Document, EventGraph
from eventgraph.resources import MIGRATIONS
from eventgraph.store.database import Database
from eventgraph.store.tables import REVISION, VERSION_TABLE
from eventgraph.store.texts import StoredText, TextStore

FOLDER = Path(__file__).with_name("formats")
STORES = sorted(FOLDER.glob("*.db"))
ONE = "Police arrested Karl Weber in Bonn on Monday, officials said."
TWO = "Carl Weber was arrested by police in Bonn on Monday. He stole $2.5 million in the U.S."
BETTER = Document("A banker is in custody.\n\n" + TWO, id="two.txt", date="2024-03-05", path="/moved/two.txt")


def opened(path, stores):
    """The store in its old format, on either database."""
    location, file = stores.new(), shutil.copy(path, "old.db")
    if "://" not in location:
        return EventGraph(file)
    engines = (f"sqlite:///{file}", location.replace("postgresql:", "postgresql+psycopg:"))
    source, target = (create_engine(each, poolclass=NullPool) for each in engines)
    with source.connect() as old, target.begin() as new:
        settings, tables = config.Config(), MetaData()
        settings.set_main_option("script_location", str(MIGRATIONS))
        settings.attributes["connection"] = new
        command.upgrade(settings, path.stem[:3])
        tables.reflect(new)
        for table in (each for each in tables.sorted_tables if each.name not in (VERSION_TABLE, "state")):
            columns = (type_coerce(each, NullType()) if each.name == "number" else each for each in table.c)
            if found := old.execute(select(*columns)).all():
                new.execute(table.insert(), [dict(zip(table.c.keys(), row, strict=True)) for row in found])
    return EventGraph(location)


def documents(graph):
    return sorted(rows(graph, "SELECT ?d { ?d a eg:Document }"))


@pytest.fixture
def migrated():
    return EventGraph(shutil.copy(FOLDER / "002-own-schema.db", "old.db"))


def test_the_present_format_has_a_store():
    assert STORES[-1].stem == REVISION


@pytest.mark.slow
@pytest.mark.parametrize("path", STORES, ids=lambda path: path.stem)
def test_a_store_of_any_format_opens_whole_and_can_be_added_to(path, stores):
    graph = opened(path, stores)
    graph.export("old.nq")
    found, expected = (sorted(each.read_bytes().splitlines()) for each in (Path("old.nq"), path.with_suffix(".nq")))
    corrections = [line for line in found if line.startswith(b"<urn:eventgraph:corrections>")]
    assert found == sorted({*expected, *corrections})
    assert "Carl Weber" in graph.corrections()
    before, report = documents(graph), graph.reextract()
    assert report.updated + report.unchanged == len(before)
    assert documents(graph) == before
    assert graph.events(document="one")[0]["url"] == "https://example.org/1"
    if len(before) == 3:
        assert graph.events(type="Data_breach")
        assert not graph.events(type="Theft")
        assert graph.events(document="copy.txt") == graph.events(source="example.com") != []
    graph.ingest(Document("Police arrested Carl Weber in Bonn on Monday.", date="2024-03-07"))
    assert [row["sources"] for row in graph.rank(type="Arrest", participant="Karl Weber")] == [3]


def test_a_file_whose_zone_is_now_read_keeps_its_iri(migrated):
    before = documents(migrated)
    migrated.ingest(write_jsonl("wire.jsonl", {"id": "one", "date": "2024-03-05T08:00:00+09:00", "text": ONE}))
    assert documents(migrated) == before
    assert ("2024-03-05T08:00:00+09:00",) in rows(migrated, "SELECT ?t { ?d dct:issued ?t }")


@pytest.mark.slow
def test_a_better_reading_of_a_file_keeps_its_iri_and_corrections(stores):
    graph = opened(FOLDER / "002-own-schema.db", stores)
    before = documents(graph)
    assert (graph.ingest(BETTER).updated, graph.ingest(BETTER).unchanged) == (1, 1)
    assert documents(graph) == before
    assert [version.text for version in graph.versions("two.txt")] == [BETTER.text, TWO]
    assert {row["date"] for row in graph.events(document="two.txt")} == {"2024-03-05"}
    assert not graph.events(type="Theft")
    graph.export("all.nq")
    copy = EventGraph("copy.db")
    copy.import_rdf("all.nq")
    copy.ingest(BETTER)
    assert documents(copy) == before
    assert not copy.events(type="Theft")


@pytest.mark.slow
def test_a_text_that_was_stored_with_its_html_keeps_its_iri(migrated):
    old = Document(
        '<p class="first lead">Rain <a href="https://example.org/a/b">fell</a>.</p>', "a.json:1", path="/a.json"
    )
    with Database(migrated.db).writing() as store:
        TextStore(store.connection).put(StoredText((old,), 0, is_legacy=True))
    migrated.ingest(replace(old, text="Rain fell."))
    assert migrated.document("a.json:1").source.iri.endswith(old.key)


@pytest.mark.slow
def test_a_page_whose_sidebar_was_taken_for_its_text_keeps_its_iri(migrated):
    before, text = documents(migrated), "A court in Kiel heard the first witnesses against the former banker today."
    details = {"title": "Banker held", "url": "https://example.org/1", "date": "2024-03-05", "path": "/wire.jsonl"}
    migrated.ingest(Document(text, id="one", **details))
    assert (documents(migrated), migrated.document("one").text) == (before, text)


@pytest.mark.slow
def test_an_old_reading_that_comes_back_overwrites_nothing(migrated):
    migrated.ingest(BETTER)
    before = all_quads(migrated)
    old = Document(TWO, id="other", date="2024-03-06")
    migrated.ingest(old)
    assert all_quads(migrated) == before
    migrated.remove(migrated.versions("two.txt")[1].iri)
    migrated.ingest(old)
    assert (migrated.document("two.txt").text, migrated.document("other").text) == (BETTER.text, TWO)


@pytest.mark.slow
@pytest.mark.parametrize("text", ["Page not found", TWO.replace("Carl Weber", "Anna Roth"), TWO.replace("2.5", "7")])
def test_another_story_in_a_file_of_the_same_name_takes_no_iri(migrated, text):
    assert migrated.ingest(replace(BETTER, text=text)).added == 1
    assert TWO in [version.text for version in migrated.versions("two.txt") if not version.replaced_by]


@pytest.mark.slow
def test_an_export_that_was_taken_for_one_article_is_not_doubled(migrated):
    parts = [replace(BETTER, id=f"two.txt:{n}", text=text) for n, text in enumerate(TWO.split(". ", 1))]
    migrated.ingest(parts)
    assert len(documents(migrated)) == 4
    assert len(migrated.events(type="Arrest")) == 2
