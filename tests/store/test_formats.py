"""A small store of each format, without the ontology, beside its export. Never change one; add the next."""

import shutil
from pathlib import Path

import pytest

from eventgraph import Document, EventGraph
from eventgraph.store.tables import REVISION

STORES = sorted(Path(__file__).with_name("formats").glob("*.db"))


def test_the_present_format_has_a_store():
    assert STORES[-1].stem == REVISION


@pytest.mark.parametrize("path", STORES, ids=lambda path: path.stem)
def test_a_store_of_any_format_opens_whole_and_can_be_added_to(path):
    graph = EventGraph(shutil.copy(path, "old.db"))
    graph.export("old.nq")
    found, expected = (sorted(each.read_bytes().splitlines()) for each in (Path("old.nq"), path.with_suffix(".nq")))
    assert found == expected
    assert "Carl Weber" in graph.corrections()
    report = graph.reextract()
    assert report.updated + report.unchanged == 2
    graph.ingest(Document("Police arrested Carl Weber in Bonn on Monday.", date="2024-03-07"))
    assert [row["sources"] for row in graph.rank(type="Arrest", participant="Karl Weber")] == [3]
