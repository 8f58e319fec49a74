"""Keeping the graph of occurrences in step with the documents.

A document's occurrences depend only on earlier documents. So when one comes or goes, those just after it are worked out
again in order, and those after them for as long as something changes. The result is that of any other order of ingest.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush

from rdflib import RDF, RDFS, Literal, URIRef

from eventgraph.graph.triples import Triple
from eventgraph.graph.vocabulary import EG, OCCURRENCE_GRAPH, document_iri, occurrence_iri
from eventgraph.linking.occurrences import clustering
from eventgraph.linking.occurrences.profiles import Profile, Vector, cosine
from eventgraph.linking.occurrences.readings import Reading, readings
from eventgraph.linking.weights import linking_weights
from eventgraph.store.profiles import MAX_KEYWORDS, ProfileIndex
from eventgraph.store.quads import SqlStore

_TYPE, _LABEL, _OCCURRENCE, _CLASS = RDF.type, RDFS.label, EG.occurrence, EG.Occurrence


class Occurrences:
    """For one transaction. Nothing is right until `settle` has been called."""

    def __init__(self, store: SqlStore) -> None:
        self._store, self._index = store, ProfileIndex(store)
        self._signatures: dict[str, Vector] = {}
        self._readings: dict[str, list[Reading]] = {}
        self._names: dict[str, list[str]] = {}  # the occurrence of each report
        self._pending: list[str] = []
        self._new: list[Triple] = []

    def add(self, profiles: Iterable[Profile]) -> None:
        added = {profile.position: profile for profile in profiles if profile.reports}
        for position, profile in added.items():
            self._signatures[position], self._readings[position] = profile.signature, readings(profile)
            self._names[position] = []
        self._index.add(
            [(at, p.key, self._keywords(at), json.dumps(p.signature), p.to_json()) for at, p in added.items()]
        )
        for position in added:
            self._queue([position, *self._index.near(position, self._keywords(position), False)])

    def remove(self, key: str) -> None:
        if (position := self._index.position_of(key)) is None:
            return
        self._load([position])
        self._store.remove_triples(OCCURRENCE_GRAPH, list(_triples(self._readings[position], self._names[position])))
        self._index.remove(position, self._keywords(position))
        self._queue(self._index.near(position, self._keywords(position), False))
        self._pending = sorted(each for each in self._pending if each != position)

    def settle(self) -> None:
        last, outdated = "", []
        while self._pending:
            if (position := heappop(self._pending)) != last:
                last = position
                outdated += self._work_out(position)
        self._store.remove_triples(OCCURRENCE_GRAPH, outdated)
        if self._new:
            self._store.add_triples({OCCURRENCE_GRAPH: self._new})

    def _work_out(self, position: str) -> list[Triple]:
        """Returns the triples that no longer hold."""
        self._load([position])
        own, old = self._readings[position], self._names[position]
        alike = clustering.most_alike(self._signatures[position], self._near(position, True))
        self._load(alike)
        known = {each: name for at in alike for each, name in zip(self._readings[at], self._names[at], strict=True)}
        names = clustering.assign(own, [self._readings[at] for at in alike], known, linking_weights()["occurrences"])
        if names == old:
            return []
        self._names[position] = names
        self._index.set_result(position, json.dumps(names))
        if old:  # a new document's followers are waiting already
            signature, later = self._signatures[position], self._near(position, False)
            self._queue(at for at, other in later.items() if cosine(signature, other) >= clustering.LEAST_LIKENESS)
        before, after = (dict.fromkeys(_triples(own, each)) for each in (old, names))
        self._new += [triple for triple in after if triple not in before]
        return [triple for triple in before if triple not in after]

    def _near(self, position: str, is_before: bool) -> dict[str, Vector]:
        near = self._index.near(position, self._keywords(position), is_before)
        self._load_signatures(near)
        return {each: self._signatures[each] for each in near}

    def _keywords(self, position: str) -> list[str]:
        return list(self._signatures[position])[:MAX_KEYWORDS]

    def _queue(self, positions: Iterable[str]) -> None:
        for position in positions:
            heappush(self._pending, position)

    def _load_signatures(self, positions: Sequence[str]) -> None:
        missing = [each for each in positions if each not in self._signatures]
        self._signatures |= {at: json.loads(text) for at, text in self._index.read("summary", missing).items()}

    def _load(self, positions: Sequence[str]) -> None:
        self._load_signatures(positions)
        missing = [each for each in positions if each not in self._readings]
        self._names |= {at: json.loads(text) for at, text in self._index.read("result", missing).items()}
        self._readings |= {
            at: readings(Profile.from_json(text)) for at, text in self._index.read("content", missing).items()
        }


def _triples(own: Sequence[Reading], names: Sequence[str]) -> Iterator[Triple]:
    for reading, name in zip(own, names, strict=False):
        profile, report = reading.profile, reading.report
        occurrence = occurrence_iri(document_iri(name))
        yield URIRef(f"{document_iri(profile.key)}{report.name}"), _OCCURRENCE, occurrence
        if name == clustering.occurrence_name(reading):
            yield occurrence, _TYPE, _CLASS
            yield occurrence, _LABEL, Literal(profile.sentences[report.sentence])
