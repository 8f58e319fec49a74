from datetime import date
from pathlib import Path

import pytest
from helpers import rows
from rdflib import Graph, Literal

from eventgraph import Document
from eventgraph.analysis.querying import typed_value
from eventgraph.errors import QueryError, SchemaError, StoreError
from eventgraph.graph.vocabulary import ACE, FRAME


def test_attacks(corpus_graph):
    found = rows(corpus_graph, "attacks")
    sentence = "Government jets bombed two rebel camps on Tuesday."
    assert ("2024-03-05", "text", "Government jets", "two rebel camps", None, None, sentence) in found
    assert ("Kessian troops", "Dorvan province") in {row[2:4] for row in found}
    assert not any("did not attack" in row[-1] for row in found)


def test_ace_attacks(corpus_graph):
    found = {row[:4] for row in rows(corpus_graph, "ace-attacks")}
    assert (str(FRAME.Invading), "invaded", "Kessian troops", "Dorvan province") in found
    assert (str(FRAME.Attack), "bombed", "Government jets", "two rebel camps") in found


def test_ace_tells_subtypes_of_one_type_apart(graph):
    graph.ingest(Document("Ann married Tom in 1990. She divorced him in 1995."))
    for subtype, trigger in (("Life.Marry", "married"), ("Life.Divorce", "divorced")):
        found = rows(graph, "ace", subtype=ACE[subtype])
        assert {(row[2], row[4]) for row in found} == {(trigger, str(ACE.Person)), (trigger, str(ACE.Time))}


def test_a_query_file_as_windows_saves_it(corpus_graph):
    Path("q.rq").write_bytes("# é\r\nSELECT (COUNT(*) AS ?n) { ?d a eg:Document }\r\n".encode("utf-8-sig"))
    assert rows(corpus_graph, "q.rq") == [("12",)]


def test_a_parameter_is_a_value_and_never_query_text(corpus_graph):
    query = "SELECT ?d { ?d dct:title ?title }"
    assert len(rows(corpus_graph, query, title="Mayor charged with fraud")) == 1
    assert rows(corpus_graph, query, title='" } UNION { ?d ?p ?o') == []
    assert len(rows(corpus_graph, "SELECT ?d { ?d dct:issued ?t FILTER (?t >= ?since) }", since=date(2024, 10, 8))) == 3


@pytest.mark.parametrize(
    ("text", "term"),
    [("frame:Attack", FRAME.Attack), ("12", Literal(12)), ('"12"', Literal("12")), ("Note: x", Literal("Note: x"))],
)
def test_typed_values(text, term):
    assert typed_value(text) == term


@pytest.mark.parametrize(
    ("query", "params", "suggestion"),
    [
        ("ASK { ?e a frame:Atack }", {}, "frame:Attack"),
        ("ASK { ?e a/rdfs:subClassOf* frame:killing }", {}, "frame:Killing"),
        ("ASK { VALUES ?t { frame:Arest } ?e a ?t }", {}, "frame:Arrest"),
        ("ASK { FILTER EXISTS { ?e role:Victm/rdfs:label ?x } }", {}, "role:Victim"),
        ("ASK { ?e a ?type }", {"type": FRAME.Invadng}, "frame:Invading"),
    ],
)
def test_a_mistyped_name_suggests_the_nearest(corpus_graph, query, params, suggestion):
    with pytest.raises(SchemaError, match=f"Did you mean {suggestion}"):
        corpus_graph.query(query, params)


@pytest.mark.parametrize(
    ("query", "params", "message"),
    [
        ("atacks", {}, "Did you mean attacks"),
        ("missing.rq", {}, "not a named query, a file or SPARQL"),
        ("attacks", {"atacker": "x"}, r"Did you mean \?attacker"),
        ('SELECT * { ?d dct:title ?t FILTER REGEX(?t, "(") }', {}, "not a valid regular expression"),
    ],
)
def test_bad_queries(corpus_graph, query, params, message):
    with pytest.raises(QueryError, match=message):
        corpus_graph.query(query, params)


def test_stats(corpus_graph):
    stats = corpus_graph.stats()
    assert (stats.documents, stats.first_date, stats.last_date) == (12, date(2024, 3, 5), date(2024, 11, 20))
    assert stats.events == sum(stats.statuses.values()) == len(rows(corpus_graph, "SELECT ?e { ?e eg:lemma ?l }"))


def test_the_dataset_is_rdflibs_and_cannot_write(corpus_graph):
    with corpus_graph.dataset() as dataset:
        documents = [row.d for row in dataset.query("SELECT ?d { ?d a eg:Document }")]
        one = Graph(dataset.store, documents[0])
        assert (len(documents), len(one.query("SELECT ?d { ?d a eg:Document }"))) == (12, 1)
        assert "a eg:Document" in one.serialize()
    with pytest.raises(StoreError, match=r"read-?only"), corpus_graph.dataset() as dataset:
        dataset.remove((None, None, None))
