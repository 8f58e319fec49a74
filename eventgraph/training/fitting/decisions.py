"""Annotations as training examples for the two log-linear models."""

from collections.abc import Container, Iterable, Iterator

from eventgraph.extraction.local import LocalModel
from eventgraph.extraction.log_linear import Context, Option
from eventgraph.training.corpora.framenet import AnnotatedSentence
from eventgraph.training.fitting.log_linear import Decision
from eventgraph.training.fitting.proposals import Analysed, as_triggers

# An exemplar was picked for holding its frame. This feature takes up that bias, and no real text has it.
_EXEMPLAR = {"exemplar": 1.0}
_EXEMPLAR_WEIGHT = 0.3

type Sourced = tuple[AnnotatedSentence, Decision]


def type_decisions(parts: Iterable[Analysed], local: LocalModel, types: Container[str]) -> Iterator[Sourced]:
    for part in parts:
        events, marked = part.events(types), {annotation.trigger for annotation in part.gold.annotations}
        for trigger in local.candidates.triggers(part.sentence):
            is_judged = part.gold.document or part.sentence.characters(trigger.start, trigger.end) in marked
            # FrameNet's annotators could not mark an added word, so only our own labels can judge one.
            if is_judged and (part.gold.is_news or not any(sense.is_expanded for sense, _ in trigger.options)):
                is_right = [(trigger.start, trigger.end, sense.frame) in events for sense, _ in trigger.options]
                yield _decision(local.type_context(part.sentence, trigger), is_right, part.gold)


def role_decisions(parts: Iterable[Analysed], local: LocalModel, types: Container[str]) -> Iterator[Sourced]:
    for part in parts:
        events = {event: each.fillers for event, each in part.events(types).items() if each.fillers is not None}
        for gold, contexts in zip(
            events.values(), local.role_contexts(part.sentence, as_triggers(events)), strict=True
        ):
            for filler, _, _, context in contexts:
                span = part.sentence.characters(filler.start, filler.end)
                yield _decision(context, [(role, span) in gold for role, _ in filler.options], part.gold)


def _decision(context: Context, is_right: list[bool], gold: AnnotatedSentence) -> Sourced:
    answer = is_right.index(True) if any(is_right) else None
    if gold.document:
        return gold, Decision(context, answer)
    options = [Option(labels, {**values, **_EXEMPLAR}) for labels, values in context.options]
    return gold, Decision(context._replace(options=options), answer, _EXEMPLAR_WEIGHT)
