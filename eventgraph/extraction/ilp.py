"""The best set of choices that breaks no hard constraint, as an integer linear program."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import NamedTuple


class Choice(NamedTuple):
    """A binary variable. Of all choices that claim the same thing, such as a word or a role, at most one is taken."""

    gain: float
    claims: Collection[Hashable]


def best_choices(choices: Sequence[Choice]) -> list[int]:
    """The indices, in order, of the compatible choices with the greatest total gain."""
    claimants = defaultdict(list)
    for index, choice in enumerate(choices):
        for claim in choice.claims if choice.gain > 0 else ():
            claimants[claim].append(index)
    constraints = list(dict.fromkeys(tuple(rivals) for rivals in claimants.values() if len(rivals) > 1))
    contested = {index for rivals in constraints for index in rivals}
    taken = [index for index, choice in enumerate(choices) if choice.gain > 0 and index not in contested]
    for members, rows in _components(constraints):
        # A call to the solver costs more than reading the sentence did, and one winner among rivals needs none.
        if any(len(rivals) == len(members) for rivals in rows):
            taken.append(max(members, key=lambda index: choices[index].gain))
        else:
            taken += _solve({index: choices[index].gain for index in members}, rows)
    return sorted(taken)


def _components(constraints: list[tuple[int, ...]]) -> Iterator[tuple[list[int], list[tuple[int, ...]]]]:
    """Groups of variables, with their constraints, that can be solved apart."""
    while constraints:
        members, rows = set(constraints[0]), []
        while joined := [rivals for rivals in constraints if not members.isdisjoint(rivals)]:
            constraints = [rivals for rivals in constraints if members.isdisjoint(rivals)]
            members.update(*joined)
            rows += joined
        yield sorted(members), rows


def _solve(gains: dict[int, float], constraints: list[tuple[int, ...]]) -> list[int]:
    import pulp  # most sentences never get here, and the import takes longer than a short job

    problem = pulp.LpProblem("events", pulp.LpMaximize)
    variables = {index: problem.add_variable(f"x{index}", 0, 1, pulp.LpInteger) for index in gains}
    problem += pulp.lpSum(gain * variables[index] for index, gain in gains.items())
    for rivals in constraints:
        problem += pulp.lpSum(variables[index] for index in rivals) <= 1
    problem.solve(pulp.HiGHS(msg=False, threads=1, gapRel=0))
    return [index for index, variable in variables.items() if variable.value() > 0.5]
