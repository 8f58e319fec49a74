"""Annotated sentences, analysed, with what the local model proposes for them."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from eventgraph.extraction.candidates import Trigger
from eventgraph.extraction.local import EventOption, LocalModel
from eventgraph.language.analyser import Analyser
from eventgraph.language.passages import passages
from eventgraph.language.sentence import Sentence
from eventgraph.training.corpora.framenet import AnnotatedSentence, Annotation
from eventgraph.training.encoder.targets import word_span


class Analysed(NamedTuple):
    """A sentence, or one part of a sentence that is too long for the encoder, with the whole sentence's annotation."""

    gold: AnnotatedSentence
    sentence: Sentence

    def events(self, types: Container[str]) -> dict[tuple[int, int, str], Annotation]:
        """The annotations of these types whose trigger is in this part, by (start, end, type) in words."""
        spans = ((word_span(self.sentence.tokens, each.trigger), each) for each in self.gold.annotations)
        return {(*span, each.frame): each for span, each in spans if span and each.frame in types}


class Proposal(NamedTuple):
    analysed: Analysed
    options: list[EventOption]


def analyse(sentences: Iterable[AnnotatedSentence], analyser: Analyser) -> list[Analysed]:
    """FrameNet's sentence boundaries are kept; the tokens are ours."""
    return [Analysed(gold, part) for gold in sentences for part in analyser.analyse_whole(gold.text)]


def propose(parts: Sequence[Analysed], local: LocalModel) -> list[list[Proposal]]:
    """The parts with their options, in passages."""
    return [
        list(map(Proposal, passage, local.passage_options([part.sentence for part in passage]), strict=True))
        for passage in _passages(parts)
    ]


def propose_given_types(parts: Sequence[Analysed], local: LocalModel, types: Container[str]) -> list[list[Proposal]]:
    return [
        [Proposal(part, local.given(part.sentence, as_triggers(part.events(types)))) for part in passage]
        for passage in _passages(parts)
    ]


def as_triggers(events: Iterable[tuple[int, int, str]]) -> list[tuple[Trigger, str]]:
    return [(Trigger(start, end), name) for start, end, name in events]


def _passages(parts: Sequence[Analysed]) -> Iterator[Sequence[Analysed]]:
    """Sentences that nobody annotated are missing, and a passage stops at such a gap."""
    runs: list[list[Analysed]] = []
    for part in parts:
        before = runs[-1][-1].gold if runs else None
        if not (before and before.document == part.gold.document and part.gold.number <= before.number + 1):
            runs.append([])
        runs[-1].append(part)
    for run in runs:
        remaining = iter(run)
        yield from (list(islice(remaining, len(passage))) for passage in passages(part.sentence for part in run))
