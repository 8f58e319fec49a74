"""Edits, copies, and texts that only look like edits."""

import json
import os
from itertools import permutations
from pathlib import Path

import pytest
from helpers import all_quads, rows, run, write_jsonl
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from stores import contents

from eventgraph import Document, EventGraph

URL = "https://example.org/world/varel"
TEXT = "Rebels attacked a base near Varel on Monday. They killed twelve soldiers. Police arrested Karl Weber."
FIRST = {"url": URL, "id": "post-1", "source": "Post", "date": "2024-03-05T08:00:00Z", "text": TEXT}
SECOND = FIRST | {"date": "2024-03-05T19:00:00+01:00", "text": "Fighting goes on. " + TEXT.replace("twelve", "ten")}
THIRD = SECOND | {"date": "2024-03-06", "text": SECOND["text"] + " The army closed the road."}
WIRE_COPY = FIRST | {"url": "https://example.com/a/9", "id": "herald-9", "source": "Herald", "title": "Base attacked"}
STUB = {"url": URL, "text": "Page not found"}
OLDER_STORY = {"url": URL, "date": "2023-06-11", "text": "A court released the mayor of Port Lenna yesterday."}
TEMPLATE = FIRST | {"date": "2024-03-07", "text": TEXT.replace("Varel", "Dorn").replace("Karl Weber", "Anna Roth")}
RESAVED = FIRST | {"text": TEXT.replace("a base", "an army base")}
RECORDS = [FIRST, SECOND, THIRD, WIRE_COPY, STUB, OLDER_STORY, TEMPLATE, RESAVED]

on_sqlite = pytest.mark.parametrize("stores", ["sqlite"], indirect=True)


def files(*records):
    """A file for each, saved in this order."""
    paths = [write_jsonl(f"{number}.jsonl", record) for number, record in enumerate(records)]
    for number, path in enumerate(paths):
        os.utime(path, (1_700_000_000 + number,) * 2)
    return paths


def filled(graph, paths):
    for path in paths:
        graph.ingest(path)
    return graph


def texts(graph, name=URL):
    return [(version.text, version.replaced_by is None) for version in graph.versions(name)]


def reject(graph, event_type):
    (event,) = graph.events(type=event_type)
    Path("c.toml").write_text(f'[[reject]]\nevent = "{event["event"]}"\n')
    graph.correct("c.toml")


@pytest.mark.slow
@pytest.mark.parametrize("other", [STUB, OLDER_STORY, TEMPLATE], ids=["stub", "older", "template"])
@on_sqlite
def test_another_text_under_the_same_url_replaces_nothing(new_graph, other):
    for order in permutations(files(FIRST, other)):
        assert sorted(texts(filled(new_graph(), order))) == sorted([(TEXT, True), (other["text"], True)])


def test_the_later_edit_counts_in_either_order_and_the_run_says_so(new_graph):
    for one, other in permutations(files(SECOND, FIRST)):
        graph = filled(new_graph(), [one])
        (replacement,) = graph.ingest(other).replaced
        latest, earlier = graph.versions(URL)
        assert (replacement.later, replacement.earlier) == (latest.iri, earlier.iri)
        assert (latest.text, earlier.text, earlier.replaced_by) == (SECOND["text"], TEXT, latest.iri)
        assert rows(graph, "SELECT ?n { ?e a frame:Killing ; role:Victim/eg:quantity ?n }") == [("10",)]
        assert graph.document(earlier.iri).text == latest.text
        before = contents(graph.db)
        assert graph.ingest([one, other]).replaced == graph.ingest(one).replaced == graph.ingest(other).replaced == ()
        assert contents(graph.db) == before


@pytest.mark.slow
@on_sqlite
def test_a_file_that_is_edited_and_changed_back_counts_as_it_stands(new_graph):
    graph = new_graph()
    for text in (TEXT, TEXT.replace("twelve", "ten"), TEXT):
        Path("a.txt").write_text(text)
        graph.ingest("a.txt")
        assert graph.document("a.txt").text == text
    assert len(graph.versions("a.txt")) == 2


@pytest.mark.slow
@on_sqlite
def test_a_date_that_is_put_right_counts_though_it_is_earlier(new_graph):
    graph, path = new_graph(), write_jsonl("a.jsonl", {"date": "04/03/2024", "text": TEXT})
    for order, day in (("month-first", "2024-04-03"), ("day-first", "2024-03-04"), ("month-first", "2024-04-03")):
        graph.ingest(path, date_order=order)
        assert {row["date"] for row in graph.events()} == {day}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["post-1", "herald-9", URL, WIRE_COPY["url"]])
def test_one_text_from_two_outlets_is_found_and_removed_by_each(new_graph, name):
    graph = filled(new_graph(), files(FIRST, WIRE_COPY))
    assert graph.events(source="Herald") == graph.events(source="Post") == graph.events(document=name) != []
    assert {(row["id"], row["url"]) for row in graph.events()} == {("herald-9", WIRE_COPY["url"])}
    assert sorted(copy.metadata["source"] for copy in graph.versions(name)[0].copies) == ["Herald", "Post"]
    graph.remove(name)
    assert graph.stats().documents == 0


