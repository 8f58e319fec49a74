"""Whatever stops an ingest, each document is whole or absent, and running it again finishes the job."""

import resource
import signal
import time
from collections import defaultdict
from random import Random

import pytest
from helpers import CORPUS, all_quads, rows, run, run_process, started, write_jsonl

from eventgraph import EventGraph
from eventgraph.graph.vocabulary import EG, ENTITY_GRAPH, document_key, layer_graph

pytestmark = pytest.mark.slow

# The command with a transaction for every document or two, which says when it starts each.
INGEST = """
from eventgraph.cli.app import run
from eventgraph.ingestion import batches
from eventgraph.store.database import Database

def announced(self, writing=Database.writing):
    print(flush=True)
    return writing(self)

batches.EVENTS_A_TRANSACTION, Database.writing = 12, announced
run()
"""


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    """The sample's stories over and over, each time with other people in them."""
    stories = [path.read_text(encoding="utf-8") for path in sorted(CORPUS.glob("*.txt"))]
    names = "Adler Baum Conti Dahl Egan Frey Gale Holt Ivers Jansen".split()
    records = [{"text": f"{story}\nPolice arrested Maria {name}."} for name in names for story in stories]
    return write_jsonl(tmp_path_factory.mktemp("news") / "news.jsonl", *records)


@pytest.fixture(scope="module")
def clean_run(news):
    graph = EventGraph(news.with_name("clean.db"))
    graph.ingest(news)
    return all_quads(graph)


def ingesting(news, location):
    return started("-c", INGEST, "ingest", news, "--db", location, "--workers", "1")


def by_graph(quads):
    graphs = defaultdict(set)
    for *triple, graph in quads:
        graphs[graph].add(tuple(triple))
    return graphs


def whole_documents(location, clean_run):
    """How many are stored. It fails if any is stored in part."""
    graphs, expected = by_graph(all_quads(EventGraph(location))), by_graph(clean_run)
    documents = [name for name in graphs if document_key(name)]
    assert all(graphs[name] == expected[name] for name in documents)
    named = {value for name in documents for _, predicate, value in graphs[name] if predicate == EG.entity}
    assert graphs[ENTITY_GRAPH] == {triple for triple in expected[ENTITY_GRAPH] if triple[0] in named}
    events = {triple[0] for name in documents for triple in graphs[name] if triple[1] == EG.status}
    assert sorted(events) == sorted(
        triple[0] for triple in graphs[layer_graph("occurrences")] if triple[1] == EG.occurrence
    )
    return len(documents)


def test_twenty_kills_at_random_points_end_in_the_graph_of_a_clean_run(news, clean_run, stores):
    location, random, stored = stores.new(), Random(1), []
    for _ in range(20):
        with ingesting(news, location) as process:
            for _ in range(random.randint(1, 4)):
                process.stdout.readline()
            time.sleep(random.random() * 0.05)
            process.kill()
        assert process.returncode == -signal.SIGKILL
        stored.append(whole_documents(location, clean_run))
    assert len(set(stored)) > 5
    assert stored[-1] < 120
    assert run("ingest", news, "--db", location).returncode == 0
    assert all_quads(EventGraph(location)) == clean_run


def test_ctrl_c(news, clean_run, stores):
    location = stores.new()
    with ingesting(news, location) as process:
        for _ in range(5):
            process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130
    assert 0 < whole_documents(location, clean_run) < 120


def test_a_full_disk(news, clean_run):
    """A limit on the size of files stands in for it."""
    graph = EventGraph()
    graph.ingest(write_jsonl("first.jsonl", {"text": "Rain fell."}))
    graph.remove("first.jsonl")
    graph.close()
    done = run_process("ingest", news, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)))
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "cannot be written" in done.stderr
    assert whole_documents(graph.db, clean_run) < 120
    graph.ingest(news)
    assert all_quads(graph) == clean_run


def test_two_ingests_at_once_succeed_while_queries_run(news, clean_run, stores):
    location, seen = stores.new(), set()
    graph = EventGraph(location)
    with ingesting(news, location) as one, ingesting(news, location) as other:
        one.stdout.readline()
        while None in (one.poll(), other.poll()):
            seen.update(rows(graph, "SELECT (COUNT(*) AS ?n) { ?d a eg:Document }"))
            time.sleep(0.05)
        assert (one.returncode, other.returncode) == (0, 0)
    assert len(seen) > 3
    assert all_quads(graph) == clean_run
