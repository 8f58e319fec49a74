"""The formulas' weights, learnt with the structured hinge loss of equation 10."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from eventgraph.extraction.local import EventOption
from eventgraph.extraction.mln import GroundNetwork, MarkovNetwork
from eventgraph.training.fitting.proposals import Proposal

_EPOCHS = 2
_ERROR_COST = 1.0  # of one false prediction, beside scores that are log-odds
_DAMPING = 50  # keeps a grounding that is met once or twice from getting a large weight
_MIN_WEIGHT = 0.02


class Example(NamedTuple):
    network: GroundNetwork
    gold: set[int]  # the variables that are true


def ground_example(passage: Sequence[Proposal], network: MarkovNetwork, types: set[str]) -> Example:
    ground = network.ground([_without_unknown_roles(proposal, types) for proposal in passage])
    gold = set()
    for (part, _), events in zip(passage, ground.events, strict=True):
        annotations = part.events(types)
        for variable, option in events:
            if annotation := annotations.get((*option.trigger[:2], option.type)):
                gold.add(variable)
                for number, role in enumerate(option.roles, variable + 1):
                    if (role.role, part.sentence.characters(role.start, role.end)) in (annotation.fillers or ()):
                        gold.add(number)
    return Example(ground, gold)


def learn_weights(examples: Sequence[Example], rate: float) -> dict[str, float]:
    """Averaged subgradient descent with AdaGrad's steps."""
    weights: defaultdict[str, float] = defaultdict(float)
    averages: defaultdict[str, float] = defaultdict(float)
    squares: Counter[str] = Counter()
    random = Random(0)
    order = [example for _ in range(_EPOCHS) for example in random.sample(examples, len(examples))]
    for step, (network, gold) in enumerate(order):
        costs = [-_ERROR_COST if variable in gold else _ERROR_COST for variable in range(len(network.choices))]
        gradient = _true_groundings(network, gold)
        gradient.subtract(_true_groundings(network, network.solve(weights, costs).taken))
        for name, difference in gradient.items():
            if difference:
                squares[name] += difference**2
                change = rate * difference / (squares[name] + _DAMPING) ** 0.5
                weights[name] += change
                averages[name] += change * (1 - step / len(order))
    return {name: round(weight, 3) for name, weight in sorted(averages.items()) if abs(weight) >= _MIN_WEIGHT}


def _true_groundings(network: GroundNetwork, world: set[int]) -> Counter[str]:
    """N(l, y) of equation 7, for each formula with each value of its + variables."""
    return Counter(grounding.key for grounding in network.true_in(world))


def _without_unknown_roles(proposal: Proposal, types: set[str]) -> list[EventOption]:
    unmarked = {event for event, each in proposal.analysed.events(types).items() if each.fillers is None}
    return [
        option._replace(roles=[]) if (*option.trigger[:2], option.type) in unmarked else option
        for option in proposal.options
    ]
