"""Who says so: the statement that holds each reported event."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from eventgraph.events import Attribution, Event, Filler, Span
from eventgraph.language.sentence import ROOT, Sentence
from eventgraph.schema.roles import BY_NAME, MEDIUM, MESSAGE_ROLES, Meaning

_QUOTATION = re.compile(r'(?:“|(?<![^\s(\[:—-])"(?=\S))(?:[^"“”\n]|\n(?![ \t]*\n)){1,3000}["”]')

type Range = tuple[int, int]


class Hearsay(NamedTuple):
    """An "according to" in a sentence, which is no trigger for the model. Each range is in words."""

    trigger: Range
    source: Range
    clause: Range


def said_clauses(sentence: Sentence, verb: int) -> list[Range]:
    """Return the characters of the clauses under a verb of saying, of which the model may have marked only a part."""
    clauses = sentence.dependents(verb, "ccomp")
    if sentence.relations[verb] == "parataxis" and not clauses:  # "The men, police said, had fled"
        clauses = [sentence.heads[verb]]
    return [sentence.characters(*_extent(sentence, clause)) for clause in clauses]


def hearsay(sentence: Sentence) -> Iterator[Hearsay]:
    """Yield each "according to" that names a source, with the longer of the two clauses beside it."""
    for word, form in enumerate(sentence.words[:-2]):
        source = sentence.heads[word]
        if form.lower() != "according" or sentence.lemmas[word + 1] != "to" or source <= word + 1:
            continue
        claim = sentence.heads[source]
        if claim == ROOT or sentence.lemmas[source] in ("plan", "schedule", "rule"):
            continue
        first, last = _extent(sentence, claim)
        _, source_end = _extent(sentence, source)
        clause = _trimmed(sentence, *max((first, word), (source_end, last), key=_length))
        speaker = _trimmed(sentence, word + 2, source_end)
        if clause and speaker:
            yield Hearsay((word, word + 2), speaker, clause)


def attributed(text: str, events: Sequence[Event], clauses: dict[Span, list[Range]]) -> list[Event]:
    """Give each event the innermost statement that holds it. The events are in the order of their triggers."""
    starts = [event.trigger.start for event in events]
    longest_first = sorted(_scopes(text, events, clauses), key=lambda scope: -_length(scope[0]))
    holders: dict[int, Event] = {}  # by the index of the event that is held
    for (start, end), statement in longest_first:
        own_index = bisect_left(starts, statement.trigger.start)
        for index in range(bisect_left(starts, start), bisect_left(starts, end)):
            holds_the_statement = holders.get(own_index) is events[index]
            if events[index] is not statement and not holds_the_statement:
                holders[index] = statement
    found = list(events)
    for index, statement in holders.items():
        found[index] = replace(events[index], reported_by=Attribution.of(statement.trigger, _speaker(statement)))
    return found


def _scopes(text: str, events: Sequence[Event], clauses: dict[Span, list[Range]]) -> Iterator[tuple[Range, Event]]:
    """Yield the characters of what each statement says, with the statement."""
    quotations = [found.span() for found in _QUOTATION.finditer(text)]
    openings, closings = [each[0] for each in quotations], [each[1] for each in quotations]
    for event in (event for event in events if event.type in MESSAGE_ROLES):
        said = [(each.start, each.end) for each in event.arguments if each.role == MESSAGE_ROLES[event.type]]
        for start, end in said + clauses.get(event.trigger, []):
            yield (start, end), event
            # A quotation goes on past the sentence that names its speaker.
            for opening, closing in quotations[bisect_right(closings, start) : bisect_left(openings, end)]:
                if not opening <= event.trigger.start < closing:
                    yield (opening, closing), event


def _speaker(statement: Event) -> Filler | None:
    roles = (*BY_NAME[Meaning.SPEAKER], MEDIUM)
    return next((filler for role in roles for filler in statement.arguments if filler.role == role), None)


def _length(span: Range) -> int:
    return span[1] - span[0]


def _extent(sentence: Sentence, head: int) -> Range:
    below = [word for word, lineage in enumerate(sentence.lineages) if head in lineage]
    return below[0], below[-1] + 1


def _trimmed(sentence: Sentence, start: int, end: int) -> Range | None:
    words = [word for word in range(start, end) if sentence.upos[word] != "PUNCT"]
    return (words[0], words[-1] + 1) if words else None
