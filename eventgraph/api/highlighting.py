"""A text cut into runs of words, each with what it is to the events there."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from eventgraph.analysis.stored_events import StoredEvent
from eventgraph.events import Filler, Span


class Run(NamedTuple):
    text: str
    trigger_of: StoredEvent | None
    role: str | None  # in the chosen event
    ends_role: bool
    roles: str  # in any event
    entity: str | None  # its IRI
    sentence_start: int | None  # if a sentence with events starts here


def runs(text: str, start: int, events: Sequence[StoredEvent], chosen: StoredEvent | None) -> Iterator[Run]:
    """Cut a text that begins at the offset `start` at each sentence and around each trigger and filler."""
    sentences = {event.sentence.start for event in events}
    cuts = {start, start + len(text), *sentences}
    opening: defaultdict[int, list[tuple[Span, StoredEvent]]] = defaultdict(list)
    for event in events:
        for span in (event.trigger, *event.arguments):
            opening[span.start].append((span, event))
            cuts |= {span.start, span.end}
    covering: list[tuple[Span, StoredEvent]] = []  # fillers nest and overlap
    for first, last in pairwise(sorted(cut for cut in cuts if start <= cut <= start + len(text))):
        covering = [(span, event) for span, event in (*covering, *opening.get(first, ())) if span.end > first]
        triggered = [event for span, event in covering if span is event.trigger]
        triggered.sort(key=lambda event: event is not chosen)
        fillers = [(span, event) for span, event in covering if isinstance(span, Filler)]
        fillers.sort(key=lambda pair: len(pair[0].text))
        own = next((filler for filler, event in fillers if event is chosen), None)
        entities = fillers[0][0].entities if fillers else ()  # those of the innermost
        yield Run(
            text=text[first - start : last - start],
            trigger_of=triggered[0] if triggered else None,
            role=own.role if own else None,
            ends_role=own is not None and own.end == last,
            roles="; ".join(f"{filler.role} of {event.trigger.text}" for filler, event in fillers),
            entity=entities[0].iri if len(entities) == 1 else None,
            sentence_start=first if first in sentences else None,
        )


def sentence_runs(events: Sequence[StoredEvent], chosen: StoredEvent | None) -> Iterator[Run]:
    """Cut the sentences that hold events, which are all the text that a document from an export has."""
    for sentence, own in groupby(events, lambda event: event.sentence):
        yield from runs(f"{sentence.text}\n\n", sentence.start, list(own), chosen)
