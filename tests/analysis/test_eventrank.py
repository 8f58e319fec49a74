from dataclasses import replace
from random import Random

import numpy as np
import pytest
from helpers import all_quads, rows, run

from eventgraph import Document, EventGraph, Selection, Settings, Status
from eventgraph.analysis.eventrank.relatedness import Relatedness
from eventgraph.analysis.eventrank.scores import event_rank
from eventgraph.analysis.querying import session_on
from eventgraph.analysis.search import selected_events
from eventgraph.events import Entity, Filler, Span
from eventgraph.store.database import Database


@pytest.fixture(scope="module")
def events(corpus_file):
    with session_on(Database(corpus_file.db)) as session:
        return list(selected_events(session, Selection(), list(Status)))


def test_relatedness_is_equation_11(events, analyser):
    def cosine(one, other):
        a, b = (analyser.static_vectors(text.lower().split()).mean(axis=0) for text in (one, other))
        return max(a @ b / np.linalg.norm(a) / np.linalg.norm(b), 0)

    def event(kind, trigger, *fillers):
        arguments = [
            Filler(text, 0, len(text), "", 1, tuple(Entity(name, "person") for name in names))
            for text, names in fillers
        ]
        return replace(events[0], type=kind, trigger=Span.at(0, trigger), arguments=arguments)

    three = [
        event("Killing", "killed", ("rebels", ()), ("her", ("Anna Berg",))),
        event("Arrest", "arrested", ("the banker", ("Anna Berg",))),
        event("Killing", "murder"),
    ]
    found = Relatedness(three, analyser.static_vectors, Settings(False, 0.6, 0.4)).between(*[np.arange(3)] * 2)
    triggers = 0.6 * cosine("killed", "arrested")
    assert found[0, 1] == pytest.approx(triggers + 0.4 * (cosine("rebels", "anna berg") + 1) / 2, abs=5e-3)
    assert (found[1, 0], found[0, 2], found[2, 0]) == pytest.approx((triggers + 0.4, 0.6, 0.6), abs=5e-3)


def test_scores_solve_equation_12(events, analyser):
    related = Relatedness(events, analyser.static_vectors, Settings())
    weights = related.between(*[np.arange(len(events))] * 2) * (1 - np.eye(len(events)))
    scores = event_rank(related, 0.85)
    again = 0.15 + 0.85 * weights @ (scores / weights.sum(axis=1))
    assert scores == pytest.approx(again / again.mean(), abs=1e-3)


@pytest.mark.slow
def test_the_top_of_a_sampled_ranking_is_the_exact_ones(events, analyser):
    random, fillers = Random(1), [filler for event in events for filler in event.arguments]
    many = [replace(random.choice(events), arguments=random.sample(fillers, random.randint(0, 3))) for _ in range(3000)]
    related = Relatedness(many, analyser.static_vectors, Settings())
    exact, sampled = (set(np.argsort(-event_rank(related, 0.85, size))[:100]) for size in (3000, 1000))
    assert len(exact & sampled) >= 85


def test_the_main_occurrences_are_the_news_and_not_the_saying_of_it(corpus_graph):
    top = corpus_graph.rank()[:10]
    assert "Statement" not in [row["type"] for row in top]
    assert ("Arrest", 2) in [(row["type"], row["sources"]) for row in top]
    assert all(row["sentence"] != row["title"] for row in top[:5])
    assert len({row["occurrence"] for row in top}) == 10
    assert corpus_graph.rank(keyword="zebra") == []


@pytest.mark.slow
def test_saved_scores_are_there_for_sparql_and_go_with_their_document(graph):
    best = graph.rank(type="Attack", save=True)[0]
    query = "SELECT ?o ?score { ?o a eg:Occurrence ; eg:rank ?score } ORDER BY DESC(?score) LIMIT 1"
    ((occurrence, score),) = rows(graph, query)
    assert (occurrence, float(score)) == (best["occurrence"], best["score"])
    graph.remove(document := occurrence.partition("#")[0])
    assert not any(document in str(quad) for quad in all_quads(graph))


@pytest.mark.slow
@pytest.mark.parametrize("is_paper", [False, True])
@pytest.mark.parametrize("parts", [False, True])
def test_a_summary_keeps_within_its_words_and_in_order(corpus_file, is_paper, parts):
    for words in (3, 40, 150):
        summary = corpus_file.summarize(words=words, parts=parts, settings=Settings(is_paper))
        assert words - 15 < len(summary.text.split()) <= words
        dates = [passage.document.date for passage in summary.passages]
        assert dates == sorted(dates)
        assert len({passage.text for passage in summary.passages}) == len(dates)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("The town slept, but rebels destroyed the bridge, which dismayed many.", "Rebels destroyed the bridge"),
        ("It is not true that rebels destroyed the bridge.", "not true"),
        ("Rebels destroyed the bridge, the army said.", "the army said"),
        ("Reportedly, rebels destroyed the bridge.", "Reportedly"),
        ('"Rebels destroyed the bridge. It was old," Anna Berg said.', "(Anna Berg said)"),
    ],
)
def test_a_part_loses_no_negation_or_attribution(graph, text, kept):
    graph.ingest(Document(text, id="new"))
    assert kept in graph.summarize(document="new", type="Destroying", parts=True).text


@pytest.mark.slow
def test_the_commands(corpus_file):
    cited, plain = (
        run("summarize", "--words", 40, "--db", corpus_file.db, *form).stdout for form in ([], ["--format", "text"])
    )
    assert plain == corpus_file.summarize(words=40).text + "\n"
    assert f"{plain.splitlines()[0]} [1]\n" in cited
    assert "\n\n[1] 2024-" in cited
    ranked = run("rank", "--top", 3, "--paper", "--db", corpus_file.db)
    assert (len(ranked.stdout.splitlines()), ranked.stderr[:5]) == (5, "3 of ")
    assert "between 0 and 1" in run("rank", "--damping", 2, "--db", corpus_file.db).stderr


@pytest.mark.slow
def test_a_store_with_no_events():
    graph = EventGraph()
    graph.ingest(Document(""))
    assert (graph.events(), graph.rank(save=True), graph.summarize().text) == ([], [], "")
