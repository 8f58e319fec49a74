import os
import shutil
import stat
from pathlib import Path

import pytest

from eventgraph import EventGraph
from eventgraph.errors import ExportError

TABLE, TRIPLE = "date,text\n2024-03-05,Police arrested two men.\n", "<urn:a> <urn:b> <urn:c> .\n"


@pytest.fixture
def news(corpus_file):
    return EventGraph(shutil.copy(corpus_file.db, "eventgraph.db"))


@pytest.mark.parametrize("name", ["news.csv", "link.csv", "unread.csv", "people.ttl", "more.ttl", "store.nq"])
def test_no_input_or_store_is_overwritten(news, name):
    for file, text in {"news.csv": TABLE, "unread.csv": TABLE, "people.ttl": TRIPLE, "more.ttl": TRIPLE}.items():
        Path(file).write_text(text)
    Path("link.csv").symlink_to("news.csv")
    shutil.copy("eventgraph.db", "store.nq")
    news.ingest("news.csv")
    news.import_rdf("people.ttl")
    news.import_rdf("more.ttl", "urn:mine")
    before = Path(name).read_bytes()
    with pytest.raises(ExportError, match="not replaced"):
        news.export(name)
    assert Path(name).read_bytes() == before
    assert not list(Path().glob(".eventgraph-*"))


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_an_earlier_export_is_replaced_and_keeps_its_mode(news, mode):
    news.export("events.csv")
    os.chmod("events.csv", mode)
    news.export("events.csv")
    assert stat.S_IMODE(os.stat("events.csv").st_mode) == mode
