"""Equation 12, and the priors that the default puts on its scores."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from math import log2
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from eventgraph.analysis.eventrank.relatedness import Floats, Relatedness, WordVectors
from eventgraph.analysis.stored_events import StoredEvent
from eventgraph.documents.document import StrPath
from eventgraph.interpretation.wording import wording
from eventgraph.language.analyser import Analyser
from eventgraph.model_folder import ModelFolder
from eventgraph.schema.roles import MESSAGE_ROLES, VAGUE_TYPES

LANDMARKS = 2000
_ROWS_AT_A_TIME = 1000
_CONVERGED, _MAX_ITERATIONS = 1e-5, 200
_HALVED_AFTER = 150  # characters into the article's body
_DATE_LINE = 40  # characters that may stand between a headline and the first sentence
_SAYS_LITTLE = 0.15


def word_vectors_of(model: StrPath | None) -> WordVectors:
    return Analyser(ModelFolder(None if model is None else Path(model))).static_vectors


def page_rank(weights: Floats, damping: float) -> NDArray[np.float64]:
    """Return PageRank's scores. As in equation 12, weights[i, j] passes j's score to i, shared out by j's own row."""
    scores, outgoing = np.full(len(weights), 1 / len(weights)), weights.sum(axis=1).clip(1e-9)
    for _ in range(_MAX_ITERATIONS):
        before, scores = (
            scores,
            (1 - damping) / len(weights) + damping * (weights @ (scores / outgoing).astype(np.float32)),
        )
        scores = scores.astype(np.float64) / (scores.sum() or 1)  # the weights are not symmetric, so some would leak
        if np.abs(scores - before).sum() < _CONVERGED:
            break
    return scores


def event_rank(related: Relatedness, damping: float, landmarks: int = LANDMARKS) -> NDArray[np.float64]:
    """Return each event's score, with a mean of 1. They are exact for up to `landmarks` events.

    Past that, the sums of equation 12 are taken over a fixed random sample. Every event is related to every other, so
    a sample estimates them well, and the cost grows only in line with the number of events.
    """
    everything = np.arange(related.size)
    sample = np.sort(np.random.default_rng(0).permutation(everything)[:landmarks])
    among = related.between(sample, sample)
    np.fill_diagonal(among, 0)
    scores = page_rank(among, damping)
    if len(sample) < related.size:
        passed = (scores / among.sum(axis=1).clip(1e-9)).astype(np.float32)
        received = [
            related.between(rows, sample) @ passed
            for rows in np.array_split(everything, related.size // _ROWS_AT_A_TIME + 1)
        ]
        scores = np.concatenate(received).astype(np.float64)
        scores[sample] = among @ passed  # no event passes anything to itself
        scores = (1 - damping) / len(sample) + damping * scores
    return np.asarray(scores / (scores.mean() or 1))


def priors(events: Sequence[StoredEvent]) -> NDArray[np.float64]:
    """Return a weight for each event: higher if it is early and has many sources, lower if it is only "said"."""
    reports = defaultdict(list)
    for event in events:
        reports[event.occurrence].append(event)
    sources = {occurrence: source_count(own) for occurrence, own in reports.items()}
    weights = [
        position_prior(event)
        * (1 + log2(sources[event.occurrence]))
        * event.confidence
        * (_SAYS_LITTLE if event.full_type in MESSAGE_ROLES or event.full_type in VAGUE_TYPES else 1)
        for event in events
    ]
    return np.array(weights)


def source_count(reports: Sequence[StoredEvent]) -> int:
    """Count an occurrence's sources. Articles that tell it in the very same sentence have it from one."""
    if len(reports) == 1:
        return 1
    told: set[str] = set()
    count = 0
    for _, own in groupby(reports, lambda event: event.document.iri):
        sentences = {wording(event.sentence.text) for event in own}
        count += told.isdisjoint(sentences)
        told |= sentences
    return count


def position_prior(event: StoredEvent) -> float:
    into_the_body = max(event.sentence.start - len(event.document.title or "") - _DATE_LINE, 0)
    return 1 / (1 + into_the_body / _HALVED_AFTER)


def is_headline(event: StoredEvent) -> bool:
    return bool(event.document.title) and event.sentence.text.strip() in str(event.document.title)
