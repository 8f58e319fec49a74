from collections import Counter
from pathlib import Path
from random import Random

import pyoxigraph
import pytest
from rdflib import Graph, URIRef, Variable
from sqlalchemy import event

from eventgraph.errors import QueryError
from eventgraph.store.database import Database
from eventgraph.store.sparql.ordering import join_order
from eventgraph.store.sparql.patterns import Pattern
from eventgraph.store.sparql.queries import parse_query, run_query

PREFIXES = {"t": "urn:t:"}
NODES, PREDICATES, GRAPHS = (
    [f"urn:t:{letter}{n}" for n in range(size)] for letter, size in (("n", 6), ("p", 3), ("g", 3))
)


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    """The same random quads in our store and in Oxigraph, with some triples in two graphs."""
    random = Random(1)
    quads = sorted({tuple(map(random.choice, (NODES, PREDICATES, NODES, GRAPHS))) for _ in range(45)})
    ours, theirs = Database(tmp_path_factory.mktemp("sparql") / "a.db", create=True), pyoxigraph.Store()
    with ours.writing() as store:
        store.addN((*map(URIRef, quad[:3]), Graph(store, URIRef(quad[3]))) for quad in quads)
    for quad in quads:
        theirs.add(pyoxigraph.Quad(*map(pyoxigraph.NamedNode, quad)))
        theirs.add(pyoxigraph.Quad(*map(pyoxigraph.NamedNode, quad[:3])))
    return ours, theirs


def random_query(random):
    def node():
        return random.choice(["?a", "?a", "?b", "?b", "?c", f"<{random.choice(NODES)}>"])

    def patterns(with_paths=True):
        p, q = (f"<{random.choice(PREDICATES)}>" for _ in "pq")
        verbs = [p, q, "?p", f"^{p}", f"{p}/{q}", *([f"{p}*", f"{p}+", f"{p}/{q}*", f"({p}|{q})+"] * with_paths)]
        return " ".join(f"{node()} {random.choice(verbs)} {node()} ." for _ in range(random.randint(1, 3)))

    def extra():
        return random.choice(
            [
                f"OPTIONAL {{ {patterns()} }}",
                f"MINUS {{ {patterns()} }}",
                f"{{ {patterns()} }} UNION {{ {patterns()} }}",
                f"FILTER NOT EXISTS {{ {patterns()} }}",
                f"GRAPH ?g {{ {patterns(False)} }}",
                f"GRAPH <{GRAPHS[0]}> {{ {patterns(False)} }}",
                f"{{ SELECT ?a {{ ?a <{PREDICATES[0]}> ?z }} }}",
                f"VALUES ?b {{ <{NODES[0]}> <{NODES[1]}> }}",
            ]
        )

    return f"SELECT ?a ?b ?c ?p ?g {{ {patterns()} {' '.join(extra() for _ in range(random.randint(0, 2)))} }}"


def ask(database, query):
    with database.reading() as store:
        return run_query(store, parse_query(query, PREFIXES))


@pytest.mark.parametrize("seed", range(10))
def test_random_queries_agree_with_oxigraph(stores, seed):
    ours, theirs = stores
    random = Random(seed)
    for _ in range(20):
        query = random_query(random)
        result = ask(ours, query)
        found = Counter(tuple(str(row.get(name, "")) for name in result.vars) for row in result.bindings)
        assert found == Counter(tuple(term.value if term else "" for term in row) for row in theirs.query(query)), query


def test_a_path_of_no_steps_reaches_a_node_that_is_not_stored(stores):
    assert [str(row.x) for row in ask(stores[0], "SELECT ?x { t:absent t:p0* ?x }")] == ["urn:t:absent"]


def test_patterns_are_joined_in_one_statement(stores):
    statements = []
    with stores[0].reading() as store:
        event.listen(store.connection, "before_cursor_execute", lambda *arguments: statements.append(arguments[2]))
        result = run_query(store, parse_query("SELECT * { ?a t:p0 ?b . ?b t:p1/t:p2* t:n1 . ?a ?p ?c }", PREFIXES))
    assert len(result) > len(statements)
    assert sum("CROSS JOIN" in statement for statement in statements) == 1


def test_patterns_that_only_a_path_connects_are_not_multiplied(stores):
    a, b, c = map(Variable, "abc")
    path, label = Pattern(a, URIRef(PREDICATES[0]) | URIRef(PREDICATES[1]), b), Pattern(b, URIRef(PREDICATES[2]), c)
    with stores[0].reading() as store:
        assert join_order([path, label], {a}, store) == []
        assert join_order([path, label], set(), store) == [label]


def test_other_graphs_are_left_to_rdflib():
    graph = Graph().parse(data="<urn:a> <urn:b> <urn:c> .", format="nt")
    assert len(graph.query("SELECT * { ?s <urn:b>* <urn:c> }")) == 2


def test_from_reads_graphs_in_the_store_and_no_file(stores):
    assert ask(stores[0], "ASK FROM t:g0 { ?s ?p ?o }").askAnswer
    Path("private.ttl").write_text("<urn:a> <urn:b> <urn:c> .")
    for clause in ("FROM", "FROM NAMED"):
        with pytest.raises(QueryError, match="only graphs in the store"):
            ask(stores[0], f"ASK {clause} <{Path('private.ttl').absolute().as_uri()}> {{ ?s ?p ?o }}")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * { SERVICE t:x { ?s ?p ?o } }", "SERVICE"),
        ("SELECT * { ?a ?b ?c FILTER EXISTS { SERVICE t:x { ?s ?p ?o } } }", "SERVICE"),
        ("SELECT (EXISTS { SERVICE t:x { ?s ?p ?o } } AS ?x) {}", "SERVICE"),
        ("PREFIX a: <urn:a> DELETE WHERE { ?s ?p ?o }", "only read"),
        ("SELECT * { ?s ?p }", "line 1"),
        ("SELECT * { ?s nope:p ?o }", "nope"),
    ],
)
def test_refused_queries(stores, query, message):
    with stores[0].reading() as store:
        for graph in (store.dataset(), Graph(store, URIRef(GRAPHS[0]))):
            with pytest.raises(QueryError, match=message):
                graph.query(query, initNs=PREFIXES)
