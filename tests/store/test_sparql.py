import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from random import Random

import pyoxigraph
import pytest
from helpers import started
from random_queries import GRAPHS, NODES, QueryMaker, random_quads
from rdflib import XSD, Graph, Literal, URIRef
from rdflib.plugins.sparql import CUSTOM_EVALS, prepareQuery

from eventgraph.errors import QueryError, TimeLimitError
from eventgraph.formats.turtle import full_term
from eventgraph.store.clock import Clock
from eventgraph.store.database import Database
from eventgraph.store.sparql.execution import Execution
from eventgraph.store.sparql.parsing import Request
from eventgraph.store.sparql.queries import explain, plan_query, run_plan

PREFIXES = {"t": "urn:t:", "xsd": str(XSD)}
QUADS = random_quads(Random(1))
MAX_ROWS = 2000
ENDLESS = " ".join(f"?s{n} ?p{n} ?o{n} ." for n in range(8))


def filled(location, quads):
    database = Database(location, create=True)
    with database.writing() as store:
        store.addN((*quad[:3], Graph(store, quad[3])) for quad in quads)
    database.tidy()
    return database


@pytest.fixture(scope="module")
def location(stores):
    return stores.new()


@pytest.fixture(scope="module")
def _filled(location):
    filled(location, QUADS)


@pytest.fixture
def database(location, _filled):
    """Opened anew, so that no plan is left from another test."""
    return Database(location)


@pytest.fixture(scope="module")
def oxigraph():
    """Its own union of graphs repeats triples, so each also goes into its default graph."""
    store = pyoxigraph.Store()
    lines = (" ".join(map(full_term, terms)) + " .\n" for quad in QUADS for terms in (quad, quad[:3]))
    store.extend(pyoxigraph.parse("".join(lines), pyoxigraph.RdfFormat.N_QUADS))
    return store


@pytest.fixture(params=["sql", "fallback"])
def either_way(request, database):
    if request.param == "fallback":
        request.getfixturevalue("_only_triples_in_sql")
    return database


def ask(database, query, timeout=None, **parameters):
    with database.reading() as store:
        clock = Clock(timeout)
        return run_plan(store, plan_query(store, Request(query, PREFIXES, parameters), clock), clock).complete()


def texts(result):
    return [tuple(full_term(term) if term is not None else "" for term in row) for row in result]


def their_texts(oxigraph, query):
    rows = islice(oxigraph.query(query, prefixes=PREFIXES), MAX_ROWS)
    return [tuple(str(term) if term else "" for term in row) for row in rows]


@pytest.mark.slow
def test_random_queries_agree_with_oxigraph(either_way, oxigraph):
    with_rows = 0
    for seed in range(200):
        query = QueryMaker(Random(seed)).query()
        if len(expected := their_texts(oxigraph, query)) < MAX_ROWS:
            assert Counter(texts(ask(either_way, query))) == Counter(expected), query
            with_rows += bool(expected)
    assert with_rows > 140


@pytest.mark.parametrize(
    "query",
    [
        "SELECT ?s ?v { ?s t:value ?v FILTER isNUMERIC(?v) } ORDER BY DESC(?v) ?s LIMIT 7 OFFSET 2",
        "SELECT DISTINCT ?s { ?s t:value ?v FILTER isNUMERIC(?v) } ORDER BY (?v * -1) ?s LIMIT 3",
        "SELECT ?s ?o { ?s t:p0 t:n1 OPTIONAL { ?s t:p1 ?o } } ORDER BY ?o DESC(?s)",
        "SELECT ?s (MIN(?v) AS ?a) (MAX(?v) AS ?b) (SUM(?v) AS ?c) "
        "{ ?s t:value ?v FILTER (?v < 99) } GROUP BY ?s ORDER BY ?s",
        "SELECT ?s (COUNT(DISTINCT ?o) AS ?n) { ?s ?p ?o } GROUP BY ?s HAVING (COUNT(*) > 9) ORDER BY DESC(?n) ?s",
        "SELECT (SUM(?x) AS ?sum) (AVG(?x) AS ?mean) (0.1 + 0.2 = 0.3 AS ?exact) { VALUES ?x { 0.1 0.2 -1.5 1000.1 } }",
        "SELECT (SUM(?x) AS ?sum) (COUNT(?x) AS ?n) (MIN(?x) AS ?least) { VALUES ?x { 1 UNDEF } }",
        "SELECT (SUM(?x) AS ?sum) (AVG(?x) AS ?mean) (GROUP_CONCAT(?x) AS ?all) { t:absent t:p0 ?x }",
        "SELECT (GROUP_CONCAT(DISTINCT ?x; SEPARATOR='; ') AS ?all) { VALUES ?x { 'a' 'a' } }",
        "SELECT ?x { VALUES ?x { 9007199254740993 9007199254740992 } FILTER (?x - 1 >= 9007199254740992) }",
        "SELECT DISTINCT ?v { ?s t:value ?v "
        'FILTER (?v - "2024-03-01T00:00:00"^^xsd:dateTime > "P3D"^^xsd:dayTimeDuration) }',
        'SELECT DISTINCT (?v + "P1M"^^xsd:yearMonthDuration AS ?later) { ?s t:value ?v FILTER (YEAR(?v) = 2024) }',
        "SELECT ?s ?o { ?s t:p0 ?o FILTER (false) }",
        'SELECT (STRLEN("a\tb") AS ?n) (STRLEN("\\u00e9face") AS ?m) (REPLACE("Aa", "a", "$0-", "i") AS ?r) {}',
        "SELECT ?x { VALUES ?x { 'a\\nb' 'oil.' 'toil' } FILTER (REGEX(?x, '\\\\boil\\\\b') || REGEX(?x, 'a.b')) }",
        "SELECT ?s { ?s t:p0 t:n1 BIND (IRI(STR(?s)) AS ?same) ?same t:p1 ?o } ORDER BY ?s",
    ],
)
def test_order_aggregates_and_exact_values_agree_with_oxigraph(either_way, oxigraph, query):
    assert texts(ask(either_way, query)) == their_texts(oxigraph, query)


