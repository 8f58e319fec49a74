"""An article's occurrences, as a function of the article and of the earlier ones that are most like it.

Each event joins the occurrence whose events it fits best, if that is well enough, or else starts one. An occurrence is
known here by the IRI of the event that started it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import fsum, tanh

from eventgraph.derived.occurrences.conflicts import in_conflict
from eventgraph.derived.occurrences.features import document_features, pair_features
from eventgraph.derived.occurrences.mentions import Mention
from eventgraph.derived.occurrences.profiles import Profile
from eventgraph.derived.occurrences.support import is_a_copy, is_supported, may_be_one_story
from eventgraph.interpretation.linking_model import Classifier
from eventgraph.interpretation.wording import Vector, cosine

LEAST_LIKENESS = 0.2
_NEIGHBOURS = 8
_MAX_COMPARED = 20  # earlier mentions for each blocking key, so that a book costs no more a word than an article
_BEST_PAIRS_SHARE = 0.4  # of a fit; the rest is the mean of all the pairs
_CONFLICT, _UNSUPPORTED = -1.0, 0.2  # scores that stand in for the model's probability


def most_alike(signature: Vector, earlier: Mapping[str, Vector]) -> list[str]:
    """Return the positions of the earlier articles that are most like this one, the likest first."""
    scored = sorted(((cosine(signature, other), position) for position, other in earlier.items()), reverse=True)
    return [position for likeness, position in scored[:_NEIGHBOURS] if likeness >= LEAST_LIKENESS]


def antecedents(own: Sequence[Mention], neighbours: Sequence[Sequence[Mention]]) -> list[list[Mention]]:
    """Return, for each of an article's mentions, the earlier ones to compare it with."""
    elsewhere: defaultdict[str, list[Mention]] = defaultdict(list)
    for neighbour in neighbours:
        if may_be_one_story(own[0].profile, neighbour[0].profile):
            for mention in neighbour:
                for key in mention.blocking_keys:
                    elsewhere[key].append(mention)
    here: defaultdict[str, list[Mention]] = defaultdict(list)
    found = []
    for mention in own:
        earlier = []
        for key in mention.blocking_keys:
            earlier += elsewhere[key][:_MAX_COMPARED] + here[key][-_MAX_COMPARED:]
        found.append(list(dict.fromkeys(earlier)))
        for key in mention.blocking_keys:
            here[key].append(mention)
    return found


def assign(
    own: Sequence[Mention], neighbours: Sequence[Sequence[Mention]], known: Mapping[Mention, str], model: Classifier
) -> list[str]:
    """Return the occurrence of each of an article's mentions. `known` has those of its neighbours' mentions."""
    occurrences, scorer = dict(known), _Scorer(model)
    copies = [each for each in reversed(neighbours) if is_a_copy(own[0].profile, each[0].profile)]
    originals = {mention.copy_key: mention for copy in copies for mention in copy}  # the likest copy's come last
    for mention, earlier in zip(own, antecedents(own, neighbours), strict=True):
        if originals and mention.copy_key in originals:
            occurrences[mention] = occurrences[originals[mention.copy_key]]
            continue
        clusters: defaultdict[str, list[Mention]] = defaultdict(list)
        for other in earlier:
            clusters[occurrences[other]].append(other)
        fits = [
            (scorer.fit(mention, members), occurrence)
            for occurrence, members in clusters.items()
            if any(is_supported(mention, member) for member in members)  # or it is below any threshold
        ]
        fit, best = max(fits, default=(0.0, ""))
        occurrences[mention] = best if fit >= model.threshold else mention.iri
    return [occurrences[mention] for mention in own]


class _Scorer:
    """Scores the mentions of one article against earlier ones."""

    def __init__(self, model: Classifier) -> None:
        self._model = model
        self._document_odds: dict[Profile, float] = {}

    def fit(self, mention: Mention, members: Sequence[Mention]) -> float:
        scores = [self._score(mention, member) for member in members]
        return _BEST_PAIRS_SHARE * max(scores) + (1 - _BEST_PAIRS_SHARE) * fsum(scores) / len(scores)

    def _score(self, mention: Mention, other: Mention) -> float:
        if in_conflict(mention, other):
            return _CONFLICT
        if not is_supported(mention, other):
            return _UNSUPPORTED
        if other.profile not in self._document_odds:
            of_documents = self._weighed(document_features(mention.profile, other.profile))
            self._document_odds[other.profile] = self._model.bias + of_documents
        log_odds = self._document_odds[other.profile] + self._weighed(pair_features(mention, other))
        return (1 + tanh(log_odds / 2)) / 2  # the logistic function, in a form that cannot overflow

    def _weighed(self, features: Mapping[str, float]) -> float:
        return fsum([self._model.weights[name] * value for name, value in features.items() if value])
