"""The paper's summary: passages whose events rank high and are unlike the events already chosen."""

from collections.abc import Sequence

import numpy as np

from eventgraph.analysis.eventrank.passages import Passage
from eventgraph.analysis.eventrank.relatedness import Relatedness
from eventgraph.analysis.eventrank.shortlist import Scores, Shortlist


def choose(
    candidates: Sequence[Passage], event_scores: Scores, relatedness: Relatedness, gamma: float, words: int
) -> list[Passage]:
    """Return the summary's passages. A passage's salience is the sum of its events' scores."""
    saliences = np.array([event_scores[list(passage.events)].sum() for passage in candidates])
    shortlist = Shortlist(candidates, saliences, gamma, words)
    similarities = np.zeros(len(shortlist.passages))  # of each passage to the most similar one in the summary
    while shortlist.can_take_more():
        taken = shortlist.take_best(penalties=similarities)
        similarities = np.maximum(similarities, _similarities(shortlist.passages, taken, relatedness))
    return shortlist.taken


def _similarities(passages: Sequence[Passage], other: Passage, relatedness: Relatedness) -> Scores:
    """Return each passage's similarity to the other, which is the relatedness of their closest two events."""
    events = np.array([event for passage in passages for event in passage.events], dtype=np.intp)
    closest = relatedness.between(events, np.array(other.events)).max(axis=1)
    first_events = np.cumsum([0, *(len(passage.events) for passage in passages[:-1])])
    return np.maximum.reduceat(closest, first_events)
