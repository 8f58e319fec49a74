import json
import os
from pathlib import Path

import pyoxigraph
import pytest
from helpers import CORPUS, all_quads, run, write_jsonl

from eventgraph import EventGraph
from eventgraph.model_folder import ModelFolder

TEXT = "Rebels killed twelve people on Monday."


def test_ingest_names_what_failed_and_stores_the_rest(graph, monkeypatch):
    Path("news.jsonl").write_text(json.dumps({"text": TEXT}) + "\nnot json\n")
    monkeypatch.setenv("EVENTGRAPH_DB", str(graph.db))
    done = run("ingest", "news.jsonl", CORPUS)
    assert (done.returncode, done.stdout) == (1, "1 added, 0 updated, 12 unchanged, 1 failed\n")
    assert done.stderr.startswith("news.jsonl:2: not valid JSON")
    assert json.loads(run("stats", "--db", graph.db, "--format", "json").stdout)["documents"] == 13


def test_extract_prints_the_documented_record_and_makes_no_store():
    write_jsonl("a.jsonl", {"id": "goma", "date": "2024-03-05", "text": TEXT}, {"id": "empty", "text": ""})
    record, empty = map(json.loads, run("extract", "a.jsonl", "--format", "jsonl").stdout.splitlines())
    assert empty == {"id": "empty", "date": None, "text": "", "events": []}
    assert (record["id"], record["date"], record["text"]) == ("goma", "2024-03-05", TEXT)
    event = record["events"][-1]
    victim = event.pop("arguments")[1]
    assert min(event.pop("confidence"), victim.pop("confidence")) > 0.5
    assert event == {
        "type": "Killing",
        "trigger": {"text": "killed", "start": 7, "end": 13},
        "status": "asserted",
        "time": {"begin": "2024-03-04", "end": "2024-03-04"},
    }
    quantity = {"value": 12, "unit": "people"}
    assert victim == {
        "role": "Victim",
        "text": "twelve people",
        "start": 14,
        "end": 27,
        "entities": [],
        "quantity": quantity,
    }
    assert os.listdir() == ["a.jsonl"]


def test_extract_prints_the_triples_that_ingest_stores(corpus_file):
    printed = set(pyoxigraph.parse(run("extract", CORPUS, "--format", "turtle").stdout, pyoxigraph.RdfFormat.TURTLE))
    stored = {quad[:3] for quad in all_quads(corpus_file) if not quad[3].endswith(("ontology", "occurrences"))}
    assert {tuple(term.value for term in quad.triple) for quad in printed} == {tuple(map(str, t)) for t in stored}


def test_extract_table():
    Path("a.txt").write_text(TEXT)
    Path("empty.txt").touch()
    done = run("extract", "a.txt", "empty.txt")
    assert done.returncode == 0
    assert "Killer: Rebels | Victim: twelve people | Time: on Monday" in done.stdout
    assert done.stdout.endswith("empty.txt\nNo events.\n")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["SELECT ?t { frame:Invading rdfs:subClassOf ?t }"], "t\n------------\nframe:Attack\n"),
        (["SELECT ?n { ?t rdfs:label ?n }", "--param", "t=frame:Attack", "--format", "csv"], 'n\n"Attack"\n'),
        (["ASK { ?e a frame:Arrest }"], "true\n"),
        (["CONSTRUCT WHERE { frame:Attack rdfs:label ?n }"], '\nframe:Attack rdfs:label "Attack" .\n'),
    ],
)
def test_query(corpus_file, arguments, expected):
    assert run("query", *arguments, "--db", corpus_file.db).stdout.endswith(expected)


def test_schema():
    tree = run("schema").stdout.splitlines()
    assert {line.split()[0] for line in tree} == set(EventGraph().schema.types)
    assert "Try_defendant (Subframe)" not in "\n".join(tree)
    assert "Arrest (Subframe)" in run("schema", "--wide").stdout
    attack = run("schema", "attack").stdout
    for part in (
        "An Assailant",
        "Victim:",
        "bomb.v",
        "Intentionally_affect",
        "Invading: Assailant = Invader",
        "Conflict.Attack",
    ):
        assert part in attack
    assert "Crime_scenario" in run("schema", "Arrest").stdout
    assert run("schema", "--search", "bombed").stdout.splitlines()[2].split()[:2] == ["Attack", "bomb.v"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ingest", "missing"], "no file or folder 'missing'"),
        (["ingest", CORPUS, "--db", "missing/a.db"], "no folder 'missing'"),
        (["ingest", CORPUS, "--model", "missing"], "no model folder"),
        (["extract", CORPUS, "--model", CORPUS], "is damaged"),
        (["query", "attacks", "--db", "mistyped.db"], "no store at 'mistyped.db'"),
        (["stats"], "no store at 'eventgraph.db'"),
        (["export", "a.ttl"], "no store"),
        (["export", "a.docx", "--db", "STORE"], ".nq, .trig"),
        (["export", "missing/a.ttl", "--db", "STORE"], "Cannot write"),
        (["query", "SELECT ?x WHERE { ?x", "--db", "STORE"], "not valid SPARQL"),
        (["query", "attacks", "--param", "x", "--db", "STORE"], "KEY=VALUE"),
        (["query", "attacks", "--format", "turtle", "--db", "STORE"], "cannot be written as turtle"),
        (["schema", "Atack"], "Did you mean Attack"),
        (["evaluate", "missing"], "framenet"),
    ],
)
def test_an_error_is_one_line_and_leaves_no_file(corpus_file, arguments, message):
    done = run(*(corpus_file.db if argument == "STORE" else argument for argument in arguments))
    assert (done.returncode, done.stdout, os.listdir()) == (1, "", [])
    (line,) = done.stderr.splitlines()
    assert message in line


def test_explain_adds_reasons_and_changes_no_event():
    Path("a.txt").write_text("Rebels attacked the town and killed twelve people on Monday.")
    plain, explained = (
        json.loads(run("extract", "a.txt", "--format", "jsonl", *flag).stdout) for flag in ([], ["--explain"])
    )
    reasons = [event.pop("explanation") for event in explained["events"]]
    assert explained == plain
    killing = reasons[-1]
    assert next(iter(killing["types"])) == "Killing"
    assert sum(killing["types"].values()) == pytest.approx(1, abs=0.01)
    assert killing["roles"]["Victim: twelve people"] > 0.5
    formula, weight = next(iter(killing["formulas"].items()))
    times_it_holds = weight / ModelFolder().table("weights")["formulas"][formula]
    assert round(times_it_holds, 1) in (1, 2, 3)  # once for each filler, at most
    assert f"{formula} {weight:+.3f}" in run("extract", "a.txt", "--explain").stdout
