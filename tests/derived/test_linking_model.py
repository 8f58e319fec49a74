import json
import shutil
from pathlib import Path

import pytest

from eventgraph import Document, EventGraph
from eventgraph.errors import ModelError
from eventgraph.model_folder import BUILT_IN, write_manifest, write_table

STORY = "Karl Weber robbed a bank in Bonn on Monday. Police arrested him."
REPORTS = [Document(STORY, id="first", date="2024-03-05")] + [
    Document(f"Karl Weber robbed a bank in Bonn on Monday, {who} said.", id=who, date="2024-03-06")
    for who in ("police", "witnesses")
]


@pytest.fixture
def folder():
    return Path(shutil.copytree(BUILT_IN, "model"))


def suspects(graph):
    (arrest,) = (event for event in graph.extract_text(STORY) if event.type == "Arrest")
    return [name for filler in arrest.arguments for name in filler.names]


def robberies(graph):
    return len({row["occurrence"] for row in graph.events() if row["trigger"] == "robbed"})


def test_a_folder_without_the_table_uses_the_built_in_one(folder):
    (folder / "linking.json").unlink()
    write_manifest(folder)
    assert suspects(EventGraph(model=folder)) == ["Karl Weber"]


def test_a_folders_table_links_its_pronouns_and_the_stores_occurrences(folder):
    table = json.loads((folder / "linking.json").read_bytes())
    table["pronouns"]["threshold"] = table["occurrences"]["threshold"] = 2
    write_table(folder, "linking", table)
    with pytest.raises(ModelError, match="does not match its checksum"):
        suspects(EventGraph(model=folder))
    write_manifest(folder)
    assert suspects(EventGraph(model=folder)) == []
    EventGraph(model=folder).ingest(REPORTS)
    graph = EventGraph()
    graph.remove("witnesses")
    assert robberies(graph) == 2
    graph.reextract()
    assert robberies(graph) == 1
