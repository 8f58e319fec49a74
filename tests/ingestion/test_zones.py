from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from helpers import rows

from eventgraph import Document

NEWS = [
    Document("Police arrested two men yesterday.", id="tokyo", date="2024-03-06T08:00:00+09:00"),
    Document("Police arrested a thief.", id="plain", date="2024-03-06T01:00:00"),
    Document(
        "Police arrested a banker.", id="la", date=datetime(2024, 3, 5, 20, tzinfo=ZoneInfo("America/Los_Angeles"))
    ),
]


@pytest.fixture(scope="module")
def zoned(new_graph):
    graph = new_graph()
    graph.ingest(NEWS)
    return graph


def ids(graph, **filters):
    return [row["id"] for row in graph.events(type="Arrest", **filters)]


def test_times_compare_and_sort_as_instants(zoned):
    query = 'SELECT ?i { ?d dct:identifier ?i ; dct:issued ?t FILTER (?t > "2024-03-06T02:00:00Z"^^xsd:dateTime) }'
    assert rows(zoned, query) == [("la",)]
    assert ids(zoned) == ["tokyo", "plain", "la"]


def test_days_are_the_sources_own(zoned):
    assert [row["begin"] for row in zoned.events(type="Arrest")] == ["2024-03-05", "2024-03-06", "2024-03-05"]
    assert ids(zoned, until="2024-03-05") == ["tokyo", "la"]
    assert ids(zoned, since="2024-03-06") == ["plain"]
    assert (zoned.stats().first_date, zoned.stats().last_date) == (date(2024, 3, 5), date(2024, 3, 6))


def test_a_zone_changes_no_iri_and_is_kept_whichever_copy_comes_first(new_graph):
    copies = [Document("Rain fell.", id=each, date=f"2024-03-06T00:00:00{each}") for each in ("", "+09:00")]
    assert {copy.key for copy in copies} == {Document("Rain fell.", date="2024-03-06").key}
    for order in (copies, copies[::-1]):
        graph = new_graph()
        for copy in order:
            graph.ingest(copy)
        assert rows(graph, "SELECT ?t { ?d dct:issued ?t }") == [("2024-03-06T00:00:00+09:00",)]
