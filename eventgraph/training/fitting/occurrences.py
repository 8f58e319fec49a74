"""The tables and the log-linear model that occurrences are judged by."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from eventgraph.graph.triples import document_triples, entity_triples
from eventgraph.graph.vocabulary import document_iri
from eventgraph.linking.occurrences.clustering import candidates, most_alike, occurrence_name
from eventgraph.linking.occurrences.conflicts import conflict, is_supported
from eventgraph.linking.occurrences.features import document_features, features
from eventgraph.linking.occurrences.profiles import profile_of, stems
from eventgraph.linking.occurrences.readings import Reading, readings
from eventgraph.schema.types import Schema
from eventgraph.training.corpora.ecb import LabelledDocument

_L2 = 20.0
_LEAST_DOCUMENTS = 3
_OTHER_SIDES = ("Causative_of", "Inchoative_of", "Perspective_on", "Inheritance")
_MAX_FAMILY = 8  # a type with more children, such as Event, says too little about them


def rarities(articles: Iterable[str]) -> dict[str, Any]:
    """Each stem's inverse document frequency."""
    texts = [set(stems(article)) for article in articles]
    counts = Counter(stem for text in texts for stem in text)
    words = {stem: round(log(len(texts) / n), 1) for stem, n in sorted(counts.items()) if n >= _LEAST_DOCUMENTS}
    return {"unseen": round(log(len(texts) / (_LEAST_DOCUMENTS - 1)), 1), "words": words}


def related_types(schema: Schema) -> dict[str, list[str]]:
    links = [(each.child, each.parent) for each in schema.relations if each.kind in _OTHER_SIDES]
    sizes = Counter(parent for _, parent in links)
    related: defaultdict[str, list[str]] = defaultdict(list)
    for child, parent in sorted(set(links)):
        related[child] += [parent] * (sizes[parent] <= _MAX_FAMILY)
    return {name: others for name, others in related.items() if others}


def in_order(documents: Iterable[LabelledDocument]) -> Iterator[tuple[list[Reading], list[str]]]:
    """Each document's reports, with the positions of the earlier documents that are most like it."""
    profiles = []
    for extraction in (document.extraction for document in documents):
        key, triples = extraction.document.key, document_triples(extraction) + entity_triples(extraction)
        profiles.append(profile_of(key, document_iri(key), triples, {}))
    signatures: dict[str, Any] = {}
    for profile in sorted((each for each in profiles if each.reports), key=lambda each: each.position):
        yield readings(profile), most_alike(profile.signature, signatures)
        signatures[profile.position] = profile.signature


def fit_occurrences(documents: Sequence[LabelledDocument]) -> dict[str, Any]:
    pairs = list(_labelled_pairs(documents))
    names, labels = list(pairs[0][0]), np.array([label for _, label in pairs])
    rows = np.array([list(values.values()) for values, _ in pairs], dtype=float)
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-6
    scaled = (rows - mean) / spread

    def loss(fitted: np.ndarray) -> tuple[float, np.ndarray]:
        weights, odds = fitted[1:], fitted[0] + scaled @ fitted[1:]
        errors = expit(odds) - labels
        value = (np.logaddexp(0, odds) - labels * odds).sum() + _L2 * weights @ weights / 2
        return value, np.array([errors.sum(), *(errors @ scaled + _L2 * weights)])

    # The features overlap, so left free some take a sign that holds only on these topics.
    bounds = [(None, None), *[(0, None)] * len(names)]
    fitted = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
    weights = fitted[1:] / spread
    bias = round(float(fitted[0] - mean @ weights), 3)
    return {"bias": bias, "weights": dict(zip(names, weights.round(3).tolist(), strict=True))}


def _labelled_pairs(documents: Sequence[LabelledDocument]) -> Iterator[tuple[dict[str, float], bool]]:
    """The features of each pair that would be compared, and whether it corefers."""
    chains = {node: chain for document in documents for node, chain in document.chains.items()}
    seen: dict[str, list[Reading]] = {}
    for own, alike in in_order(documents):
        seen[own[0].profile.position] = own
        for reading, others in zip(own, candidates(own, [seen[position] for position in alike]), strict=True):
            for other in (other for other in others if is_supported(reading, other) and not conflict(reading, other)):
                one, two = (chains[str(document_iri(occurrence_name(each)))] for each in (reading, other))
                yield document_features(reading.profile, other.profile) | features(reading, other), one == two
