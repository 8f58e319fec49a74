"""What eventgraph wrote, left in a folder of news."""

from contextlib import closing
from pathlib import Path

import pytest
from helpers import read_notes, read_sources, run

from eventgraph import EventGraph


@pytest.mark.slow
def test_exports_and_stores_beside_the_articles_are_notes():
    Path("news").mkdir()
    Path("news/a.txt").write_text("March 5, 2024\n\nPolice arrested the mayor of Varel on Monday.")
    with closing(EventGraph("news/store.sqlite")) as graph:
        graph.ingest("news/a.txt")
        for extension in ("csv", "nq", "trig", "ttl", "jsonld", "owl"):
            graph.export(f"news/events.{extension}")
    for command, form in (("events", "jsonl"), ("rank", "csv"), ("rank", "jsonl")):
        Path(f"news/{command}.{form}").write_text(run(command, "--format", form, "--db", "news/store.sqlite").stdout)
    documents, failures = read_sources("news")
    assert ([each.id for each in documents], failures) == (["a.txt"], [])
    assert ["own output" in note for note in read_notes("news")] == [True] * 10