@pytest.mark.slow
@on_sqlite
def test_one_outlets_edit_leaves_the_others_text_standing(new_graph):
    graph = filled(new_graph(), files(FIRST, SECOND, WIRE_COPY))
    assert sorted(texts(graph)) == sorted([(TEXT, True), (SECOND["text"], True)])
    assert graph.events(source="Herald", type="Killing")


@pytest.mark.slow
@on_sqlite
def test_an_imported_outlet_stays_when_the_others_file_is_ingested(new_graph):
    paths = files(FIRST, WIRE_COPY)
    graph, copy = filled(new_graph(), paths), new_graph()
    graph.export("all.nq")
    copy.import_rdf("all.nq")
    assert filled(copy, paths[:1]).events(source="Herald")
    assert all_quads(filled(copy, paths[1:])) == all_quads(graph)


@pytest.mark.slow
@on_sqlite
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(range(len(RECORDS))), min_size=3, max_size=8))
def test_the_graph_does_not_depend_on_the_order_of_ingest(new_graph, order):
    paths = files(*RECORDS)
    at_once, one_by_one = new_graph(), filled(new_graph(), [paths[number] for number in order])
    at_once.ingest([paths[number] for number in sorted(order)])
    assert all_quads(one_by_one) == all_quads(at_once)
    assert one_by_one.versions(URL) == at_once.versions(URL)
    assert {text for text, _ in texts(at_once)} >= {RECORDS[n]["text"] for n in order if RECORDS[n]["url"] == URL}


@pytest.mark.slow
def test_corrections_survive_edits_and_an_export(new_graph):
    first, *later = files(FIRST, SECOND, THIRD)
    graph = filled(new_graph(), [first])
    reject(graph, "Killing")
    split = f'[[split]]\nname = "Karl Weber"\nas = "Karl Weber (cook)"\ndocuments = ["{graph.versions(URL)[0].iri}"]'
    Path("c.toml").write_text(graph.corrections() + split)
    graph.correct("c.toml")
    filled(graph, later)
    graph.export("all.trig")
    copy = new_graph()
    copy.import_rdf("all.trig")
    for each in (graph, filled(copy, later[1:])):
        assert each.events(type="Killing") == []
        assert each.events(type="Arrest")[0]["entities"] == ["Karl Weber (cook)"]
    assert graph.import_rdf("all.trig").corrections == 0
    Path("c.toml").write_text("")
    graph.correct("c.toml")
    assert graph.events(type="Killing")


@pytest.mark.slow
@on_sqlite
def test_a_rejection_reaches_an_edit_that_was_stored_before_its_earlier_version(new_graph):
    first, second = files(FIRST, SECOND)
    reject(filled(new_graph(), [first]), "Killing")
    graph = filled(new_graph(), [second])
    graph.correct("c.toml")
    assert graph.events(type="Killing")
    assert filled(graph, [first]).events(type="Killing") == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.nq", "a.ttl", "a.jsonld", "a.owl"])
@on_sqlite
def test_imported_corrections_reach_the_texts_that_a_store_has(new_graph, name):
    graph, other = (filled(new_graph(), files(FIRST)) for _ in range(2))
    reject(graph, "Killing")
    graph.export(name)
    assert other.import_rdf(name).corrections == 1
    assert other.corrections() == graph.corrections()
    assert other.events(type="Killing") == []


@pytest.mark.slow
@on_sqlite
def test_an_imported_rule_does_not_overrule_the_stores_own(new_graph):
    graphs = new_graph(), new_graph()
    for graph, name in zip(graphs, ("Ann Lee", "Anna Lee"), strict=True):
        Path("c.toml").write_text(f'[[merge]]\nnames = ["{name}", "A. Lee"]\nkind = "person"')
        graph.correct("c.toml")
    graphs[0].export("a.nq")
    (refused,) = graphs[1].import_rdf("a.nq").refused
    assert "Ann Lee" in refused
    assert "Ann Lee" not in graphs[1].corrections()


@pytest.mark.slow
def test_removing_an_article_removes_its_earlier_versions(new_graph):
    graph = filled(new_graph(), files(FIRST, SECOND, THIRD))
    assert len(graph.remove(graph.versions(URL)[-1].iri).documents) == 1
    assert texts(graph) == [(THIRD["text"], True), (SECOND["text"], False)]
    assert len(graph.remove(URL).earlier_versions) == 1
    graph.close()
    assert "Karl Weber" not in str(contents(graph.db))


@pytest.mark.slow
def test_the_commands():
    first, second = files(FIRST, SECOND)
    EventGraph().ingest([first, Document("Rain fell.")])
    done = run("ingest", second)
    latest, earlier = map(json.loads, run("versions", URL, "--format", "jsonl").stdout.splitlines())
    assert f"{latest['iri']} replaces an earlier version, kept as {earlier['iri']}" in done.stderr
    assert TEXT in run("versions", earlier["iri"]).stdout
