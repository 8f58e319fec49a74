"""The formulas of `formulas.toml`, parsed into what grounding needs."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

_ATOM = re.compile(r"(\w+)\(([^)]*)\)")
_EVENT_TYPE, _ARGUMENT_ROLE, _ENTITY_TYPE, _OVERLAP = "eventType", "ArgumentRole", "EntityType", "Overlap"
_SAME_HEAD = "SameHead"
# The observed predicates that say which two events a formula is about. Without one, it is about near ones.
NEAR, GOVERNS, SAME_WORD, SAME_SENTENCE = "", "Governs", "SameWord", "SameSentence"
_PAIRINGS = (GOVERNS, SAME_WORD, SAME_SENTENCE)


class Link(NamedTuple):
    """An observed predicate that the schema settles, such as Inheritance(f1, f2)."""

    predicate: str
    variables: tuple[str, ...]


class RoleAtom(NamedTuple):
    event: int  # its position among the formula's events
    role: str
    entity_type: str | None


@dataclass(frozen=True, eq=False)
class SoftFormula:
    """A conjunction about one event or two. All strings but `name` are its variables."""

    name: str
    types: tuple[str, ...]  # one for each event
    links: tuple[Link, ...]
    roles: tuple[RoleAtom, ...]
    weighted_by: tuple[str, ...]
    pairing: str = NEAR
    relation: str | None = None  # the last variable of Governs
    bounds: str | None = None  # the last variable of SameHead


@dataclass(frozen=True)
class HardConstraint:
    """Two arguments of one event that cannot both hold: those that overlap, or those with one role."""

    name: str
    is_about_overlap: bool
    free_roles: tuple[str, ...] = ()  # to which it does not apply


type Formula = SoftFormula | HardConstraint


@cache
def table_5() -> tuple[Formula, ...]:
    written = tomllib.loads(Path(__file__).with_name("formulas.toml").read_text(encoding="utf-8"))
    return tuple(parse_formula(name, text) for name, text in written.items())


def parse_formula(name: str, text: str) -> Formula:
    atoms = [Link(predicate, tuple(re.findall(r"\w+", inside))) for predicate, inside in _ATOM.findall(text)]
    arguments = [atom.variables for atom in atoms if atom.predicate == _ARGUMENT_ROLE]
    if "⇒" in text:
        overlap = any(atom.predicate == _OVERLAP for atom in atoms)
        if (
            len(arguments) != 2
            or arguments[0][1:3] != arguments[1][1:3]
            or overlap == (arguments[0][3] == arguments[1][3])
        ):
            raise ValueError(f"{name} must exclude either overlapping or same-role arguments of one event")
        return HardConstraint(name, overlap, tuple(re.findall(r"≠ (\w+)", text)))
    types = {terms[0]: terms[1] for predicate, terms in atoms if predicate == _EVENT_TYPE}
    types |= {trigger: event_type for _, trigger, event_type, _ in arguments}
    entity_types = {terms[0]: terms[1] for predicate, terms in atoms if predicate == _ENTITY_TYPE}
    if len(types) not in (1, 2) or len({trigger for _, trigger, _, _ in arguments}) < len(arguments):
        raise ValueError(f"{name} must be about one event or two, with at most one argument of each")
    last_variables = {predicate: terms[-1] for predicate, terms in atoms}
    of_the_text = (_EVENT_TYPE, _ARGUMENT_ROLE, _ENTITY_TYPE, _SAME_HEAD, *_PAIRINGS)
    return SoftFormula(
        name,
        types=tuple(types.values()),
        links=tuple(atom for atom in atoms if atom.predicate not in of_the_text),
        roles=tuple(RoleAtom(list(types).index(t), role, entity_types.get(span)) for span, t, _, role in arguments),
        weighted_by=tuple(dict.fromkeys(re.findall(r"\+(\w+)", text))),
        pairing=next((predicate for predicate in _PAIRINGS if predicate in last_variables), NEAR),
        relation=last_variables.get(GOVERNS),
        bounds=last_variables.get(_SAME_HEAD),
    )
