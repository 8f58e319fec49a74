import os
from functools import cache
from pathlib import Path
from unittest.mock import Mock

import nltk
import pytest
from helpers import CORPUS, ROOT
from hypothesis import settings
from stores import PostgresStores, SqliteStores

from eventgraph import EventGraph
from eventgraph.language.analyser import Analyser
from eventgraph.model_folder import ModelFolder
from eventgraph.processes import collect_seldom
from eventgraph.schema import owl_reader
from eventgraph.store.sparql import algebra
from eventgraph.store.sparql.sql import compiler, selects
from eventgraph.store.sparql.sql.blocks import Unsupported

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")
collect_seldom()

# A test that takes one of these is slow, with no need of a mark.
SLOW_FIXTURES = {"data", "_framenet"}


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Count a skipped test as a failure.")


def pytest_itemcollected(item):
    if SLOW_FIXTURES.intersection(item.fixturenames):
        item.add_marker(pytest.mark.slow)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("EVENTGRAPH_DB", raising=False)


@pytest.fixture(scope="session", autouse=True)
def _ontology_parsed_once():
    """Every new store reads the same OWL file."""
    parse = cache(owl_reader.ontology_triples)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owl_reader, "ontology_triples", lambda xml: list(parse(xml)))
        yield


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
def _sqlite_stores(tmp_path_factory):
    return SqliteStores(tmp_path_factory.mktemp("stores"))


@pytest.fixture(scope="session", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def stores(request, _sqlite_stores):
    """Makes stores, so that a test which takes it runs on each database."""
    if request.param == "sqlite":
        maker = _sqlite_stores
    elif server := os.environ.get("EVENTGRAPH_TEST_POSTGRES"):
        maker = PostgresStores(server)
    else:
        pytest.skip("needs a PostgreSQL server; set EVENTGRAPH_TEST_POSTGRES")
    yield maker
    maker.drop_all()


@cache
def _ingested(stores):
    graph = EventGraph(stores.new())
    graph.ingest(CORPUS)
    return graph


@pytest.fixture(scope="session")
def corpus_graph(stores):
    """The sample stories, ingested once. Tests that write take `graph` instead."""
    return _ingested(stores)


@pytest.fixture(scope="session")
def corpus_file(_sqlite_stores):
    """The same in SQLite alone, for tests that are not about the store."""
    return _ingested(_sqlite_stores)


@pytest.fixture
def graph(corpus_graph, stores):
    graph = EventGraph(stores.new(corpus_graph.db))
    yield graph
    graph.close()


@pytest.fixture
def _only_triples_in_sql(monkeypatch):
    """Leaves to the fallback all that it can do."""
    for kind in (algebra.LeftJoin, algebra.Minus, algebra.Filter, algebra.Extend, algebra.Group):
        monkeypatch.delitem(compiler._COMPILERS, kind)
    monkeypatch.setattr(selects, "_sort_keys", Mock(side_effect=Unsupported))


@pytest.fixture(scope="session")
def analyser():
    return Analyser(ModelFolder())
