"""One sentence's events: score the candidates with the log-linear models, and let the ILP pick."""

from collections.abc import Sequence
from dataclasses import dataclass

from eventgraph.extraction.candidates import CandidateFinder, Filler
from eventgraph.extraction.features import role_features, type_features
from eventgraph.extraction.ilp import Choice, best_choices
from eventgraph.extraction.log_linear import LogLinearModel
from eventgraph.language.sentence import Sentence
from eventgraph.model_folder import ModelFolder


@dataclass(frozen=True)
class RoleFiller:
    role: str
    start: int
    end: int
    confidence: float  # given the event and its type


@dataclass(frozen=True)
class EventMention:
    """An event in a sentence. Spans count words."""

    type: str
    unit: str
    start: int
    end: int
    confidence: float
    fillers: tuple[RoleFiller, ...]


@dataclass(frozen=True)
class Extractor:
    candidates: CandidateFinder
    types: LogLinearModel
    roles: LogLinearModel

    @classmethod
    def load(cls, model: ModelFolder) -> "Extractor":
        stored = model.table("weights")
        return cls(CandidateFinder(model), LogLinearModel(**stored["types"]), LogLinearModel(**stored["roles"]))

    def extract(self, sentence: Sentence) -> list[EventMention]:
        options = [
            (trigger, option.sense, probability)
            for trigger in self.candidates.triggers(sentence)
            for option, probability in zip(
                trigger.options, self.types.probabilities(type_features(sentence, trigger)), strict=True
            )
        ]
        # A word is in at most one trigger, and so has one type.
        choices = [Choice(probability - self.types.threshold, trigger.words) for trigger, _, probability in options]
        chosen = [options[index] for index in best_choices(choices)]
        fillers = self.fill_roles(sentence, [(trigger.start, trigger.end, sense.frame) for trigger, sense, _ in chosen])
        return [
            EventMention(sense.frame, sense.unit, trigger.start, trigger.end, probability, found)
            for (trigger, sense, probability), found in zip(chosen, fillers, strict=True)
        ]

    def fill_roles(self, sentence: Sentence, events: Sequence[tuple[int, int, str]]) -> list[tuple[RoleFiller, ...]]:
        """The fillers of each (trigger start, trigger end, type), in the order of the text."""
        candidates = self.candidates.fillers(sentence, events)
        return [self._best_fillers(sentence, *pair) for pair in zip(events, candidates, strict=True)]

    def _best_fillers(
        self, sentence: Sentence, event: tuple[int, int, str], candidates: list[Filler]
    ) -> tuple[RoleFiller, ...]:
        options = [
            RoleFiller(option.role, filler.start, filler.end, probability)
            for filler in candidates
            for option, probability in zip(
                filler.options,
                self.roles.probabilities(role_features(sentence, event[:2], event[2], filler)),
                strict=True,
            )
        ]
        # Claiming its words is C1: an event's fillers do not overlap. Claiming its role is C2: one filler a role.
        choices = [
            Choice(option.confidence - self.roles.threshold, (*range(option.start, option.end), option.role))
            for option in options
        ]
        return tuple(sorted((options[index] for index in best_choices(choices)), key=lambda filler: filler.start))
