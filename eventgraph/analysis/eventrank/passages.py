"""What a summary can be made of: sentences, or the parts of them that cover an event."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from eventgraph.analysis.stored_events import Source, StoredEvent
from eventgraph.events import Status

# Where one of these stands outside a part, cutting it off could change what the sentence claims.
_QUALIFIER = re.compile(
    r"\b(no|not|never|neither|nor|none|nobody|without|if|unless|whether|may|might|could|would|according|allege\w*|"
    r"accus\w+|suspect\w*|reportedly|report(s|ed)|rumou?r\w*|sa(id|ys?)|told|claim\w*|den(y|ie[sd])|believ\w+|false\w*|"
    r"likely|possibl\w+|apparent\w*|fear\w*|fail\w*|refus\w+)\b|n['’]t\b|[?\"“”]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Passage:
    text: str
    document: Source
    start: int
    end: int
    events: tuple[int, ...]  # their places in the selection

    @property
    def length(self) -> int:
        return len(self.text.split())

    def overlaps(self, other: Passage) -> bool:
        return self.document == other.document and self.start < other.end and other.start < self.end


def sentences(events: Sequence[StoredEvent]) -> list[Passage]:
    grouped = groupby(range(len(events)), lambda at: (events[at].document, events[at].sentence.start))
    return [_whole(events, tuple(places)) for _, places in grouped]


def parts(events: Sequence[StoredEvent], is_guarded: bool = True) -> list[Passage]:
    """Return the words that cover each event or, with the guard, its whole sentence if a cut could mislead."""
    found = []
    for at, event in enumerate(events):
        spans = [event.trigger, *event.arguments]
        start, end = min(span.start for span in spans), max(span.end for span in spans)
        first, last = start - event.sentence.start, end - event.sentence.start
        outside = f"{event.sentence.text[:first]} {event.sentence.text[last:]}"
        is_qualified = event.status is not Status.ASSERTED or event.reported_by or _QUALIFIER.search(outside)
        has_subject = any(filler.start < event.trigger.start for filler in event.arguments)
        if is_guarded and (is_qualified or not has_subject):
            found.append(_whole(events, (at,)))
        else:
            text = " ".join(event.sentence.text[first:last].split()).rstrip(",;:")
            full_stop = "." if text[-1:].isalnum() else ""
            found.append(Passage(text[:1].upper() + text[1:] + full_stop, event.document, start, end, (at,)))
    return found


def _whole(events: Sequence[StoredEvent], places: tuple[int, ...]) -> Passage:
    """Return a whole sentence, with its speaker added if only another sentence names one."""
    event = events[places[0]]
    text = " ".join(event.sentence.text.split())
    for source in filter(None, (events[at].reported_by for at in places)):
        if source.trigger.text not in text:
            text += f" ({source.speaker or 'someone'} {source.trigger.text})"
    return Passage(text, event.document, event.sentence.start, event.sentence.end, places)
