"""A document's occurrences, as a function of the document and of the earlier ones that are most like it.

Each report joins the occurrence whose reports it fits best, if that is well enough, or else starts one.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from math import fsum, tanh
from typing import Any

from eventgraph.linking.occurrences.conflicts import conflict, is_a_copy, is_supported, may_be_one_story
from eventgraph.linking.occurrences.features import document_features, features
from eventgraph.linking.occurrences.profiles import Profile, Vector, cosine
from eventgraph.linking.occurrences.readings import Reading

LEAST_LIKENESS = 0.2
_NEIGHBOURS = 8
_MAX_COMPARED = 20  # earlier reports for each block, so that a book costs no more a word than an article
_BEST_PAIRS_SHARE = 0.4  # of a fit; the rest is the mean of all the pairs
_CONFLICT, _UNSUPPORTED = -1.0, 0.2


def most_alike(signature: Vector, earlier: Mapping[str, Vector]) -> list[str]:
    """Their positions, the likest first."""
    scored = sorted(((cosine(signature, other), position) for position, other in earlier.items()), reverse=True)
    return [position for likeness, position in scored[:_NEIGHBOURS] if likeness >= LEAST_LIKENESS]


def occurrence_name(reading: Reading) -> str:
    return reading.profile.key + reading.report.name


def candidates(own: Sequence[Reading], neighbours: Sequence[Sequence[Reading]]) -> list[list[Reading]]:
    """For each report, the earlier ones to compare it with."""
    elsewhere: defaultdict[str, list[Reading]] = defaultdict(list)
    here: defaultdict[str, list[Reading]] = defaultdict(list)
    on_the_story = (each for each in neighbours if may_be_one_story(own[0].profile, each[0].profile))
    for reading in (reading for neighbour in on_the_story for reading in neighbour):
        for block in reading.blocks:
            elsewhere[block].append(reading)
    found = []
    for reading in own:
        blocks = (elsewhere[block][:_MAX_COMPARED] + here[block][-_MAX_COMPARED:] for block in reading.blocks)
        found.append(list(dict.fromkeys(other for block in blocks for other in block)))
        for block in reading.blocks:
            here[block].append(reading)
    return found


def assign(
    own: Sequence[Reading], neighbours: Sequence[Sequence[Reading]], known: Mapping[Reading, str], model: Any
) -> list[str]:
    """The occurrence of each of a document's reports. `known` has those of its neighbours' reports."""

    def weighed(values: Mapping[str, float]) -> float:
        return fsum([model["weights"][name] * value for name, value in values.items() if value])

    @cache
    def bias(other: Profile) -> float:
        return float(model["bias"]) + weighed(document_features(own[0].profile, other))

    def probability(reading: Reading, other: Reading) -> float:
        if conflict(reading, other):
            return _CONFLICT
        if not is_supported(reading, other):
            return _UNSUPPORTED
        return (1 + tanh((bias(other.profile) + weighed(features(reading, other))) / 2)) / 2

    names = dict(known)
    copied = (each for each in reversed(neighbours) if is_a_copy(own[0].profile, each[0].profile))
    twins = {reading.wording: reading for neighbour in copied for reading in neighbour}
    for reading, others in zip(own, candidates(own, neighbours), strict=True):
        if twins and (twin := twins.get(reading.wording)):
            names[reading] = names[twin]
            continue
        rivals: defaultdict[str, list[Reading]] = defaultdict(list)
        for other in others:
            rivals[names[other]].append(other)
        # Without a supported pair, an occurrence is below any threshold.
        hopeful = (name for name, its in rivals.items() if any(is_supported(reading, other) for other in its))
        fits = ((_fit([probability(reading, other) for other in rivals[name]]), name) for name in hopeful)
        fit, name = max(fits, default=(0.0, ""))
        names[reading] = name if fit >= model["threshold"] else occurrence_name(reading)
    return [names[reading] for reading in own]


def _fit(probabilities: Sequence[float]) -> float:
    return _BEST_PAIRS_SHARE * max(probabilities) + (1 - _BEST_PAIRS_SHARE) * fsum(probabilities) / len(probabilities)