def test_a_path_of_no_steps_reaches_a_node_that_is_not_stored(database):
    assert texts(ask(database, "SELECT ?x { t:absent t:p0* ?x }")) == [("<urn:t:absent>",)]


def test_a_date_compares_with_a_time_as_its_midnight(either_way):
    assert ask(either_way, 'ASK { ?s t:value ?v FILTER (?v = "2024-03-05"^^xsd:date) }').askAnswer


def test_select_star_keeps_the_order_of_the_variables(database):
    assert list(map(str, ask(database, "SELECT * { ?z t:p0 [ ?m ?a ] FILTER (?unused) }").vars)) == ["z", "m", "a"]


def test_describe_and_construct(database):
    about = {quad[:3] for quad in QUADS if quad[0] == NODES[0]}
    assert set(ask(database, "DESCRIBE t:n0").graph) == about
    assert set(ask(database, "DESCRIBE ?x { VALUES ?x { t:n0 } }").graph) == about
    assert set(ask(database, "CONSTRUCT WHERE { ?s ?p ?o }", s=NODES[0]).graph) == about


def test_a_parameter_holds_in_subqueries_and_in_minus(database):
    ((count,),) = ask(database, "SELECT ?n { { SELECT (COUNT(*) AS ?n) { ?s ?p ?o } } }", s=NODES[0])
    assert count.value == len({quad[:3] for quad in QUADS if quad[0] == NODES[0]})
    assert not ask(database, "ASK { ?s ?p ?o MINUS { ?s t:value ?v } }", s=QUADS[-1][0]).askAnswer


@pytest.mark.slow
@pytest.mark.parametrize(
    "pattern",
    [
        "?s t:p ?o OPTIONAL { ?o t:p ?x . ?x t:p ?y } MINUS { ?s t:q ?z } FILTER NOT EXISTS { ?o t:q+ ?s }",
        "?s t:p ?o BIND (IRI(STR(?o)) AS ?x) OPTIONAL { ?x t:p ?y } "
        "FILTER (MD5(STR(?s)) != '' && EXISTS { ?s t:p* ?y })",
    ],
)
def test_the_number_of_statements_does_not_grow_with_the_data(stores, monkeypatch, pattern):
    counts = []
    for size in (20, 1500):
        chain = [(URIRef(f"urn:t:{n}"), URIRef("urn:t:p"), URIRef(f"urn:t:{n // 2}"), GRAPHS[0]) for n in range(size)]
        database, statements = filled(stores.new(), chain), []
        with monkeypatch.context() as patch:
            fetch = Execution.fetch
            patch.setattr(Execution, "fetch", lambda *given, f=fetch, s=statements: s.append(given) or f(*given))
            assert len(ask(database, f"SELECT * {{ {pattern} }}")) == size
        counts.append(len(statements))
    assert counts[0] == counts[1] <= (3 if "MD5" in pattern else 1)


def test_rows_stream(either_way):
    with either_way.reading() as store:
        answer = run_plan(store, plan_query(store, Request(f"SELECT * {{ {ENDLESS} FILTER (?o0 != ?o7) }}")))
        assert len(list(islice(answer, 3000))) == 3000
        answer.batches.close()


@pytest.mark.slow
def test_a_query_past_the_databases_limits_is_split(database):
    pattern = " ".join(f"{{ ?s t:p0 t:n1 . ?s t:p0 ?o FILTER (?o != t:x{n}) }}" for n in range(40))
    expected = ask(database, "SELECT * { ?s t:p0 t:n1, ?o }")
    assert Counter(ask(database, f"SELECT * {{ {pattern} }}")) == Counter(expected) != Counter()


def test_a_plan_is_dropped_when_the_store_changes(stores):
    database = filled(stores.new(), QUADS)
    assert not ask(database, "ASK { t:new ?p ?o }").askAnswer
    with database.writing() as store:
        Graph(store, GRAPHS[0]).add((URIRef("urn:t:new"), NODES[0], Literal(1)))
    assert ask(database, "ASK { t:new ?p ?o }").askAnswer


