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
    grouped = groupby(range(len(events)), lambda at: (events[at].document, events[at].sentence_start))
    return [_whole(events, tuple(places)) for _, places in grouped]


def parts(events: Sequence[StoredEvent], is_guarded: bool = True) -> list[Passage]:
    """One for each event. The paper's have no guard; ours are the whole sentence wherever a cut could mislead."""
    found = []
    for at, event in enumerate(events):
        spans = [(event.start, event.trigger), *((filler.start, filler.words) for filler in event.fillers)]
        start, end = min(each for each, _ in spans), max(each + len(words) for each, words in spans)
        first, last = start - event.sentence_start, end - event.sentence_start
        outside = f"{event.sentence[:first]} {event.sentence[last:]}"
        is_qualified = event.status is not Status.ASSERTED or event.reported_by or _QUALIFIER.search(outside)
        has_subject = any(filler.start < event.start for filler in event.fillers)
        if is_guarded and (is_qualified or not has_subject):
            found.append(_whole(events, (at,)))
        else:
            text = " ".join(event.sentence[first:last].split()).rstrip(",;:")
            found.append(
                Passage(text[:1].upper() + text[1:] + "." * (text[-1:].isalnum()), event.document, start, end, (at,))
            )
    return found


def _whole(events: Sequence[StoredEvent], places: tuple[int, ...]) -> Passage:
    """A sentence from the middle of a quotation is given the speaker whom another sentence names."""
    event = events[places[0]]
    text = " ".join(event.sentence.split())
    for source in filter(None, (events[at].reported_by for at in places)):
        speaker, _, verb = source.removesuffix(")").rpartition(" (")
        if verb not in text:
            text += f" ({speaker} {verb})"
    return Passage(text, event.document, event.sentence_start, event.sentence_start + len(event.sentence), places)
