import os
import shutil
from pathlib import Path

import nltk
import pytest
from helpers import CORPUS, ROOT
from hypothesis import settings

from eventgraph import EventGraph
from eventgraph.language.analyser import Analyser
from eventgraph.model_folder import ModelFolder

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Count a skipped test as a failure.")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("EVENTGRAPH_DB", raising=False)


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("EVENTGRAPH_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs the public data; set EVENTGRAPH_DATA")
    return folder


@pytest.fixture(scope="session")
def _framenet():
    try:
        nltk.corpus.framenet.ensure_loaded()
        nltk.corpus.wordnet.ensure_loaded()
    except LookupError:
        pytest.skip("needs NLTK's framenet_v17 and wordnet")


@pytest.fixture(scope="session")
def corpus_graph(tmp_path_factory):
    """The sample stories, ingested once. Tests that write take `graph` instead."""
    graph = EventGraph(tmp_path_factory.mktemp("corpus") / "corpus.db")
    graph.ingest(CORPUS)
    return graph


@pytest.fixture
def graph(corpus_graph, tmp_path):
    return EventGraph(shutil.copy(corpus_graph.db, tmp_path / "copy.db"))


@pytest.fixture(scope="session")
def analyser():
    return Analyser(ModelFolder())
