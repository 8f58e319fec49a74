"""Equation 13: the passages that are salient and unlike those already chosen."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from eventgraph.analysis.eventrank import passages
from eventgraph.analysis.eventrank.passages import Passage
from eventgraph.analysis.eventrank.relatedness import Relatedness, WordVectors
from eventgraph.analysis.eventrank.scores import event_rank, is_headline, position_prior, priors, word_vectors_of
from eventgraph.analysis.eventrank.settings import Settings
from eventgraph.analysis.stored_events import Source, StoredEvent
from eventgraph.documents.document import StrPath
from eventgraph.errors import QueryError
from eventgraph.linking.occurrences.profiles import stems, wording
from eventgraph.linking.occurrences.readings import is_telling

_GAMMA, _GAMMA_OF_PARTS = 0.7, 0.65
_MAX_CANDIDATES = 2000
_LEANS_ON_ANOTHER = re.compile(
    r"\W*(he|she|it|they|his|her|their|this|these|that|but|however|and|i|we|you)\b", re.IGNORECASE
)
# Chosen on GUM's news against its summaries, and on groups of Wikinews articles against headlines and held-out leads.
_EVENTS_POWER, _POSITION_POWER, _ANYWHERE, _LEANING = 0.15, 0.3, 0.3, 0.5


@dataclass(frozen=True)
class Summary:
    passages: tuple[Passage, ...]  # in the order of publication, and then of the text

    @property
    def text(self) -> str:
        return "\n".join(passage.text for passage in self.passages)

    @property
    def sources(self) -> list[Source]:
        return list(dict.fromkeys(passage.document for passage in self.passages))

    def __str__(self) -> str:
        return self.text


def summarize(
    events: Sequence[StoredEvent], settings: Settings, model: StrPath | None, words: int, in_parts: bool
) -> Summary:
    if words < 1:
        raise QueryError(f"A summary has at least one word, not {words}.")
    if not events:
        return Summary(())
    return summary_of(events, passages.parts(events) if in_parts else None, word_vectors_of(model), settings, words)


def summary_of(
    events: Sequence[StoredEvent],
    parts: list[Passage] | None,
    word_vectors: WordVectors,
    settings: Settings,
    words: int,
) -> Summary:
    """Of these parts or, with None, of whole sentences."""
    related = Relatedness(events, word_vectors, settings)
    scores = event_rank(related, settings.damping)
    candidates = [each for each in parts or passages.sentences(events) if each.length <= words]
    if settings.is_paper:
        saliences = np.array([scores[list(each.events)].sum() for each in candidates])
    else:
        candidates = [each for each in candidates if not is_headline(events[each.events[0]])] or candidates
        saliences = _saliences(candidates, events, scores * priors(events))
    best = np.sort(np.argsort(-saliences, kind="stable")[:_MAX_CANDIDATES])
    gamma = (_GAMMA_OF_PARTS if parts else _GAMMA) if settings.gamma is None else settings.gamma
    chosen = _most_marginal([candidates[at] for at in best], saliences[best], events, related, gamma, words, settings)
    return Summary(tuple(sorted(chosen, key=lambda passage: passage.events[0])))


def _saliences(
    candidates: Sequence[Passage], events: Sequence[StoredEvent], scores: NDArray[np.float64]
) -> NDArray[np.float64]:
    """For each word that it spends: how many articles have its phrases and how early, and its events' scores."""
    phrases = [_phrases(each.text) for each in candidates]
    positions = [position_prior(events[each.events[0]]) for each in candidates]
    earliest: defaultdict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    origins = {wording(each.text): each.document.iri for each in reversed(candidates)}  # a copy adds no weight
    for passage, own, position in reversed(list(zip(candidates, phrases, positions, strict=True))):
        for phrase in own:
            earliest[phrase][origins[wording(passage.text)]] = _ANYWHERE + position
    weights = {phrase: sum(by_document.values()) for phrase, by_document in earliest.items()}
    return np.array(
        [
            sum(map(weights.__getitem__, own))
            * scores[list(each.events)].sum() ** _EVENTS_POWER
            * position**_POSITION_POWER
            * (_LEANING if _LEANS_ON_ANOTHER.match(each.text) else 1)
            / each.length
            for each, own, position in zip(candidates, phrases, positions, strict=True)
        ]
    )


def _phrases(text: str) -> list[tuple[str, str]]:
    return [pair for pair in dict.fromkeys(pairwise(stems(text))) if is_telling(pair)]


def _most_marginal(
    candidates: Sequence[Passage],
    saliences: NDArray[np.float64],
    events: Sequence[StoredEvent],
    related: Relatedness,
    gamma: float,
    words: int,
    settings: Settings,
) -> Iterator[Passage]:
    """The paper's likeness of passages is that of their likest events. Ours is how much has been told already."""
    saliences = saliences / (saliences.max(initial=0) or 1)
    lengths = np.array([each.length for each in candidates])
    members = np.array([at for each in candidates for at in each.events], dtype=np.intp)
    firsts = np.cumsum([0, *(len(each.events) for each in candidates)])[:-1]
    contents = [({events[at].occurrence for at in each.events}, set(_phrases(each.text))) for each in candidates]
    told: set[object] = set()
    likeness, is_open = np.zeros(len(candidates)), np.ones(len(candidates), bool)
    while (is_open := is_open & (lengths <= words)).any():
        penalties = (
            likeness if settings.is_paper else likeness * saliences
        )  # or any new trifle would beat the main story
        at = int(np.where(is_open, gamma * saliences - (1 - gamma) * penalties, -np.inf).argmax())
        yield (chosen := candidates[at])
        words -= chosen.length
        is_open &= [each.text != chosen.text and not each.overlaps(chosen) for each in candidates]
        if settings.is_paper:
            nearest = related.between(members, np.array(chosen.events)).max(axis=1)
            likeness = np.maximum(likeness, np.maximum.reduceat(nearest, firsts))
        else:
            told = told.union(*contents[at])
            likeness = np.array([sum(len(own & told) / max(len(own), 1) for own in each) for each in contents])
            is_open &= likeness < 1.5  # a summary had better be short than say a thing twice
