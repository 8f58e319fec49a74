"""The best set of choices that breaks no hard constraint, as an integer linear program."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, cast

from eventgraph.extraction.presolve import Choice, Program

SECONDS_A_SOLVE = 5.0


class Solution(NamedTuple):
    taken: set[int]
    timeouts: int


def best_choices(
    choices: Sequence[Choice], pairs: Mapping[tuple[int, int], float] | None = None, seconds: float = SECONDS_A_SOLVE
) -> Solution:
    """The compatible choices with the greatest total gain. `pairs` holds what two of them gain by being both taken."""
    program = Program(choices, pairs or {})
    program.presolve()
    chosen: set[int] = set()
    timeouts = 0
    for members in _components(program):
        found, is_optimal = _solve(program, members, seconds)
        if not is_optimal:
            timeouts += 1
            found = max(found, _greedy(program, members), key=program.value)
        chosen |= found
    return Solution(program.completed(chosen), timeouts)


def _components(program: Program) -> Iterator[list[int]]:
    """Groups of open variables that can be solved apart."""
    unvisited = set(program.gains)
    while unvisited:
        members = [min(unvisited)]
        unvisited.remove(members[0])
        for variable in members:
            near = {
                program.parents[variable],
                *program.children[variable],
                *program.links[variable],
                *program.rivals[variable],
            }
            joined = sorted(unvisited.intersection(near))
            members += joined
            unvisited.difference_update(joined)
        yield sorted(members)


def _solve(program: Program, members: list[int], seconds: float) -> tuple[set[int], bool]:
    """The best feasible answer that HiGHS finds in time, and whether it is proved the best of all."""
    import highspy  # most sentences never get here, and these imports take longer than a short job
    import pulp

    problem = pulp.LpProblem("events", pulp.LpMaximize)
    taken = {variable: problem.add_variable(f"x{variable}", 0, 1, "Integer") for variable in members}
    terms = [program.gains[variable] * taken[variable] for variable in members]
    claimants = defaultdict(list)
    for variable in members:
        if (parent := program.parents[variable]) is not None:
            problem += taken[variable] <= taken[parent]
        for claim in program.choices[variable].claims:
            claimants[program.choices[variable].needs, claim].append(variable)
        for other, weight in program.links[variable].items():
            if variable < other:
                # The objective presses `both` against one side only, so only that side needs bounds.
                both = problem.add_variable(f"y{variable}_{other}", 0, 1)
                terms.append(weight * both)
                if weight > 0:
                    problem += both <= taken[variable]
                    problem += both <= taken[other]
                else:
                    problem += both >= taken[variable] + taken[other] - 1
    for rivals in dict.fromkeys(tuple(rivals) for rivals in claimants.values() if len(rivals) > 1):
        problem += pulp.lpSum(taken[variable] for variable in rivals) <= 1
    problem += pulp.lpSum(terms)
    # This heuristic takes a fixed time that is several times what the rest of so small a problem does.
    problem.solve(
        pulp.HiGHS(
            msg=False, threads=1, gapRel=0, gapAbs=0, timeLimit=seconds, mip_heuristic_run_feasibility_jump=False
        )
    )
    highs = cast("highspy.Highs", problem.solverModel)
    is_feasible = highs.getInfo().primal_solution_status == highspy.SolutionStatus.kSolutionStatusFeasible
    found = {variable for variable in members if is_feasible and (taken[variable].value() or 0) > 0.5}
    return found, highs.getModelStatus() == highspy.HighsModelStatus.kOptimal


def _greedy(program: Program, members: list[int]) -> set[int]:
    """A feasible answer at once: the most promising first, each with those of its dependents that fit."""
    taken: set[int] = set()
    for variable in sorted(members, key=lambda v: (program.parents[v] is not None, -program.most(v))):
        parent = program.parents[variable]
        if (
            program.most(variable) > 0
            and (parent is None or parent in taken)
            and taken.isdisjoint(program.rivals[variable])
        ):
            taken.add(variable)
    return taken
