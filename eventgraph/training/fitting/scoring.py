"""Predictions counted against FrameNet's full-text annotation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eventgraph.extraction.extractor import Decided, EventDecision, RoleDecision
from eventgraph.extraction.mln import Passage
from eventgraph.language.sentence import Sentence
from eventgraph.schema.types import Schema
from eventgraph.training.corpora.examples import Span
from eventgraph.training.corpora.framenet import AnnotatedSentence
from eventgraph.training.fitting.proposals import Proposal

# A row for each sentence: how many are right, found, and gold.
type Counts = NDArray[np.int64]
type Predictions = dict[AnnotatedSentence, list[tuple[Sentence, EventDecision]]]
# An argument is right only under the right trigger with the right type.
type _Trigger = tuple[Span, str]
type _Argument = tuple[Span, str, str, Span]


@dataclass(frozen=True)
class Scope:
    """What is scored in FrameNet: these types and roles, in every annotated sentence or in those with an event.

    In our own labelled news it is always every type, role and sentence.
    """

    roles: dict[str, set[str]]
    all_sentences: bool = False
    news_roles: dict[str, set[str]] = field(default_factory=dict)

    @classmethod
    def of_paper(cls, schema: Schema, all_roles: bool = False, all_sentences: bool = False) -> Scope:
        every = {name: {role.name for role in each.roles} for name, each in schema.types.items()}
        in_paper = {
            name: {role.name for role in each.roles if all_roles or role.in_paper}
            for name, each in schema.types.items()
            if each.in_paper
        }
        return cls(in_paper, all_sentences, every)


class Judged(NamedTuple):
    """One sentence's predictions beside its annotation. Offsets must match exactly."""

    triggers: dict[_Trigger, EventDecision]
    gold_triggers: set[_Trigger]
    arguments: dict[_Argument, RoleDecision]
    gold_arguments: set[_Argument]


class Scores(NamedTuple):
    trigger_identification: Counts
    triggers: Counts
    argument_identification: Counts
    arguments: Counts


def predict(passages: Iterable[Sequence[Proposal]], decide: Callable[[Passage], Decided]) -> Predictions:
    predictions: Predictions = {}
    for passage in passages:
        decided = decide([proposal.options for proposal in passage])
        for ((gold, sentence), _), mentions in zip(passage, decided.sentences, strict=True):
            predictions.setdefault(gold, []).extend((sentence, mention) for mention in mentions)
    return predictions


def judge(predictions: Predictions, scope: Scope) -> Iterator[Judged]:
    for sentence, found in predictions.items():
        roles = scope.news_roles if sentence.is_news else scope.roles
        gold = [annotation for annotation in sentence.annotations if annotation.frame in roles]
        if not (gold or scope.all_sentences or sentence.is_news):
            continue
        # Where the annotators marked a trigger and no roles, its arguments are unknown, not absent.
        unmarked = {(annotation.trigger, annotation.frame) for annotation in gold if annotation.fillers is None}
        judged = Judged({}, {(annotation.trigger, annotation.frame) for annotation in gold}, {}, set())
        for each in gold:
            scored = (filler for filler in each.fillers or () if filler[0] in roles[each.frame])
            judged.gold_arguments.update((each.trigger, each.frame, *filler) for filler in scored)
        for part, mention in found:
            trigger = part.characters(*mention.option.trigger[:2]), mention.option.type
            if trigger[1] in roles:
                judged.triggers[trigger] = mention
                for filler in mention.fillers if trigger not in unmarked else ():
                    if (role := filler.option).role in roles[trigger[1]]:
                        judged.arguments[*trigger, role.role, part.characters(role.start, role.end)] = filler
        yield judged


def score(predictions: Predictions, scope: Scope) -> Scores:
    rows = [
        [
            count({key[0] for key in triggers}, {key[0] for key in gold_triggers}),
            count(triggers, gold_triggers),
            count({(key[0], key[3]) for key in arguments}, {(key[0], key[3]) for key in gold_arguments}),
            count(arguments, gold_arguments),
        ]
        for triggers, gold_triggers, arguments, gold_arguments in judge(predictions, scope)
    ]
    return Scores(*np.array(rows, np.int64).swapaxes(0, 1))


def count(found: Iterable[object], gold: Iterable[object]) -> tuple[int, int, int]:
    found, gold = set(found), set(gold)
    return len(found & gold), len(found), len(gold)


def precision_recall_f1(counts: Counts) -> tuple[float, float, float]:
    right, found, gold = counts.sum(0).tolist()
    return 100 * right / max(found, 1), 100 * right / max(gold, 1), 200 * right / max(found + gold, 1)


def outcomes(
    predictions: Predictions, scope: Scope
) -> tuple[list[tuple[EventDecision, bool]], list[tuple[RoleDecision, bool]]]:
    """Each event, and each filler of a right event, with whether it is right: what a confidence speaks of."""
    events, fillers = [], []
    for judged in judge(predictions, scope):
        events += [(mention, key in judged.gold_triggers) for key, mention in judged.triggers.items()]
        of_right_events = (pair for pair in judged.arguments.items() if pair[0][:2] in judged.gold_triggers)
        fillers += [(filler, key in judged.gold_arguments) for key, filler in of_right_events]
    return events, fillers
