from datetime import date
from itertools import pairwise

import pytest
from helpers import CORPUS, event_at, fillers
from hypothesis import given, settings
from hypothesis import strategies as st

from eventgraph import Document, EventGraph
from eventgraph.events import Entity, Interval, Quantity

graph = EventGraph()
WORDS = (CORPUS / "2024-03-05-varel-raid.txt").read_text().split()


def test_an_event_in_full():
    event = event_at(graph.extract_text("Gunmen killed nine farmers in Mali on Friday.", "2024-03-05"), "killed")
    assert (event.type, event.lemma, event.status) == ("Killing", "kill", "asserted")
    assert fillers(event) == {"Killer": "Gunmen", "Victim": "nine farmers", "Place": "in Mali", "Time": "on Friday"}
    assert event.time == Interval(date(2024, 3, 1), date(2024, 3, 1))
    assert event.arguments[1].quantity == Quantity(9, "farmers")
    assert event.arguments[2].entities == (Entity("Mali", "place", "ML"),)


@pytest.mark.parametrize(
    ("text", "trigger", "event_type"),
    [
        ("The bank laid off 300 clerks.", "laid off", "Firing"),
        ("The minister stepped down on Friday.", "stepped down", "Quitting"),
        ("POLICE ARREST TWO MEN AFTER BANK RAID", "ARREST", "Arrest"),
        ("Acme Buys Rival Toy Maker", "Buys", "Commerce_buy"),
        ("The soldiers fired rockets at the town.", "fired", "Shoot_projectiles"),
        ("The club fired its coach.", "fired", "Firing"),
        ("The firm filed for bankruptcy.", "bankruptcy", "Endeavor_failure"),
        ("Youths looted several shops.", "looted", "Theft"),
        ("The landslide buried a village.", "landslide", "Catastrophe"),
    ],
)
def test_triggers(text, trigger, event_type):
    assert event_at(graph.extract_text(text), trigger).type == event_type


@pytest.mark.parametrize("text", ["", " \n\t", "...", "\ufeff", "The sky is blue."])
def test_no_events(text):
    assert graph.extract_text(text) == []


@settings(max_examples=40)
@given(st.lists(st.sampled_from(WORDS) | st.sampled_from(["\n", "😀", "&amp;", "e\u0301", "“", "\x0b"]), max_size=40))
def test_offsets_are_exact_and_the_hard_constraints_hold(words):
    text = " ".join(words)
    events = graph.extract_text(text, "2024-03-05")
    for event in events:
        for span in (event.trigger, event.sentence, *event.arguments):
            assert text[span.start : span.end] == span.text
        assert all(0 < part.confidence <= 1 for part in (event, *event.arguments))
        assert len(fillers(event)) == len(event.arguments)
        assert all(one.end <= following.start for one, following in pairwise(event.arguments))
        assert set(fillers(event)) <= {role.name for role in graph.schema[event.type].roles}


@pytest.mark.slow
def test_events_depend_on_neither_neighbours_nor_workers():
    alone = list(graph.extract(CORPUS))
    padding = [Document(f"Story {number}. " + "Nothing new here. " * 500) for number in range(10)]
    together = list(graph.extract([*padding, *(each.document for each in reversed(alone))], workers=2))
    assert together[: len(padding) - 1 : -1] == alone
