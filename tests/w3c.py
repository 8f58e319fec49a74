"""The W3C's query evaluation tests: reading them, and comparing an answer with the expected one."""

import warnings
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from urllib.request import url2pathname

from rdflib import RDF, XSD, BNode, Graph, Literal, Namespace, URIRef
from rdflib.compare import isomorphic
from rdflib.query import Result

from eventgraph.ingestion.rdf_files import as_written

MF = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
QT = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-query#")
RS = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/result-set#")


def path_of(iri):
    return Path(url2pathname(iri.removeprefix("file://")))


def parsed(iri):
    with as_written():
        return Graph().parse(path_of(iri), publicID=iri)


@dataclass
class Case:
    name: str
    query: URIRef
    default: list
    named: list
    result: URIRef
    is_lax: bool  # duplicates may be dropped

    @property
    def text(self):
        return path_of(self.query).read_text(encoding="utf-8")

    def is_met_by(self, result):
        with warnings.catch_warnings(action="ignore"):
            expected, is_ordered = self._expected()
            if result.type == "ASK":
                return result.askAnswer == expected
            if result.type != "SELECT":
                return isomorphic(_by_value(result.graph), _by_value(expected))
            found, expected = ([_row(row) for row in rows] for rows in (result.bindings, expected))
        if self.is_lax:
            return set(found) == set(expected) and len(found) <= len(expected)
        if any(isinstance(term, BNode) for row in expected for _, term in row):
            return isomorphic(_as_graph(found, is_ordered), _as_graph(expected, is_ordered))
        return found == expected if is_ordered else Counter(found) == Counter(expected)

    def _expected(self):
        path = path_of(self.result)
        is_ordered = "order by" in self.text.lower().rpartition("}")[2]
        if path.suffix in (".srx", ".srj", ".tsv"):
            with path.open("rb") as file, as_written():
                result = Result.parse(file, {".srx": "xml", ".srj": "json", ".tsv": "tsv"}[path.suffix])
            return result.askAnswer if result.type == "ASK" else result.bindings, is_ordered
        graph = parsed(self.result)
        if (results := graph.value(None, RDF.type, RS.ResultSet)) is None:
            return graph, False
        if (answer := graph.value(results, RS.boolean)) is not None:
            return answer.value, False
        solutions = sorted(
            graph.objects(results, RS.solution), key=lambda each: int(graph.value(each, RS["index"]) or 0)
        )
        rows = [
            {
                graph.value(cell, RS.variable): graph.value(cell, RS.value)
                for cell in graph.objects(solution, RS.binding)
            }
            for solution in solutions
        ]
        return rows, is_ordered and (None, RS["index"], None) in graph


def manifests(folder):
    return [(path.parent, Graph().parse(path)) for path in sorted(folder.rglob("manifest.ttl"))]


def entries(folder, *kinds):
    for place, manifest in manifests(folder):
        for entry in (each for listed in manifest.objects(None, MF.entries) for each in manifest.items(listed)):
            if manifest.value(entry, RDF.type) in [MF[kind] for kind in kinds]:
                yield f"{place.parent.name}/{place.name}/{entry.rpartition('#')[2]}", manifest, entry


def evaluation_cases(folder):
    for name, manifest, entry in entries(folder, "QueryEvaluationTest"):
        action = manifest.value(entry, MF.action)
        default, named = (sorted(manifest.objects(action, role)) for role in (QT.data, QT.graphData))
        is_lax = (entry, MF.resultCardinality, MF.LaxCardinality) in manifest
        yield Case(name, manifest.value(action, QT.query), default, named, manifest.value(entry, MF.result), is_lax)


def _value(term):
    """The standard leaves open how a computed number is spelt, so a literal counts by datatype and value."""
    if not isinstance(term, Literal):
        return term
    if term.language or term.datatype in (None, XSD.string):
        return Literal(str(term), term.language and term.language.lower())
    is_number = not term.ill_typed and hasattr(term.value, "real") and not isinstance(term.value, bool)
    return Literal(f"{float(term.value) + 0:.15g}" if is_number else str(term), None, term.datatype, not is_number)


def _row(row):
    return frozenset((str(name), _value(term)) for name, term in row.items() if term is not None)


def _by_value(triples):
    graph = Graph()
    graph += (tuple(map(_value, triple)) for triple in triples)
    return graph


def _as_graph(rows, is_ordered):
    graph = Graph()
    for number, row in enumerate(rows):
        node = BNode()
        graph.add((node, RS["index"], Literal(number * is_ordered)))
        graph += ((node, URIRef(f"urn:variable:{name}"), term) for name, term in row)
    return graph
