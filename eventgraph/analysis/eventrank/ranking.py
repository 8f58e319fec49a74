"""The main occurrences of a selection."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from eventgraph.analysis.eventrank.relatedness import Relatedness
from eventgraph.analysis.eventrank.scores import event_rank, is_headline, priors, source_count, word_vectors_of
from eventgraph.analysis.eventrank.settings import Settings
from eventgraph.analysis.stored_events import StoredEvent
from eventgraph.documents.document import StrPath


def rank(
    events: Sequence[StoredEvent], settings: Settings, model: StrPath | None
) -> tuple[list[dict[str, Any]], dict[str, float]]:
    """A row for each occurrence, which is that of its best report, and the score of each event and occurrence."""
    if not events:
        return [], {}
    scores = event_rank(Relatedness(events, word_vectors_of(model), settings), settings.damping)
    scores = scores if settings.is_paper else scores * priors(events)
    reports: defaultdict[str, list[tuple[float, StoredEvent]]] = defaultdict(list)
    for score, event in zip(scores.round(6).tolist(), events, strict=True):
        reports[event.occurrence].append((score, event))
    rows = sorted((_row(own, settings) for own in reports.values()), key=lambda row: -row["score"])
    by_iri = {event.iri: score for own in reports.values() for score, event in own}
    return rows, by_iri | {row["occurrence"]: row["score"] for row in rows}


def _row(reports: list[tuple[float, StoredEvent]], settings: Settings) -> dict[str, Any]:
    _, best = max(reports, key=lambda pair: (not is_headline(pair[1]), pair[0]))
    scores = [score for score, _ in reports]
    # The prior has already counted the sources.
    score = max(scores) if settings.is_paper else max(scores) + (sum(scores) - max(scores)) / len(scores)
    counts = {"sources": source_count([event for _, event in reports]), "reports": len(reports)}
    return {"score": round(score, 3), **counts, **best.to_dict()}
