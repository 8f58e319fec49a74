"""Who says so: the statement that holds each reported event."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from eventgraph.events import Attribution, Event, Span
from eventgraph.language.sentence import ROOT, Sentence

# Types that put something forward as true, with the role for what is put forward.
REPORTING = dict.fromkeys(
    "Statement Telling Affirm_or_deny Communication Communication_response Communication_manner Communication_noise "
    "Communication_means Warning Bragging Text_creation".split(),
    "Message",
)
REPORTING |= {"Reveal_secret": "Information", "Reporting": "Behavior", "Complaining": "Complaint"}
REPORTING |= {"Judgment_communication": "Reason", "Predicting": "Eventuality", "Reasoning": "Content"}
_QUOTATION = re.compile(r'(?:“|(?<![^\s(\[:—-])"(?=\S))(?:[^"“”\n]|\n(?![ \t]*\n)){1,3000}["”]')

type Range = tuple[int, int]


class Hearsay(NamedTuple):
    """ "According to", which is no trigger for the model: its words, the source's, and the clause's."""

    trigger: Range
    source: Range
    clause: Range


def said_clauses(sentence: Sentence, verb: int) -> list[Range]:
    """The characters of what the tree puts in a speaker's mouth, where the model may have marked a part or nothing."""
    clauses = sentence.dependents(verb, "ccomp")
    if sentence.relations[verb] == "parataxis" and not clauses:  # "The men, police said, had fled"
        clauses = [sentence.heads[verb]]
    return [sentence.characters(*_extent(sentence, clause)) for clause in clauses]


def hearsay(sentence: Sentence) -> Iterator[Hearsay]:
    for word, form in enumerate(sentence.words[:-2]):
        source = sentence.heads[word]
        if form.lower() == "according" and sentence.lemmas[word + 1] == "to" and source > word + 1:
            if (claim := sentence.heads[source]) == ROOT or sentence.lemmas[source] in ("plan", "schedule", "rule"):
                continue
            (first, last), end = _extent(sentence, claim), _extent(sentence, source)[1]
            clause = max((first, word), (end, last), key=lambda span: span[1] - span[0])
            if (words := _trimmed(sentence, *clause)) and (who := _trimmed(sentence, word + 2, end)):
                yield Hearsay((word, word + 2), who, words)


def attributed(text: str, events: Sequence[Event], clauses: dict[Span, list[Range]]) -> list[Event]:
    """The events, in the order of their triggers, each with the innermost statement that holds it."""
    quotations = [found.span() for found in _QUOTATION.finditer(text)]
    openings, closings = [each[0] for each in quotations], [each[1] for each in quotations]
    starts = [event.trigger.start for event in events]
    scopes: list[tuple[Range, Event]] = []
    for event in (event for event in events if event.type in REPORTING):
        said = [(each.start, each.end) for each in event.arguments if each.role == REPORTING[event.type]]
        for start, end in said + clauses.get(event.trigger, []):
            # A quotation goes on past the sentence that names its speaker.
            around = quotations[bisect_right(closings, start) : bisect_left(openings, end)]
            outside = (span for span in around if not span[0] <= event.trigger.start < span[1])
            scopes += [(span, event) for span in ((start, end), *outside)]
    holders: dict[int, Event] = {}
    for (start, end), statement in sorted(scopes, key=lambda scope: scope[0][0] - scope[0][1]):
        for index in range(bisect_left(starts, start), bisect_left(starts, end)):
            if (
                events[index] is not statement
                and holders.get(bisect_left(starts, statement.trigger.start)) is not events[index]
            ):
                holders[index] = statement
    return [
        replace(event, reported_by=_attribution(holders[index])) if index in holders else event
        for index, event in enumerate(events)
    ]


def _attribution(statement: Event) -> Attribution:
    speaker = statement.speaker
    names = " and ".join(entity.name for entity in speaker.entities) if speaker else ""
    return Attribution(statement.trigger, names or (speaker.text if speaker else None))


def _extent(sentence: Sentence, head: int) -> Range:
    below = [word for word, lineage in enumerate(sentence.lineages) if head in lineage]
    return below[0], below[-1] + 1


def _trimmed(sentence: Sentence, start: int, end: int) -> Range | None:
    words = [word for word in range(start, end) if sentence.upos[word] != "PUNCT"]
    return (words[0], words[-1] + 1) if words else None
