"""The layer of occurrences, kept in step with the articles.

An article's occurrences depend only on earlier articles. So when one comes or goes, those just after it are worked out
again in order, and those after them for as long as something changes. The result is that of any other order of ingest.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush

from pydantic import TypeAdapter
from rdflib import RDF, RDFS, Literal, URIRef

from eventgraph.derived.articles import Article
from eventgraph.derived.layer import Layer
from eventgraph.derived.occurrences import clustering
from eventgraph.derived.occurrences.mentions import Mention, mentions_in
from eventgraph.derived.occurrences.profiles import Profile
from eventgraph.graph.vocabulary import EG, occurrence_iri
from eventgraph.interpretation.linking_model import LinkingModel
from eventgraph.interpretation.wording import Vector, cosine
from eventgraph.store.profiles import MAX_KEYWORDS, IndexEntry, ProfileIndex
from eventgraph.store.quads import SqlStore, Triple

_TYPE, _LABEL, _OCCURRENCE, _CLASS = RDF.type, RDFS.label, EG.occurrence, EG.Occurrence
# The index has its own copy of each article, as a neighbour loads many times faster from that than from its graph.
_AS_JSON = TypeAdapter(Article)


class Occurrences(Layer):
    """Articles are known here by their `position`."""

    name = "occurrences"
    version = 1

    def __init__(self, store: SqlStore, linking: LinkingModel) -> None:
        super().__init__(store, linking)
        self._index = ProfileIndex(store)
        self._signatures: dict[str, Vector] = {}
        self._mentions: dict[str, list[Mention]] = {}
        self._occurrences: dict[str, list[str]] = {}  # one for each mention; none until the article is worked out
        self._queue: list[str] = []  # a heap of the articles to work out
        self._to_add: list[Triple] = []
        self._to_delete: list[Triple] = []

    def add(self, articles: Sequence[Article]) -> None:
        entries = []
        for article in (each for each in articles if each.events):
            position, profile = article.position, Profile(article, self.linking)
            self._signatures[position] = profile.signature
            self._mentions[position] = mentions_in(profile)
            self._occurrences[position] = []
            content = zlib.compress(_AS_JSON.dump_json(article, exclude_defaults=True), level=1)
            summary = json.dumps(profile.signature)
            entries.append(IndexEntry(position, article.key, self._keywords(position), summary, content))
        self._index.add(entries)
        for entry in entries:
            self._enqueue([entry.position, *self._index.after(entry.position, entry.keywords)])

    def remove(self, key: str) -> None:
        position = self._index.position_of(key)
        if position is None:
            return
        self._load([position])
        self.store.remove_triples(self.graph, list(_triples(self._mentions[position], self._occurrences[position])))
        self._index.remove(position, self._keywords(position))
        self._enqueue(self._index.after(position, self._keywords(position)))
        self._queue = sorted(each for each in self._queue if each != position)

    def settle(self) -> None:
        last = None
        while self._queue:
            position = heappop(self._queue)
            if position != last:  # an article can be in the queue several times
                self._work_out(position)
            last = position
        self.store.remove_triples(self.graph, self._to_delete)
        if self._to_add:
            self.store.add_triples({self.graph: self._to_add})

    def clear(self) -> None:
        super().clear()
        self._index.clear()

    def _work_out(self, position: str) -> None:
        """Assign an article's events to occurrences, and queue the later articles that a change may affect."""
        self._load([position])
        own, old = self._mentions[position], self._occurrences[position]
        signature, keywords = self._signatures[position], self._keywords(position)
        alike = clustering.most_alike(signature, self._signatures_of(self._index.before(position, keywords)))
        self._load(alike)
        known: dict[Mention, str] = {}
        for neighbour in alike:
            known.update(zip(self._mentions[neighbour], self._occurrences[neighbour], strict=True))
        new = clustering.assign(own, [self._mentions[each] for each in alike], known, self.linking.occurrences)
        if new == old:
            return
        self._occurrences[position] = new
        self._index.set_result(position, json.dumps(new))
        if old:  # `add` has queued the articles that follow a new one
            later = self._signatures_of(self._index.after(position, keywords))
            self._enqueue(each for each in later if cosine(signature, later[each]) >= clustering.LEAST_LIKENESS)
        before, after = dict.fromkeys(_triples(own, old)), dict.fromkeys(_triples(own, new))
        self._to_add += [triple for triple in after if triple not in before]
        self._to_delete += [triple for triple in before if triple not in after]

    def _keywords(self, position: str) -> list[str]:
        return list(self._signatures[position])[:MAX_KEYWORDS]

    def _enqueue(self, positions: Iterable[str]) -> None:
        for position in positions:
            heappush(self._queue, position)

    def _signatures_of(self, positions: Sequence[str]) -> dict[str, Vector]:
        missing = [each for each in positions if each not in self._signatures]
        for position, summary in self._index.read("summary", missing).items():
            self._signatures[position] = json.loads(summary)
        return {each: self._signatures[each] for each in positions}

    def _load(self, positions: Sequence[str]) -> None:
        self._signatures_of(positions)
        missing = [each for each in positions if each not in self._mentions]
        for position, result in self._index.read("result", missing).items():
            self._occurrences[position] = json.loads(result)
        for position, content in self._index.read("content", missing).items():
            article = _AS_JSON.validate_json(zlib.decompress(content))
            self._mentions[position] = mentions_in(Profile(article, self.linking))


def _triples(mentions: Sequence[Mention], occurrences: Sequence[str]) -> Iterator[Triple]:
    for mention, first_event in zip(mentions, occurrences, strict=False):
        occurrence = occurrence_iri(first_event)
        yield URIRef(mention.iri), _OCCURRENCE, occurrence
        if first_event == mention.iri:
            yield occurrence, _TYPE, _CLASS
            yield occurrence, _LABEL, Literal(mention.event.sentence.text)
