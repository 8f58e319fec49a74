import csv
import io
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, blocks
from hypothesis import given
from hypothesis import strategies as st

from eventgraph import Document
from eventgraph.api.chart import chart


def table(response):
    assert response.headers["content-type"].startswith("text/csv")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize(
    "filters",
    [
        {},
        {"type": ["Attack", "Arrest"], "status": "any"},
        {"keyword": "the", "since": "2024-03", "min_confidence": 0.5},
        {"participant": "police"},
        {"query": "SELECT ?event { ?event role:Victim [] }"},
    ],
)
def test_the_pages_of_events_add_up_to_the_whole(client, store, filters):
    expected, found, offset = store.events(**filters), [], 0
    while offset is not None:
        page = client.get("/api/events", params=filters | {"offset": offset, "limit": 7}).json()
        found, offset = found + page["items"], page["next_offset"]
    assert [{name: item[name] for name in expected[0]} for item in found] == expected
    assert (page["total"], page["left_out"]) == (len(expected), expected.left_out)
    assert [row["event"] for row in table(client.get("/api/events.csv", params=filters))] == [
        r["event"] for r in expected
    ]


def test_an_event_leads_to_its_document_and_entities(client):
    (event,) = client.get("/api/events", params={"type": "Arrest", "document": "hostile"}).json()["items"]
    assert client.get("/api/event", params={"iri": event["event"]}).json() == event
    document = client.get("/api/document", params={"iri": event["document"]}).json()
    assert event in document["events"]
    assert all(document["text"].startswith(each["text"], each["start"]) for each in event["fillers"])
    assert table(client.get("/api/events.csv", params={"document": "hostile"}))[0]["title"].startswith("'=cmd")

    entity = client.get("/api/entity", params={"iri": "Halden Foods"}).json()
    assert (entity["kind"], entity["companions"]["items"][0]["name"]) == ("organization", "Brightwater Dairy")
    assert table(client.get("/api/companions.csv", params={"iri": entity["iri"]}))[0]["name"] == "Brightwater Dairy"
    assert client.get("/api/events", params={"participant": entity["iri"]}).json()["total"] > 1


def test_analysis_is_that_of_the_python_class(client, store):
    assert client.get("/api/rank", params={"limit": 5}).json()["items"] == store.rank()[:5]
    assert len(table(client.get("/api/rank.csv"))) == len(store.rank())
    assert client.get("/api/summary", params={"words": 60}).json()["text"] == store.summarize(words=60).text
    article = {"text": "Rebels killed twelve people on Monday.", "date": "2024-03-05"}
    events = next(store.extract(Document(**article))).to_dict()["events"]
    assert client.post("/api/extract", json=article).json()["events"] == [e | {"reported_by": None} for e in events]
    assert client.get("/api/schema/attack").json()["with_subtypes"] == len(store.events(type="Attack", status="any"))
    assert len(table(client.get("/api/schema.csv"))) == client.get("/api/schema").json()["total"]
    rows = client.get("/api/queries/together", params={"param": "name=Halden Foods"}).json()["items"]
    assert [tuple(row.values()) for row in rows] == [
        tuple(term.value for term in row) for row in store.query("together", {"name": "Halden Foods"})
    ]


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("/api/events?type=Atack", 400, "Did you mean Attack"),
        ("/api/events?limit=5000", 422, "limit: .*1000"),
        ("/api/event?iri=x", 404, "No event"),
        ("/api/entity?iri=x", 404, "No entity"),
        ("/api/document?iri=x", 404, "No document"),
        ("/api/queries/atacks", 404, "Did you mean attacks"),
    ],
)
def test_a_fault_is_named(client, address, status, cause):
    response = client.get(address)
    assert response.status_code == status
    assert re.search(cause, response.json()["detail"])


def test_the_docs_examples_answer(client):
    lines = "".join(blocks(ROOT / "docs" / "api.md", "sh")).replace(
        "http://127.0.0.1:8000/", str(client.base_url.join("/"))
    )
    printed = [
        subprocess.check_output([*shlex.split(line), "--fail", "--noproxy", "*"], text=True)
        for line in lines.splitlines()
    ]
    assert [
        word in text for word, text in zip(("Sandel", "Arrest", "Brightwater", "Arrest"), printed, strict=True)
    ] == [True] * 4


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(client):
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{client.base_url.join('/openapi.json')}"]
    options = ["--checks", "not_a_server_error,response_schema_conformance", "--max-examples", "12", "--seed", "1"]
    done = subprocess.run(
        [*command, *options, "--phases", "examples,fuzzing"], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout


@given(st.dictionaries(st.none() | st.dates().map(str), st.integers(1, 1000)))
def test_a_chart_accounts_for_every_event(counts):
    drawn = chart(counts)
    assert (drawn is None) == (not any(counts))
    if drawn:
        assert len(drawn.bars) <= 130
        assert drawn.undated == counts.get(None, 0)
        for bar in drawn.bars:
            size = len(bar.since)
            assert bar.events == sum(n for day, n in counts.items() if day and bar.since <= day[:size] <= bar.until)
        assert drawn.beyond <= 0.04 * sum(counts.values())
