"""The observed predicates of Table 4 that the schema settles."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from eventgraph.schema.types import HIERARCHY, Relation


class Facts:
    def __init__(
        self, relations: Iterable[Relation], scenarios: Mapping[str, Sequence[str]], roles: Mapping[str, Sequence[str]]
    ) -> None:
        self._roles = roles
        self._kinds: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self._mappings: defaultdict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
        self._groups: dict[str, defaultdict[str, set[str]]] = {
            "SameParent": defaultdict(set),
            "SameScenario": defaultdict(set),
        }
        for link in relations:
            self._kinds[link.parent, link.child].add(link.kind)
            self._kinds[link.child, link.parent].add(link.kind)
            self._mappings[link.parent, link.child].update((parent, child) for parent, child in link.mappings)
            self._mappings[link.child, link.parent].update((child, parent) for parent, child in link.mappings)
            if link.kind in HIERARCHY:
                self._groups["SameParent"][link.child].add(link.parent)
        for scenario, members in scenarios.items():
            for member in (scenario, *members):
                self._groups["SameScenario"][member].add(scenario)

    def between(self, predicate: str, first: str, second: str) -> list[tuple[str, ...]]:
        """Every way in which the predicate holds of two types, as the values of its arguments."""
        if predicate == "Mapping":
            pairs = self._mappings.get((first, second), ()) if first != second else [(r, r) for r in self._roles[first]]
            return [(role, first, other, second) for role, other in sorted(pairs)]
        if predicate in self._groups:
            groups = self._groups[predicate]
            return [(first, second)] if first != second and groups[first] & groups[second] else []
        return [(first, second)] if predicate in self._kinds.get((first, second), ()) else []
