"""The Markov logic network of section V: types and roles decided together, by MAP inference."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from eventgraph.extraction.calibration import log_odds
from eventgraph.extraction.facts import Facts
from eventgraph.extraction.formulas import Formula, HardConstraint, SoftFormula
from eventgraph.extraction.grounding import Grounder, Grounding, Numbered
from eventgraph.extraction.ilp import Solution, best_choices
from eventgraph.extraction.local import EventOption, RoleOption
from eventgraph.extraction.presolve import Choice

# The options of each of some consecutive sentences of an article.
type Passage = Sequence[Sequence[EventOption]]

_CERTAIN = 1000.0
_MOST_SUPPORT_A_ROLE = 2.0


@dataclass(frozen=True)
class Prior:
    """How local probabilities become Φ of equation 9, which is in log-odds, as the formulas' weights are."""

    # Where keeping an option starts to raise F1. These are under a half, as a miss costs too.
    type_threshold: float
    role_threshold: float
    # How much of its roles' weight counts for a type. All of it would favour the types with many roles.
    role_share: float
    # A filler is right only if its event is. With this, its prior is the probability of both.
    roles_share_doubt: bool = False

    def role_gain(self, event: EventOption, role: RoleOption) -> float:
        probability = role.probability * event.probability if self.roles_share_doubt else role.probability
        return log_odds(probability) - log_odds(self.role_threshold)


@dataclass(frozen=True)
class GroundNetwork:
    events: list[list[Numbered]]  # of each sentence
    choices: list[Choice]
    groundings: list[Grounding]

    def solve(self, weights: Mapping[str, float], bonuses: Sequence[float] | None = None) -> Solution:
        """The most probable world. `bonuses` are added to the variables' gains."""
        shifts = list(bonuses or [0.0] * len(self.choices))
        pairs: defaultdict[tuple[int, int], float] = defaultdict(float)
        for grounding in self.groundings:
            if weight := weights.get(grounding.key):
                if len(grounding.variables) == 1:
                    shifts[grounding.variables[0]] += weight
                else:
                    pairs[grounding.variables[0], grounding.variables[1]] += weight
        moved = [
            Choice(gain + shift, claims, needs)
            for (gain, claims, needs), shift in zip(self.choices, shifts, strict=True)
        ]
        return best_choices(moved, pairs)

    def true_in(self, world: set[int]) -> list[Grounding]:
        return [grounding for grounding in self.groundings if world.issuperset(grounding.variables)]


@dataclass(frozen=True)
class MarkovNetwork:
    formulas: Sequence[Formula]
    facts: Facts
    prior: Prior
    weights: Mapping[str, float]  # by a grounding's key

    def ground(self, passage: Passage) -> GroundNetwork:
        events: list[list[Numbered]] = []
        choices: list[Choice] = []
        for position, options in enumerate(passage):
            events.append([])
            for option in options:
                events[-1].append(Numbered(len(choices), option))
                choices += self._choices(option, position, len(choices))
        return GroundNetwork(events, choices, list(self._grounder.ground(events)))

    def broken_by(self, one: RoleOption, other: RoleOption) -> list[str]:
        """The hard constraints that forbid an event to have both."""
        return [rule.name for rule in self.constraints if set(_claims(rule, one)) & set(_claims(rule, other))]

    def _choices(self, option: EventOption, position: int, variable: int) -> list[Choice]:
        roles = [
            Choice(
                self.prior.role_gain(option, role),
                [claim for rule in self.constraints for claim in _claims(rule, role)],
                variable,
            )
            for role in option.roles
        ]
        if option.is_given:
            return [Choice(_CERTAIN, ()), *roles]
        # What its roles bring is taken off again, but for a small share, or a type would win for having many.
        gains = _compatible_gains(roles)
        support = self.prior.role_share * sum([min(gain, _MOST_SUPPORT_A_ROLE) for gain in gains])
        gain = log_odds(option.probability) - log_odds(self.prior.type_threshold) - sum(gains) + support
        # A word is in at most one trigger, and so has one type.
        return [Choice(gain, [(position, word) for word in option.trigger.words]), *roles]

    @cached_property
    def constraints(self) -> list[HardConstraint]:
        return [formula for formula in self.formulas if isinstance(formula, HardConstraint)]

    @cached_property
    def _grounder(self) -> Grounder:
        return Grounder([formula for formula in self.formulas if isinstance(formula, SoftFormula)], self.facts)


def _claims(rule: HardConstraint, role: RoleOption) -> Iterable[Hashable]:
    if role.role in rule.free_roles:
        return ()
    return range(role.start, role.end) if rule.is_about_overlap else (role.role,)


def _compatible_gains(roles: list[Choice]) -> list[float]:
    """The gains of the roles that are worth taking, best first, each if it fits beside the better ones."""
    gains, claimed = [], set[Hashable]()
    for role in sorted(roles, key=lambda role: -role.gain):
        if role.gain > 0 and claimed.isdisjoint(role.claims):
            gains.append(role.gain)
            claimed.update(role.claims)
    return gains
