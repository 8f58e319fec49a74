"""The ACE view: which of our types and roles count as which of ACE 2005's."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from eventgraph.schema.lexicon import unit_lemma
from eventgraph.schema.roles import PLACE, TIME
from eventgraph.schema.types import EventType, Schema

_TABLE = Path(__file__).with_name("ace.toml")
_SAME_IN_ACE = (PLACE, TIME)


@dataclass(frozen=True)
class AceSubtype:
    name: str
    roles: dict[str, dict[str, str]]  # for each of our types, our role to ACE's
    lemmas: tuple[str, ...]  # the only trigger words that count; none if all do


def ace_subtypes(schema: Schema) -> list[AceSubtype]:
    subtypes = []
    for name, entry in tomllib.loads(_TABLE.read_text(encoding="utf-8")).items():
        only, excepted = entry.pop("only", []), entry.pop("except", [])
        types = [schema[type_name] for type_name in entry]
        every = {unit_lemma(unit) for known in types for unit in (*known.triggers, *known.expanded_triggers)}
        lemmas = every.difference(excepted) if excepted else only
        roles = {known.name: entry[known.name] | _shared_roles(known) for known in types}
        subtypes.append(AceSubtype(name, roles, tuple(sorted(lemmas))))
    return subtypes


def _shared_roles(event_type: EventType) -> dict[str, str]:
    return {role.name: role.name for role in event_type.roles if role.name in _SAME_IN_ACE}
