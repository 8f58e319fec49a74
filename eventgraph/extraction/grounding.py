"""Soft formulas applied to the options of one passage."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from eventgraph.extraction.facts import Facts
from eventgraph.extraction.formulas import SoftFormula
from eventgraph.extraction.local import EventOption

# Of the options after each. In a long list of events, all pairs would be slow and together outweigh any local score.
_MAX_PARTNERS = 8

type _Binding = dict[str, str]


class Grounding(NamedTuple):
    """A formula with values for its variables. It holds when its one or two binary variables are all true."""

    key: str  # the formula's name and the values of its + variables
    variables: tuple[int, ...]


class Numbered(NamedTuple):
    """An event option with the number of its variable. Those of its role options follow in order."""

    variable: int
    option: EventOption


class Grounder:
    def __init__(self, formulas: Sequence[SoftFormula], facts: Facts) -> None:
        self._formulas, self._facts = formulas, facts
        self._applicable = lru_cache(maxsize=50_000)(self._find_applicable)

    def ground(self, sentences: Sequence[Sequence[Numbered]]) -> Iterator[Grounding]:
        for events in _event_groups(sentences):
            for formula, binding, key in self._applicable(*(event.option.type for event in events)):
                if formula.roles:
                    yield from _with_roles(formula, binding, events)
                else:
                    yield Grounding(key, tuple(event.variable for event in events))

    def _find_applicable(self, *types: str) -> list[tuple[SoftFormula, _Binding, str]]:
        """Each formula whose observed predicates hold of these types, once for each way in which they do."""
        found = []
        for formula in self._formulas:
            if len(formula.types) == len(types):
                for rows in product(*(self._facts.between(link.predicate, *types) for link in formula.links)):
                    binding = dict(zip(formula.types, types, strict=True))
                    for link, row in zip(formula.links, rows, strict=True):
                        binding.update(zip(link.variables, row, strict=True))
                    found.append((formula, binding, "" if formula.roles else _key(formula, binding)))
        return found


def _event_groups(sentences: Sequence[Sequence[Numbered]]) -> Iterator[tuple[Numbered, ...]]:
    """Each event alone, and in pairs. The relations hold either way round, so a pair is in the order of its types."""
    for events, following in pairwise([*sentences, []]):
        reachable = [*events, *following]
        for position, event in enumerate(events, 1):
            yield (event,)
            words = set(event.option.trigger.words)
            for index, other in enumerate(reachable[position : position + _MAX_PARTNERS], position):
                if index >= len(events) or words.isdisjoint(other.option.trigger.words):
                    yield (event, other) if event.option.type <= other.option.type else (other, event)


def _with_roles(formula: SoftFormula, binding: _Binding, events: tuple[Numbered, ...]) -> Iterator[Grounding]:
    fitting = []
    for atom in formula.roles:
        event, wanted = events[atom.event], binding.get(atom.role)
        numbered = enumerate(event.option.roles, event.variable + 1)
        fitting.append([(variable, role) for variable, role in numbered if wanted in (None, role.role)])
        if not fitting[-1]:
            return
    for chosen in product(*fitting):
        values, variables = dict(binding), [event.variable for event in events]
        for atom, (variable, role) in zip(formula.roles, chosen, strict=True):
            values[atom.role], values[atom.entity_type or ""] = role.role, role.entity_type
            variables[atom.event] = variable  # a role is true only with its event, so it stands for both
        yield Grounding(_key(formula, values), tuple(variables))


def _key(formula: SoftFormula, binding: _Binding) -> str:
    return f"{formula.name}({', '.join([binding[variable] for variable in formula.weighted_by])})"
