import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import pyoxigraph
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdflib import Literal

from eventgraph import Document, EventGraph
from eventgraph.errors import ExportError
from eventgraph.formats.cells import csv_lines, one_line
from eventgraph.formats.results import result_text
from eventgraph.formats.turtle import short_term

FORMATS = pyoxigraph.RdfFormat
ODD = 'a\x01\x0b\x7f\x85\u2028\uffff"<&>\\ ]]> é😀'
FORMULA = '=HYPERLINK("x")'


@pytest.fixture(scope="module")
def odd_graph(corpus_graph, stores, tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    graph = EventGraph(stores.new(corpus_graph.db))
    (folder / 'we<ird> "name" #1 100%.txt').write_text(f"Police arrested Zoë O'Néill {ODD} today.", encoding="utf-8")
    graph.ingest([folder, Document(f"{FORMULA} killed\r\n@two men.", id="-1+1", title=FORMULA, url=f"\t{ODD}")])
    return graph


def parsed(graph, name, form):
    graph.export(name)
    return list(pyoxigraph.parse(path=name, format=form))


@pytest.mark.slow
def test_every_rdf_export_holds_the_same_triples(odd_graph):
    quads = set(parsed(odd_graph, "a.nq", FORMATS.N_QUADS))
    assert len({quad.triple for quad in quads}) == odd_graph.stats().triples
    assert any(ODD in quad.object.value for quad in quads)
    for name, form in (("a.trig", FORMATS.TRIG), ("a.jsonld", FORMATS.JSON_LD)):
        assert set(parsed(odd_graph, name, form)) == quads
    triples = {quad.triple for quad in quads}
    assert {quad.triple for quad in parsed(odd_graph, "a.ttl", FORMATS.TURTLE)} == triples
    in_xml = {quad.triple for quad in parsed(odd_graph, "a.owl", FORMATS.RDF_XML)}
    assert len(in_xml) == len(triples)
    assert all("\x01" in triple.object.value for triple in triples - in_xml)
    assert ElementTree.parse("a.owl").getroot().tag.endswith("RDF")


def test_the_csv_has_a_row_an_event_and_no_formula(odd_graph):
    odd_graph.export("my events.CSV")
    with Path("my events.CSV").open(encoding="utf-8-sig", newline="") as file:
        events = list(csv.DictReader(file))
    assert len(events) == odd_graph.stats().events
    (bombing,) = (event for event in events if event["trigger"] == "bombed")
    assert bombing["arguments"] == "Assailant: Government jets | Victim: two rebel camps | Time: on Tuesday"
    assert (bombing["type"], bombing["begin"], bombing["date"]) == ("Attack", "2024-03-05", "2024-03-06")
    assert f"'{FORMULA}" in {event["title"] for event in events}
    assert not any(cell.startswith(tuple("=+-@\t\r")) for event in events for cell in event.values())


def test_a_failed_export_leaves_the_old_file(corpus_graph, monkeypatch):
    def full_disk(store):
        raise OSError(28, "No space left on device")

    Path("a.nq").write_text("old")
    monkeypatch.setattr("eventgraph.store.quads.SqlStore.quads", full_disk)
    with pytest.raises(ExportError, match="No space"):
        corpus_graph.export("a.nq")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.nq", "old")]


@pytest.mark.parametrize("form", ["json", "xml", "tsv"])
def test_query_results_are_valid_and_keep_the_text(odd_graph, form):
    text = "".join(result_text(odd_graph.stream("SELECT ?t ?u { ?d dct:title ?t ; dct:source ?u }"), form))
    (row,) = pyoxigraph.parse_query_results(text, pyoxigraph.QueryResultsFormat.from_extension(form))
    assert row["t"].value == FORMULA
    assert form != "tsv" or '"=' not in text


@given(st.text())
def test_any_text_survives_turtle_and_stays_in_its_cell(text):
    (quad,) = pyoxigraph.parse(f"<urn:a> <urn:b> {short_term(Literal(text))} .", FORMATS.TURTLE)
    assert quad.object.value == text
    _, (cell, last) = csv.reader(io.StringIO("".join(csv_lines("ab", [[text, "1"]])), newline=""))
    assert last == "1"
    assert not cell.startswith(("=", "@"))
    assert "\x1b" not in one_line(text)
    assert len(one_line(text).splitlines()) <= 1
