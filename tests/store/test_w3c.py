"""The W3C's SPARQL 1.0 and 1.1 tests."""

import re
import warnings
from contextlib import suppress

import pytest
import rdflib.plugins.sparql
import w3c
from rdflib import Dataset, Graph, URIRef

from eventgraph.errors import QueryError
from eventgraph.store.database import Database
from eventgraph.store.sparql.parsing import Request, parse_query
from eventgraph.store.sparql.queries import run_query

# What fails, and why. Nothing is skipped.
_DATES_COMPARE = "A date compares with a dateTime, as its midnight, so that users can filter our times by their dates."
FAILING = {
    "sparql10/open-world/date-1": "A date's zone is ignored, where the standard makes the comparison an error.",
    "sparql10/open-world/date-3": _DATES_COMPARE,
    "sparql10/open-world/open-cmp-01": _DATES_COMPARE,
    "sparql10/open-world/open-cmp-02": _DATES_COMPARE,
}


@pytest.fixture(scope="module")
def cases(data):
    return list(w3c.evaluation_cases(data / "w3c-sparql"))


def from_clauses(case):
    names = re.findall(r"\bFROM\s+(?:NAMED\s+)?<([^>]*)>", case.text, re.IGNORECASE)
    return [URIRef(name, base=case.query) for name in names]


def failures(location, cases):
    """Every file is a graph of one store, and each test names its own as the dataset."""
    database, failed = Database(location, create=True), set()
    with database.writing() as store:
        files = {file for case in cases for file in (*case.default, *case.named, *from_clauses(case))}
        store.add_triples({file: list(w3c.parsed(file)) for file in sorted(files)})
    for case in cases:
        graphs = (None, None) if from_clauses(case) else (tuple(case.default), tuple(case.named))
        with database.reading() as store:
            try:
                result = run_query(store, Request(case.text, {}, {}, str(case.query), *graphs)).complete()
            except QueryError:
                result = None
        failed |= set() if result is not None and case.is_met_by(result) else {case.name}
    return failed


def test_evaluation(stores, cases):
    assert failures(stores.new(), cases) == FAILING.keys()
    assert len(cases) > 450
    assert len(FAILING) <= 0.05 * len(cases)


@pytest.mark.usefixtures("_only_triples_in_sql")
def test_the_fallback_passes_the_same_tests(cases):
    assert failures("a.db", cases) == FAILING.keys()


@pytest.mark.parametrize("is_normalising", [True, False])
def test_plain_rdflib_passes_none_that_we_fail(cases, monkeypatch, is_normalising):
    monkeypatch.setattr(rdflib.plugins.sparql, "SPARQL_DEFAULT_GRAPH_UNION", False)
    monkeypatch.setattr(rdflib, "NORMALIZE_LITERALS", is_normalising)
    passed = set()
    for case in cases:
        if case.name in FAILING or case.name.startswith("sparql10/ask/"):
            dataset = Dataset()
            for file in (*case.default, *case.named):
                graph = dataset.default_graph if file in case.default else dataset.graph(file)
                graph += Graph().parse(w3c.path_of(file), publicID=file)
            with suppress(Exception), warnings.catch_warnings(action="ignore"):
                passed |= {case.name} if case.is_met_by(dataset.query(case.text, base=case.query)) else set()
    assert passed, "the ASK tests show that rdflib can pass here"
    assert not passed & FAILING.keys()


def test_valid_syntax_is_accepted(data):
    names = []
    for name, manifest, entry in w3c.entries(data / "w3c-sparql", "PositiveSyntaxTest", "PositiveSyntaxTest11"):
        query = manifest.value(entry, w3c.MF.action)
        parse_query(Request(w3c.path_of(query).read_text(encoding="utf-8"), base=str(query)))
        names.append(name)
    assert len(names) > 200
