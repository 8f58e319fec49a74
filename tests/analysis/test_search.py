import csv
import io
import json
from datetime import date

import pytest
from helpers import run

from eventgraph import Document, EventGraphError

ARRESTS = ["arrest", "arrested", "arrested"]


@pytest.mark.parametrize(
    ("filters", "triggers"),
    [
        ({"type": "arrest"}, ARRESTS),
        ({"type": ["Attack"], "until": "2024-03-04"}, ["attacked", "attacked"]),
        ({"type": "Attack", "since": date(2024, 3, 11), "role": "assailant"}, ["invades", "invaded", "raid"]),
        ({"scenario": "Crime_scenario", "status": "possible", "source": "ARRESTED"}, ["stealing"]),
        ({"participant": "sandel", "role": "Suspect"}, ["arrested", "arrested"]),
        ({"participant": "Police"}, [*ARRESTS, "investigation"]),
        ({"participant": "olice"}, []),
        ({"place": "port lenna"}, ["met", "Floods", "destroyed", "damaged", "storm"]),
        ({"place": "south coast", "type": "Killing"}, ["kills", "killed"]),
        ({"keyword": "Fuel  depot"}, ["destroyed", "fled"]),
        ({"keyword": '") } UNION { ?event ?p ?o } #'}, []),
        ({"since": "1944", "until": "1944-02"}, ["founded"]),
        ({"document": "2024-10-08-storm.txt", "type": "Rescuing"}, ["rescued"]),
        ({"query": "SELECT ?event { ?event a frame:Arrest }", "status": "any"}, [*ARRESTS, "arrested"]),
    ],
)
def test_filters(corpus_graph, filters, triggers):
    assert [row["trigger"] for row in corpus_graph.events(**filters)] == triggers


def test_by_default_only_what_is_asserted_and_the_rest_are_counted(corpus_graph):
    found, statuses = corpus_graph.events(limit=5), corpus_graph.stats().statuses
    assert (len(found), found.total) == (5, statuses.pop("asserted"))
    assert found.left_out == statuses
    sure = corpus_graph.events(min_confidence=0.95)
    assert sure == [row for row in corpus_graph.events() if row["confidence"] >= 0.95] != []


def test_a_row_says_how_it_is_dated_and_who_says_so(corpus_graph):
    twelve, *_, storm = corpus_graph.events(type="Killing")
    assert (twelve["begin"], twelve["dated_by"]) == ("2024-03-05", "publication")
    assert (twelve["reported_by"], twelve["arguments"]["Victim"]) == ("the defence ministry (said)", "twelve soldiers")
    assert (storm["begin"], storm["dated_by"], storm["reported_by"]) == ("2024-10-06", "text", None)


def test_a_name_means_the_entity_by_any_alias_and_not_its_driver(graph):
    graph.ingest(Document("The United States attacked the rebels. Police arrested Viktor Sandel's driver.", id="new"))
    assert [row["trigger"] for row in graph.events(participant="u.s.")] == ["attacked"]
    assert graph.events(participant="Viktor Sandel", document="new") == []


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"type": "Atack"}, "Did you mean Attack"),
        ({"scenario": "Killing"}, "no scenario"),
        ({"role": "victm"}, "Did you mean Victim"),
        ({"status": "denied"}, "A status is"),
        ({"since": "03/04/2024"}, "day-first"),
        ({"since": "2025", "until": "2024"}, "Nothing is both"),
        ({"document": "nope"}, "No document"),
        ({"min_confidence": 90}, "between 0 and 1"),
        ({"keyword": " "}, "empty"),
        ({"query": "SELECT ?e { ?e a frame:Arrest }"}, r"returns \?event"),
    ],
)
def test_a_bad_filter_names_its_cause(corpus_file, filters, message):
    with pytest.raises(EventGraphError, match=message):
        corpus_file.events(**filters)


def test_the_command_gives_pythons_rows(corpus_file):
    command = "events", "--type", "Killing", "--type", "Death", "--db", corpus_file.db
    expected, table = corpus_file.events(type=["Killing", "Death"]), run(*command)
    assert list(map(json.loads, run(*command, "--format", "jsonl").stdout.splitlines())) == expected
    in_csv = csv.DictReader(io.StringIO(run(*command, "--format", "csv").stdout))
    assert [row["sentence"] for row in in_csv] == [row["sentence"] for row in expected]
    assert "2024-03-05 (published)" in table.stdout
    assert table.stderr == "5 event(s). Left out: 1 negated; --status any lists them.\n"
