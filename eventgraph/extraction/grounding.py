"""Soft formulas applied to the options of one passage."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from eventgraph.extraction.facts import Facts
from eventgraph.extraction.formulas import GOVERNS, NEAR, SAME_SENTENCE, SAME_WORD, SoftFormula
from eventgraph.extraction.local import EventOption, RoleOption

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


type _Sentences = Sequence[Sequence[Numbered]]
type _Groups = Iterator[tuple[Numbered, ...]]


class Grounder:
    def __init__(self, formulas: Sequence[SoftFormula], facts: Facts) -> None:
        self._formulas, self._facts = formulas, facts
        self._pairings = list(dict.fromkeys(formula.pairing for formula in formulas))
        self._applicable = lru_cache(maxsize=50_000)(self._find_applicable)

    def ground(self, sentences: _Sentences) -> Iterator[Grounding]:
        for pairing in self._pairings:
            for events in _GROUPS[pairing](sentences):
                for formula, binding, key in self._applicable(pairing, *[event.option.type for event in events]):
                    if formula.roles:
                        yield from _with_roles(formula, binding, events)
                    else:
                        yield Grounding(key, tuple([event.variable for event in events]))

    def _find_applicable(self, pairing: str, *types: str) -> list[tuple[SoftFormula, _Binding, str]]:
        """Each formula whose observed predicates hold of these types, once for each way in which they do."""
        found = []
        for formula in self._formulas:
            if formula.pairing != pairing or len(formula.types) != len(types):
                continue
            if len(set(formula.types)) < len(set(types)):  # one variable cannot stand for two types
                continue
            for rows in product(*(self._facts.between(link.predicate, *types) for link in formula.links)):
                binding = dict(zip(formula.types, types, strict=True))
                for link, row in zip(formula.links, rows, strict=True):
                    binding.update(zip(link.variables, row, strict=True))
                found.append((formula, binding, "" if formula.roles else _key(formula, binding)))
        return found


def _near(sentences: _Sentences) -> _Groups:
    """Each event alone, and in pairs. The relations hold either way round, so a pair is in the order of its types."""
    for events, following in pairwise([*sentences, []]):
        is_one_run = events and following and events[0].option.run == following[0].option.run
        reachable = [*events, *following] if is_one_run else events
        for position, event in enumerate(events, 1):
            yield (event,)
            words = set(event.option.trigger.words)
            for index, other in enumerate(reachable[position : position + _MAX_PARTNERS], position):
                if index >= len(events) or words.isdisjoint(other.option.trigger.words):
                    yield (event, other) if event.option.type <= other.option.type else (other, event)


def _governing(sentences: _Sentences) -> _Groups:
    """Each event with those whose trigger hangs from its own in the tree."""
    for events in sentences:
        by_word = defaultdict(list)
        for event in events:
            by_word[event.option.trigger.start].append(event)
        for event in events:
            yield from ((governor, event) for governor in by_word.get(event.option.governor, ()))


def _same_word(sentences: _Sentences) -> _Groups:
    """Each event with the last one, in an earlier sentence, that has its lexical unit and its type."""
    last: dict[tuple[str, str], Numbered] = {}
    for events in sentences:
        senses = [(event.option.unit, event.option.type) for event in events]
        yield from ((last[sense], event) for sense, event in zip(senses, events, strict=True) if sense in last)
        last.update((sense, event) for sense, event in zip(senses, events, strict=True) if event.option.unit)


def _same_sentence(sentences: _Sentences) -> _Groups:
    """The pairs of events in one sentence that have a filler's head in common."""
    for events in sentences:
        heads = [{role.head for role in event.option.roles} for event in events]
        for position, event in enumerate(events):
            for index in range(position + 1, min(position + 1 + _MAX_PARTNERS, len(events))):
                is_rival = events[index].option.trigger.start == event.option.trigger.start
                if not is_rival and not heads[position].isdisjoint(heads[index]):
                    yield event, events[index]


_GROUPS: dict[str, Callable[[_Sentences], _Groups]] = {
    NEAR: _near,
    GOVERNS: _governing,
    SAME_WORD: _same_word,
    SAME_SENTENCE: _same_sentence,
}


def _with_roles(formula: SoftFormula, binding: _Binding, events: tuple[Numbered, ...]) -> Iterator[Grounding]:
    for chosen in _fillers(formula, binding, events):
        values, variables = dict(binding), [event.variable for event in events]
        for atom, (variable, role) in zip(formula.roles, chosen, strict=True):
            values[atom.role], values[atom.entity_type or ""] = role.role, role.entity_type
            variables[atom.event] = variable  # a role is true only with its event, so it stands for both
        if formula.relation:
            values[formula.relation] = events[1].option.relation
        if formula.bounds:
            values[formula.bounds] = "same" if chosen[0][1][1:3] == chosen[1][1][1:3] else "other"
        yield Grounding(_key(formula, values), tuple(variables))


def _fillers(
    formula: SoftFormula, binding: _Binding, events: tuple[Numbered, ...]
) -> Sequence[tuple[tuple[int, RoleOption], ...]]:
    """Each way to give the formula's role atoms a role option, with its variable."""
    fitting = []
    for atom in formula.roles:
        event, wanted = events[atom.event], binding.get(atom.role)
        numbered = enumerate(event.option.roles, event.variable + 1)
        fitting.append([(variable, role) for variable, role in numbered if wanted is None or wanted == role.role])
    if not formula.bounds:
        return list(product(*fitting))
    (first, second), is_one_role = fitting, formula.roles[0].role == formula.roles[1].role
    return [
        (one, other)
        for one in first
        for other in second
        if one[1].head == other[1].head and (one[1].role == other[1].role or not is_one_role)
    ]


def _key(formula: SoftFormula, binding: _Binding) -> str:
    return f"{formula.name}({', '.join([binding[variable] for variable in formula.weighted_by])})"
