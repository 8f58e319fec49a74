"""A passage's events: the local model proposes, and the Markov logic network decides."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from eventgraph.extraction.calibration import Calibration
from eventgraph.extraction.candidates import EncoderCandidates
from eventgraph.extraction.entity_types import EntityTypes
from eventgraph.extraction.facts import Facts
from eventgraph.extraction.formulas import table_5
from eventgraph.extraction.grounding import Numbered
from eventgraph.extraction.local import EventOption, LocalModel, RoleOption
from eventgraph.extraction.log_linear import LogLinearModel
from eventgraph.extraction.mln import MarkovNetwork, Passage, Prior
from eventgraph.language.sentence import Sentence
from eventgraph.model_folder import ModelFolder
from eventgraph.schema.types import Relation

# The groundings that hold of a decision, by key, each with its weight.
type Support = list[tuple[str, float]]


class RoleDecision(NamedTuple):
    """An option for a role that the network has chosen."""

    option: RoleOption
    confidence: float  # given the event and its type
    support: Support


class EventDecision(NamedTuple):
    """An option for an event that the network has chosen. The interpreter makes an `Event` of it."""

    option: EventOption
    confidence: float
    support: Support
    fillers: list[RoleDecision]  # in the order of the text


class Decided(NamedTuple):
    sentences: list[list[EventDecision]]
    timeouts: int


@dataclass(frozen=True)
class Extractor:
    local: LocalModel
    network: MarkovNetwork
    type_calibration: Calibration
    role_calibration: Calibration

    @classmethod
    def load(cls, model: ModelFolder) -> Extractor:
        stored, structure, candidates = model.table("weights"), model.table("structure"), EncoderCandidates(model)
        types, roles = (LogLinearModel.from_table(stored[name]) for name in ("types", "roles"))
        types.values.update(_renamed_since_format_1(types.values))
        relations = (Relation(*relation) for relation in structure["relations"])
        facts = Facts(relations, structure["scenarios"], candidates.roles)
        return cls(
            LocalModel(candidates, EntityTypes(structure["entity types"]), types, roles),
            MarkovNetwork(table_5(), facts, Prior(**stored["prior"]), stored["formulas"]),
            *(Calibration(*curve) for curve in stored["calibration"]),
        )

    def to_table(self) -> dict[str, object]:
        """Return what `load` reads from `weights.json`."""
        return {
            "types": self.local.types.to_table(),
            "roles": self.local.roles.to_table(),
            "prior": vars(self.network.prior),
            "formulas": self.network.weights,
            "calibration": [self.type_calibration, self.role_calibration],
        }

    def extract(self, passage: Sequence[Sentence]) -> Decided:
        return self.decide(self.local.passage_options(passage))

    def decide(self, passage: Passage) -> Decided:
        network = self.network.ground(passage)
        world, timeouts = network.solve(self.network.weights)
        support: defaultdict[int, Support] = defaultdict(list)
        for grounding in network.true_in(world):
            if weight := self.network.weights.get(grounding.key):
                for variable in grounding.variables:
                    support[variable].append((grounding.key, weight))
        decisions = [
            [self._decision(event, world, support) for event in events if event.variable in world]
            for events in network.events
        ]
        return Decided(decisions, timeouts)

    def _decision(self, event: Numbered, world: set[int], support: defaultdict[int, Support]) -> EventDecision:
        fillers = [
            RoleDecision(
                role, self.role_calibration.confidence(role.probability, total(support[variable])), support[variable]
            )
            for variable, role in enumerate(event.option.roles, event.variable + 1)
            if variable in world
        ]
        fillers.sort(key=lambda filler: filler.option.start)
        own = support[event.variable] + [grounding for filler in fillers for grounding in filler.support]
        return EventDecision(
            event.option, self.type_calibration.confidence(event.option.probability, total(own)), own, fillers
        )


def total(support: Support) -> float:
    return sum([weight for _, weight in support])


def _renamed_since_format_1(weights: dict[str, float]) -> dict[str, float]:
    """Return the weights that a model folder of format 1 has for added trigger words, under today's names."""
    if "listed trigger word" not in weights:
        return {}
    return {
        "added word": weights["trigger word from WordNet"],
        "new word": weights["listed trigger word"],
        "new word: encoder odds": weights["encoder odds"],
    }
