"""Entities, sources and times as a user gets them, on model-written texts."""

import pytest
from helpers import event_at

from eventgraph import EventGraph


def events(text, date=None):
    return EventGraph().extract_text(text, date)


def names(event, role):
    (filler,) = (each for each in event.arguments if each.role == role)
    return [entity.name for entity in filler.entities]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Police arrested Petrov's cook.", []),
        ("Police arrested the firm's owner, Anna Berg.", ["Anna Berg"]),
        ("Police arrested Anna Berg and Luis Vega.", ["Anna Berg", "Luis Vega"]),
        ("Police arrested President Luis Vega.", ["Luis Vega"]),
        ("Police arrested Spanish troops.", []),
        ("Anna Berg met Luis Vega in May. Police arrested him on Friday.", ["Luis Vega"]),
        ("Luis Vega met Anna Berg in May. Police arrested her on Friday.", ["Anna Berg"]),
        ("Anna Berg runs a shop. Her driver stole a car. A man saw it. Police arrested them.", []),
        ("Anna Berg runs a shop. Police arrested Ms Berg.", ["Anna Berg"]),
        ("Anna Berg and Karl Berg run a shop. Police arrested Berg.", ["Berg"]),
        ("Police arrested Berg\n\nAnna Berg runs a shop in Bonn.", ["Anna Berg"]),
        ("Mayor Luis Vega opened the fair. Police arrested the mayor on Friday.", ["Luis Vega"]),
        ("Luis Vega, a lawyer, opened the fair. Police arrested the lawyer on Friday.", ["Luis Vega"]),
        ("Mayor Luis Vega opened the fair. Police arrested the former mayor on Friday.", []),
    ],
)
def test_who_was_arrested(text, expected):
    assert names(event_at(events(text), "arrested"), "Suspect") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Baltic Ferry Agency (BFA) runs two ships. The BFA hired ten cooks.", "Baltic Ferry Agency"),
        ("Halden Foods Inc. makes cheese. Halden hired ten cooks.", "Halden Foods"),
        ("Halden Foods makes cheese. The company hired ten cooks.", "Halden Foods"),
        ("Halden Foods, which hired ten cooks, makes cheese.", "Halden Foods"),
        ("The U.N. hired ten cooks.", "United Nations"),
        ("Britain hired ten cooks.", "United Kingdom"),
    ],
)
def test_who_hired(text, expected):
    assert names(event_at(events(text), "hired"), "Employer") == [expected]


@pytest.mark.parametrize(("context", "code"), [("Tbilisi was quiet.", "GE"), ("Atlanta was quiet.", None)])
def test_georgia_is_the_country_only_where_the_text_shows_it(context, code):
    event = event_at(events(f"Police arrested two men in Georgia. {context}"), "arrested")
    assert [entity.country_code for each in event.arguments for entity in each.entities] == [code]


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Soldiers destroyed the base.", None),
        ("Soldiers destroyed the base, officials said.", "officials (said)"),
        ("According to the mayor, soldiers destroyed the base.", "the mayor (According to)"),
        ("Soldiers destroyed the base, according to witnesses.", "witnesses (according to)"),
        ('"We destroyed the base. Nobody escaped," Omar Haddad said.', "Omar Haddad (said)"),
        ("Omar Haddad leads the unit. He claimed that soldiers destroyed the base.", "Omar Haddad (claimed)"),
        ("Police said that witnesses reported that soldiers destroyed the base.", "witnesses (reported)"),
        ('Police said "no comment". Soldiers destroyed the "old" base.', None),
    ],
)
def test_who_says_so(text, source):
    said = event_at(events(text), "destroyed").reported_by
    assert (said and str(said)) == source


@pytest.mark.parametrize(
    ("text", "trigger", "day", "status"),
    [
        ("Police arrested him on Friday, two days after the vote.", "arrested", "2024-03-01", "asserted"),
        ("The minister arrives on Friday.", "arrives", "2024-03-08", "future"),
        ("Rebels attack army base on Friday", "attack", "2024-03-01", "asserted"),
        ("Police arrested him after the March 1 vote.", "arrested", None, "asserted"),
    ],
)
def test_when(text, trigger, day, status):
    event = event_at(events(text, "2024-03-05"), trigger)
    assert (event.time and str(event.time.begin), event.status) == (day, status)
