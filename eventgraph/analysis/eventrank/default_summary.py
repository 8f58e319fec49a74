"""The default summary: passages whose phrases many articles have early on, and which say something new."""

import re
from collections import defaultdict
from collections.abc import Sequence, Set
from itertools import pairwise

import numpy as np

from eventgraph.analysis.eventrank.passages import Passage
from eventgraph.analysis.eventrank.scores import is_headline, position_prior, priors
from eventgraph.analysis.eventrank.shortlist import Scores, Shortlist
from eventgraph.analysis.stored_events import StoredEvent
from eventgraph.interpretation.linking_model import built_in_linking
from eventgraph.interpretation.wording import stems, wording

type Phrase = tuple[str, str]  # the stems of two neighbouring words

# A sentence that starts like this is hard to follow without the one before it.
_NEEDS_CONTEXT = re.compile(
    r"\W*(he|she|it|they|his|her|their|this|these|that|but|however|and|i|we|you)\b", re.IGNORECASE
)
# Chosen on GUM's news against its summaries, and on groups of Wikinews articles against headlines and held-out leads.
_EVENTS_POWER = 0.15
_POSITION_POWER = 0.3
_WEIGHT_ANYWHERE = 0.3  # what an article gives a phrase, however late it has it
_NEEDS_CONTEXT_FACTOR = 0.5
# Out of 2. A summary had better be short than say a thing twice.
_MAX_REDUNDANCY = 1.5


def choose(
    candidates: Sequence[Passage], event_scores: Scores, events: Sequence[StoredEvent], gamma: float, words: int
) -> list[Passage]:
    """Return the summary's passages. A passage is penalised for the occurrences and phrases that are told already."""
    candidates = _without_headlines(candidates, events)
    shortlist = Shortlist(candidates, _saliences(candidates, events, event_scores * priors(events)), gamma, words)
    occurrences = {passage: {events[index].occurrence for index in passage.events} for passage in shortlist.passages}
    phrases = {passage: set(_phrases(passage)) for passage in shortlist.passages}
    told: set[object] = set()
    redundancies = np.zeros(len(shortlist.passages))
    while shortlist.can_take_more():
        # The penalty is in proportion to the salience, or any new trifle would beat the main story.
        taken = shortlist.take_best(penalties=redundancies * shortlist.saliences)
        told.update(occurrences[taken], phrases[taken])
        redundancies = np.array(
            [
                _share_in(told, occurrences[passage]) + _share_in(told, phrases[passage])
                for passage in shortlist.passages
            ]
        )
        shortlist.rule_out(redundancies >= _MAX_REDUNDANCY)
    return shortlist.taken


def _without_headlines(candidates: Sequence[Passage], events: Sequence[StoredEvent]) -> Sequence[Passage]:
    """Leave out the headlines, unless there is nothing else."""
    return [passage for passage in candidates if not is_headline(events[passage.events[0]])] or candidates


def _saliences(candidates: Sequence[Passage], events: Sequence[StoredEvent], event_scores: Scores) -> Scores:
    """Return what each passage is worth for each word that it spends."""
    phrases = [_phrases(passage) for passage in candidates]
    positions = [position_prior(events[passage.events[0]]) for passage in candidates]
    weights = _phrase_weights(candidates, phrases, positions)
    saliences = []
    for passage, own_phrases, position in zip(candidates, phrases, positions, strict=True):
        salience = sum(weights[phrase] for phrase in own_phrases)
        salience *= event_scores[list(passage.events)].sum() ** _EVENTS_POWER
        salience *= position**_POSITION_POWER
        if _NEEDS_CONTEXT.match(passage.text):
            salience *= _NEEDS_CONTEXT_FACTOR
        saliences.append(salience / passage.length)
    return np.array(saliences)


def _phrase_weights(
    candidates: Sequence[Passage], phrases: Sequence[list[Phrase]], positions: Sequence[float]
) -> dict[Phrase, float]:
    """Weigh each phrase by how many articles have it, and by how early each of them first has it."""
    first_article_with: dict[object, str] = {}  # a copied sentence counts for its first article alone
    by_article: defaultdict[Phrase, dict[str, float]] = defaultdict(dict)
    for passage, own_phrases, position in zip(candidates, phrases, positions, strict=True):
        article = first_article_with.setdefault(wording(passage.text), passage.document.iri)
        for phrase in own_phrases:
            by_article[phrase].setdefault(article, _WEIGHT_ANYWHERE + position)
    return {phrase: sum(weights.values()) for phrase, weights in by_article.items()}


def _phrases(passage: Passage) -> list[Phrase]:
    return [
        pair for pair in dict.fromkeys(pairwise(stems(passage.text))) if built_in_linking().rarity.has_rare_word(pair)
    ]


def _share_in(told: Set[object], content: Set[object]) -> float:
    return len(content & told) / max(len(content), 1)
