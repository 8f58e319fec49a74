"""The local model of section IV: every type and role that has a fair chance, with its probability."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from eventgraph.extraction.candidates import Candidates, FillerCandidate, Trigger
from eventgraph.extraction.entity_types import EntityTypes
from eventgraph.extraction.features import RoleFeatures, type_context
from eventgraph.extraction.log_linear import Context, LogLinearModel
from eventgraph.language.passages import run_numbers
from eventgraph.language.sentence import ROOT, Sentence

# No formula lifts an option from below these over its threshold, and each type option costs a pass of the role scorer.
_MIN_TYPE_PROBABILITY = 0.2
_MIN_ROLE_PROBABILITY = 0.15


class RoleOption(NamedTuple):
    role: str
    start: int
    end: int
    probability: float  # given the event and its type
    entity_type: str
    head: int = ROOT


class EventOption(NamedTuple):
    trigger: Trigger
    type: str
    unit: str
    probability: float
    roles: list[RoleOption]
    is_given: bool = False  # known to be right, so only its roles are in question
    governor: int = ROOT  # the word that the trigger hangs from
    relation: str = ""  # to that word
    run: int = 0  # the same for neighbouring sentences that share a subject or object


@dataclass(frozen=True)
class LocalModel:
    candidates: Candidates
    entity_types: EntityTypes
    types: LogLinearModel
    roles: LogLinearModel
    paper_only: bool = False

    def passage_options(self, passage: Sequence[Sentence]) -> list[list[EventOption]]:
        return [self.options(sentence, run) for sentence, run in zip(passage, run_numbers(passage), strict=True)]

    def options(self, sentence: Sentence, run: int = 0) -> list[EventOption]:
        likely = [
            (trigger, sense, probability)
            for trigger in self.candidates.triggers(sentence)
            for (sense, _), probability in zip(
                trigger.options, self.types.probabilities(self.type_context(sentence, trigger)), strict=True
            )
            if probability >= _MIN_TYPE_PROBABILITY
        ]
        roles = self._role_options(sentence, [(trigger, sense.frame) for trigger, sense, _ in likely])
        return [
            EventOption(
                trigger, sense.frame, sense.unit, probability, found, False, *_attachment(sentence, trigger), run
            )
            for (trigger, sense, probability), found in zip(likely, roles, strict=True)
        ]

    def given(self, sentence: Sentence, events: Sequence[tuple[Trigger, str]]) -> list[EventOption]:
        """The options when the triggers and their types are known."""
        roles = self._role_options(sentence, events)
        return [
            EventOption(trigger, name, "", 1.0, found, True, *_attachment(sentence, trigger))
            for (trigger, name), found in zip(events, roles, strict=True)
        ]

    def type_context(self, sentence: Sentence, trigger: Trigger) -> Context:
        return type_context(sentence, trigger, self.paper_only)

    def role_contexts(
        self, sentence: Sentence, events: Sequence[tuple[Trigger, str]]
    ) -> Iterator[list[tuple[FillerCandidate, int, str, Context]]]:
        """For each event, its candidate fillers with their heads, entity types and features."""
        for event, fillers in zip(events, self.candidates.fillers(sentence, events), strict=True):
            features, found = RoleFeatures(sentence, *event, self.paper_only), []
            for filler in fillers:
                head = sentence.head_of(filler.start, filler.end)
                entity_type = self.entity_types.of(sentence, head)
                found.append((filler, head, entity_type, features.context(filler, head, entity_type)))
            yield found

    def _role_options(self, sentence: Sentence, events: Sequence[tuple[Trigger, str]]) -> list[list[RoleOption]]:
        return [
            [
                RoleOption(role, filler.start, filler.end, probability, entity_type, head)
                for filler, head, entity_type, context in contexts
                for (role, _), probability in zip(filler.options, self.roles.probabilities(context), strict=True)
                if probability >= _MIN_ROLE_PROBABILITY
            ]
            for contexts in self.role_contexts(sentence, events)
        ]


def _attachment(sentence: Sentence, trigger: Trigger) -> tuple[int, str]:
    """The word that the trigger hangs from, and by which relation."""
    head = sentence.head_of(trigger.start, trigger.end)
    return sentence.heads[head], sentence.relations[head].partition(":")[0]
