"""Settle every variable whose best value is provable from bounds. A call to the solver costs as much as a sentence."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple


class Choice(NamedTuple):
    """A binary variable. Of the choices with the same `needs` that claim one thing, at most one is taken."""

    gain: float
    claims: Collection[Hashable]
    needs: int | None = None  # an earlier choice, itself needing none, without which this one cannot be taken


class Program:
    """The variables that are still open, with all that the settled ones imply folded into their gains."""

    def __init__(self, choices: Sequence[Choice], pairs: Mapping[tuple[int, int], float]) -> None:
        self.choices = choices
        self.gains = {variable: choice.gain for variable, choice in enumerate(choices)}
        self.parents = [choice.needs for choice in choices]
        self.children: list[set[int]] = [set() for _ in choices]
        self.rivals: list[set[int]] = [set() for _ in choices]
        self.links: list[dict[int, float]] = [{} for _ in choices]
        self._kept: set[int] = set()  # taken, or taken if what they need is
        claimants = defaultdict(list)
        for variable, choice in enumerate(choices):
            if choice.needs is not None:
                self.children[choice.needs].add(variable)
            for claim in choice.claims:
                claimants[choice.needs, claim].append(variable)
        for one, other in {
            pair for rivals in claimants.values() if len(rivals) > 1 for pair in combinations(rivals, 2)
        }:
            self.rivals[one].add(other)
            self.rivals[other].add(one)
        for (one, other), weight in pairs.items():
            self._link(one, other, weight)

    def presolve(self) -> None:
        size = None
        while size != len(self.gains):
            size = len(self.gains)
            for variable in reversed(list(self.gains)):  # a dependent before what it needs
                if variable not in self.gains:
                    continue
                if self.most(variable) <= 0:
                    self._drop(variable)
                elif self._least(variable) >= self._most_of_rivals(variable):
                    self._keep(variable)

    def most(self, variable: int) -> float:
        """No answer gains more than this from the variable and its dependents."""
        bonus = sum([weight for weight in self.links[variable].values() if weight > 0])
        return self.gains[variable] + bonus + sum([max(self.most(child), 0.0) for child in self.children[variable]])

    def value(self, taken: set[int]) -> float:
        both = sum(
            weight for one in taken for other, weight in self.links[one].items() if one < other and other in taken
        )
        return both + sum(self.gains[variable] for variable in taken)

    def completed(self, chosen: set[int]) -> set[int]:
        """The whole answer, given which of the open variables are taken."""
        taken = chosen | self._kept
        return {variable for variable in taken if (needs := self.choices[variable].needs) is None or needs in taken}

    def _least(self, variable: int) -> float:
        """Any answer gains this much by adding the variable, and the best of its dependents."""
        penalty = sum([weight for weight in self.links[variable].values() if weight < 0])
        return self.gains[variable] + penalty + max([0.0, *map(self._least, self.children[variable])])

    def _most_of_rivals(self, variable: int) -> float:
        rivals = self.rivals[variable]
        gains = [0.0, *(max(self.most(rival), 0.0) for rival in sorted(rivals))]
        exclude_each_other = all(len(rivals - self.rivals[rival]) == 1 for rival in rivals)
        return max(gains) if exclude_each_other else sum(gains)

    def _keep(self, variable: int) -> None:
        """From now on the variable has its parent's value, or with no parent is true."""
        for rival in list(self.rivals[variable]):
            self._drop(rival)
        parent, gain, links = self.parents[variable], self.gains[variable], self.links[variable]
        for child in self.children[variable]:
            self.parents[child] = None
        self._remove(variable)
        self._kept.add(variable)
        if parent is not None:
            self.gains[parent] += gain
        for other, weight in links.items():
            if parent is None:
                self.gains[other] += weight
            else:
                self._link(parent, other, weight)

    def _drop(self, variable: int) -> None:
        for child in list(self.children[variable]):
            self._drop(child)
        self._remove(variable)

    def _remove(self, variable: int) -> None:
        del self.gains[variable]
        if (parent := self.parents[variable]) is not None:
            self.children[parent].remove(variable)
        for other in self.links[variable]:
            del self.links[other][variable]
        for rival in self.rivals[variable]:
            self.rivals[rival].remove(variable)

    def _link(self, one: int, other: int, weight: float) -> None:
        if other == one or self.parents[other] == one:
            self.gains[other] += weight
        elif self.parents[one] == other:
            self.gains[one] += weight
        elif weight:
            self.links[one][other] = self.links[other][one] = self.links[one].get(other, 0.0) + weight