def test_threads_share_a_database(database):
    queries = [QueryMaker(Random(seed)).query() + " LIMIT 50" for seed in range(12)] * 3
    with ThreadPoolExecutor(4) as pool:
        sizes = list(pool.map(lambda query: len(ask(database, query)), queries))
    assert sizes == [len(ask(database, query)) for query in queries]


@pytest.mark.slow
@pytest.mark.parametrize(
    "query",
    [
        f"SELECT (COUNT(*) AS ?n) {{ {ENDLESS} }}",
        f"SELECT * {{ {ENDLESS} FILTER (MD5(STR(?s0)) = '') }}",
        f"SELECT * {{ {' '.join(f'{{ ?s{n} ?p{n} ?o{n} BIND (RAND() AS ?r{n}) }}' for n in range(8))} FILTER(?r0>2)}}",
        f"ASK {{ VALUES ?x {{ 'b' '{'a' * 60}!' }} FILTER REGEX(?x, '^(a|aa)+\\\\1$') }}",
        f"SELECT (REPLACE('{'a' * 60}!', '^(a|aa)+$', '') AS ?x) {{}}",
    ],
    ids=["sql", "filter above sql", "joins in python", "regex", "replace"],
)
def test_a_time_limit_stops_a_query_that_would_never_end(database, query):
    with pytest.raises(TimeLimitError, match=r"0\.3 s"):
        ask(database, query, timeout=0.3)
    assert ask(database, "ASK { ?s ?p ?o }").askAnswer


@pytest.mark.slow
@pytest.mark.usefixtures("_filled")
def test_ctrl_c_stops_a_query(location):
    code = "import sys, eventgraph; g = eventgraph.EventGraph(sys.argv[1]); g.query('ASK {}')\n"
    code += "print(flush=True); g.query(sys.argv[2])"
    with started("-c", code, location, f"SELECT (COUNT(*) AS ?n) {{ {ENDLESS} }}") as process:
        process.stdout.readline()
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1].endswith("KeyboardInterrupt\n")


def test_explain_shows_the_sql_and_no_parameter_is_in_it(database):
    request = Request("SELECT ?s { ?s t:value ?v FILTER CONTAINS(?v, ?word) }", PREFIXES, {"word": Literal("'; --x")})
    with database.reading() as store:
        statement, parameters = explain(store, plan_query(store, request))
    assert "FROM quads" in statement
    assert ("--x" in statement, "--x" in parameters) == (False, True)


def test_other_graphs_are_left_to_rdflib(database):
    ask(database, "ASK { ?s ?p +5 }")
    assert not CUSTOM_EVALS
    assert prepareQuery("ASK { ?s ?p +5 }").algebra.p.p.triples[0][2] == Literal(5)


def test_from_reads_graphs_in_the_store_and_no_file(database):
    merged = {quad[:3] for quad in QUADS if quad[3] in GRAPHS[:2]}
    assert Counter(ask(database, "SELECT * FROM t:g0 FROM t:g1 { ?s ?p ?o }")) == Counter(merged)
    assert list(ask(database, "SELECT ?g FROM NAMED t:g1 { GRAPH ?g {} }")) == [(GRAPHS[1],)]
    Path("private.ttl").write_text("<urn:a> <urn:b> <urn:c> .")
    for clause in ("FROM", "FROM NAMED"):
        with pytest.raises(QueryError, match="only graphs in the store"):
            ask(database, f"ASK {clause} <{Path('private.ttl').absolute().as_uri()}> {{ ?s ?p ?o }}")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * { SERVICE t:x { ?s ?p ?o } }", "SERVICE"),
        ("SELECT * { ?a ?b ?c FILTER EXISTS { SERVICE t:x { ?s ?p ?o } } }", "SERVICE"),
        ("SELECT (EXISTS { SERVICE t:x { ?s ?p ?o } } AS ?x) {}", "SERVICE"),
        ("PREFIX a: <urn:a> DELETE WHERE { ?s ?p ?o }", "only read"),
        ("SELECT * { ?s ?p }", "line 1"),
        ("SELECT * { ?s nope:p ?o }", "nope"),
        ("SELECT ?o (COUNT(*) AS ?n) { ?s ?p ?o } GROUP BY ?s", r"\?o has many values"),
        ("SELECT * { ?s ?p ?o FILTER (COUNT(?s) > 1) }", "only in SELECT"),
        ("SELECT * { ?s ?p ?o FILTER t:nope(?s) }", "no function"),
        ("SELECT * { ?s ?p ?o FILTER REGEX(?o, '((a{999}){999}){999}') }", "repeats"),
        pytest.param("ASK " + "{" * 500 + "}" * 500, "too deeply", id="nested"),
    ],
)
def test_refused_queries(database, query, message):
    with database.reading() as store:
        for graph in (store.dataset(), Graph(store, GRAPHS[0])):
            with pytest.raises(QueryError, match=message):
                graph.query(query, initNs=PREFIXES)
