"""A text cut into runs of words, each with what it is to the events there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from eventgraph.analysis.stored_events import Filler, StoredEvent


class Run(NamedTuple):
    text: str
    trigger_of: StoredEvent | None
    role: str | None  # in the chosen event
    ends_role: bool
    roles: str  # in any event
    entity: str | None  # its IRI
    sentence_start: int | None  # if a sentence with events starts here


def runs(text: str, start: int, events: Sequence[StoredEvent], chosen: StoredEvent | None) -> Iterator[Run]:
    """`text` begins at the offset `start`. Fillers nest and overlap, so it is cut wherever any begins or ends."""
    opening: defaultdict[int, list[tuple[int, StoredEvent, Filler | None]]] = defaultdict(list)
    sentences = {event.sentence_start for event in events}
    for event in events:
        opening[event.start].append((event.start + len(event.trigger), event, None))
        for filler in event.fillers:
            opening[filler.start].append((filler.start + len(filler.words), event, filler))
    cuts = {start, start + len(text), *sentences, *opening, *(end for each in opening.values() for end, *_ in each)}
    spans: list[tuple[int, StoredEvent, Filler | None]] = []
    for first, last in pairwise(sorted(cut for cut in cuts if start <= cut <= start + len(text))):
        spans = [span for span in (*spans, *opening.get(first, ())) if span[0] > first]
        triggers = sorted((event for _, event, filler in spans if not filler), key=lambda event: event is not chosen)
        fillers = sorted(
            ((end, event, each) for end, event, each in spans if each), key=lambda span: len(span[2].words)
        )
        own = next(((end, filler.role) for end, event, filler in fillers if event is chosen), (0, None))
        yield Run(
            text[first - start : last - start],
            next(iter(triggers), None),
            own[1],
            own[0] == last,
            "; ".join(f"{filler.role} of {event.trigger}" for _, event, filler in fillers),
            next((filler.entities[0] for *_, filler in fillers[:1] if len(filler.entities) == 1), None),
            first if first in sentences else None,
        )


def sentence_runs(events: Sequence[StoredEvent], chosen: StoredEvent | None) -> Iterator[Run]:
    """For a document from an export, which has no text but the sentences that hold events."""
    for (start, text), own in groupby(events, lambda event: (event.sentence_start, event.sentence)):
        yield from runs(f"{text}\n\n", start, list(own), chosen)
