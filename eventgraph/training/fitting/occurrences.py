"""The tables and the log-linear model that occurrences are judged by."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from eventgraph.derived.articles import article_of
from eventgraph.derived.occurrences.clustering import antecedents, most_alike
from eventgraph.derived.occurrences.conflicts import in_conflict
from eventgraph.derived.occurrences.features import document_features, pair_features
from eventgraph.derived.occurrences.mentions import Mention, mentions_in
from eventgraph.derived.occurrences.profiles import Profile
from eventgraph.derived.occurrences.support import is_supported
from eventgraph.interpretation.linking_model import LinkingModel
from eventgraph.interpretation.wording import Vector, stems
from eventgraph.schema.types import Schema
from eventgraph.training.corpora.ecb import LabelledDocument

_L2 = 20.0
_LEAST_DOCUMENTS = 3
_OTHER_SIDES = ("Causative_of", "Inchoative_of", "Perspective_on", "Inheritance")
_MAX_FAMILY = 8  # a type with more children, such as Event, says too little about them


def rarities(articles: Iterable[str]) -> dict[str, Any]:
    """Return each stem's inverse document frequency."""
    texts = [set(stems(article)) for article in articles]
    counts = Counter(stem for text in texts for stem in text)
    words = {stem: round(log(len(texts) / n), 1) for stem, n in sorted(counts.items()) if n >= _LEAST_DOCUMENTS}
    return {"unseen": round(log(len(texts) / (_LEAST_DOCUMENTS - 1)), 1), "words": words}


def related_types(schema: Schema) -> dict[str, list[str]]:
    links = [(each.child, each.parent) for each in schema.relations if each.kind in _OTHER_SIDES]
    sizes = Counter(parent for _, parent in links)
    related: defaultdict[str, list[str]] = defaultdict(list)
    for child, parent in sorted(set(links)):
        if sizes[parent] <= _MAX_FAMILY:
            related[child].append(parent)
    return dict(related)


def fit_occurrences(documents: Sequence[LabelledDocument], linking: LinkingModel) -> dict[str, Any]:
    """Fit the bias and weights. `linking` gives the rarities and related types that the features need."""
    pairs = list(_labelled_pairs(documents, linking))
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


def _labelled_pairs(
    documents: Sequence[LabelledDocument], linking: LinkingModel
) -> Iterator[tuple[dict[str, float], bool]]:
    """Yield the features of each pair of events that the model would be asked about, and whether they corefer."""
    chains = {node: chain for document in documents for node, chain in document.chains.items()}
    extractions = (document.extraction for document in documents if document.extraction.events)
    articles = [
        article_of(each.document.key, each.document.title, each.document.date, each.events) for each in extractions
    ]
    signatures: dict[str, Vector] = {}
    mentions: dict[str, list[Mention]] = {}
    for article in sorted(articles, key=lambda article: article.position):
        profile = Profile(article, linking)
        own, alike = mentions_in(profile), most_alike(profile.signature, signatures)
        signatures[article.position], mentions[article.position] = profile.signature, own
        for mention, earlier in zip(own, antecedents(own, [mentions[position] for position in alike]), strict=True):
            for other in earlier:
                if is_supported(mention, other) and not in_conflict(mention, other):
                    features = document_features(profile, other.profile) | pair_features(mention, other)
                    yield features, chains[mention.iri] == chains[other.iri]
