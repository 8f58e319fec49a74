"""On the W3C's queries, our joins must give what rdflib's own evaluation does."""

import re
from collections import Counter
from pathlib import Path
from urllib.request import url2pathname

from rdflib import XSD, BNode, Dataset, Graph, Literal, Namespace

from eventgraph.store.database import Database

QT = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-query#")
# These give another answer each time, or one that depends on the order in which a store finds its rows.
NOT_REPEATABLE = re.compile(r"\b(service|from|now|rand|uuid|struuid|limit|offset|sample|group_concat|reduced)\b", re.I)


def as_in_rdf_11(term):
    return Literal(str(term)) if getattr(term, "datatype", None) == XSD.string else term


def rows(dataset, query):
    result = dataset.query(query)
    found = [result.askAnswer] if result.type == "ASK" else result.graph or result.bindings
    terms = (
        row.items() if hasattr(row, "items") else enumerate(row if isinstance(row, tuple) else [row]) for row in found
    )
    return Counter(
        frozenset((key, "_" if isinstance(term, BNode) else str(term)) for key, term in row) for row in terms
    )


def test_w3c_queries(data):
    database, compared, differing = Database("a.db", create=True), 0, []
    for manifest in (Graph().parse(path) for path in sorted((data / "w3c-sparql").rglob("manifest.ttl"))):
        for action, query_file in manifest.subject_objects(QT.query):
            path = Path(url2pathname(query_file.removeprefix("file://")))
            query, plain = f"BASE <{query_file}>\n{path.read_text(encoding='utf-8')}", Dataset(default_union=True)
            try:
                for source in {*manifest.objects(action, QT.data), *manifest.objects(action, QT.graphData)}:
                    graph = plain.graph(source)
                    graph += ((s, p, as_in_rdf_11(o)) for s, p, o in Graph().parse(source))
                if NOT_REPEATABLE.search(query):
                    continue
                expected = rows(plain, query)
            except Exception:  # rdflib has no answer to compare with
                continue
            with database.writing() as store:
                store.add_triples({graph.identifier: list(graph) for graph in plain.graphs()})
                compared += 1
                if rows(store.dataset(), query) != expected:
                    differing.append(f"{path.parent.name}/{path.name}")
                for graph in list(store.contexts()):
                    store.remove_graph(graph)
    assert compared > 300
    assert not differing, " ".join(differing)
