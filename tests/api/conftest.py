import shutil

import pytest
from serving import served

from eventgraph import Document, EventGraph

HOSTILE = Document(
    'Police arrested Carl Weber in Bonn, <img src=x onerror="alert(1)"> it seems. </article><script>alert(2)</script>',
    id="hostile",
    title="=cmd() <script>alert(3)</script>",
    url="javascript:alert(4)",
    date="2024-02-01",
)


@pytest.fixture(scope="session")
def store(corpus_file, tmp_path_factory):
    graph = EventGraph(shutil.copy(corpus_file.db, tmp_path_factory.mktemp("served") / "news.db"))
    graph.ingest(HOSTILE)
    return graph


@pytest.fixture(scope="session")
def client(store):
    with served(store.db) as client:
        yield client
