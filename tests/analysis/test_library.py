"""Each named query on the sample stories, whose answers can be read off corpus/."""

import pytest
from helpers import rows, run

from eventgraph import Document
from eventgraph.analysis.library import named_queries
from eventgraph.graph.vocabulary import ACE, EG, FRAME

# For each: its parameters, the columns to compare, and all that they must hold.
ANSWERS = {
    "ace": ({"subtype": ACE["Justice.Sentence"], "role": ACE.Sentence}, "filler", [("to seven years in prison",)]),
    "ace-attacks": ({"type": FRAME.Invading}, "attacker", [("Kessia",), ("Kessian troops",)]),
    "agents": ({"name": "Kessia"}, "type occurrences", [(FRAME.Invading, "1")]),
    "attacks": ({"name": "Northern Front"}, "day dated_by", [("2024-03-04", "text"), ("2024-03-06", "publication")]),
    "by-month": ({"type": FRAME.Invading}, "month dated_by occurrences reports", [("2024-03", "text", "1", "2")]),
    "casualties": ({"month": "2024-03"}, "killed occurrences", [("20", "1")]),
    "causes": ({"topic": "FLOODS"}, "cause effect", [("Floods", "damaged"), ("Floods", "destroyed")]),
    "claims": ({"type": FRAME.Killing}, "source verb", [("the defence ministry", "said"), ("Davit Orlo", "claimed")]),
    "crime-path": (
        {"name": "Viktor Sandel", "status": EG.Possible},
        "step according_to",
        [(FRAME.Theft, "Prosecutors"), (FRAME.Offenses, None)],
    ),
    "deals": (
        {"name": "Brightwater Dairy"},
        "buyer seller price",
        [
            ("Halden Foods", None, "340000000"),
            ("Halden Foods", "The Aldous family", "340000000"),
            ("Halden Foods", None, None),
        ],
    ),
    "disputed-numbers": ({}, "role low high", [("urn:eventgraph:role#Victim", "12", "20")]),
    "jobs": ({"change": "resigned"}, "day person position", [("2024-05-14", "Peter Aldous", "as chairman")]),
    "open-arrests": ({}, "name", []),
    "quotes": ({"name": "Ilse Maron", "topic": "villages"}, "said", [("The army did not attack any villages",)]),
    "timeline": ({"name": "Edith Aldous"}, "day type", [("1944-01-01 to 1944-12-31", FRAME.Intentionally_create)]),
    "together": ({"name": "Sofia Rehn"}, "with occurrences", [("Anton Belk", "1"), ("Port Lenna", "1")]),
}


@pytest.mark.parametrize("name", named_queries())
def test_known_answers(corpus_graph, name):
    params, columns, expected = ANSWERS[name]
    found = [
        tuple(row[column] and str(row[column]) for column in columns.split())
        for row in corpus_graph.query(name, params)
    ]
    assert found == [tuple(cell and str(cell) for cell in row) for row in expected]


def test_a_suspects_path_is_in_order(corpus_graph):
    steps = [row.step for row in corpus_graph.query("crime-path", {"name": "Viktor Sandel"})]
    assert steps.index(FRAME.Arrest) < steps.index(FRAME.Notification_of_charges) < steps.index(FRAME.Verdict)


def test_an_arrest_after_the_last_verdict_is_open(graph):
    graph.ingest(Document("Police arrested Viktor Sandel and Anna Berg on Monday.", date="2025-06-03"))
    assert [row[:2] for row in rows(graph, "open-arrests")] == [
        ("Anna Berg", "2025-06-02"),
        ("Viktor Sandel", "2025-06-02"),
    ]


def test_the_list_says_what_each_is_for():
    listing = run("query", "--list").stdout
    assert all(f"\n{name} " in f"\n{listing}" for name in ANSWERS)
    assert listing.count("Parameters:") == len(ANSWERS) >= 15
