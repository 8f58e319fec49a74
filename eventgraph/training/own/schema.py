"""The schema that labelled text implies: its name, types, roles and parents."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from eventgraph.errors import SchemaError, did_you_mean
from eventgraph.graph.vocabulary import PREFIXES, SCHEMA_NAME, local_name
from eventgraph.schema.types import INHERITANCE, EventType, Relation, Role, Schema, load_schema
from eventgraph.training.own.records import Labelled


def schema_name(given: str | None, output: Path) -> str:
    """By default the folder's, as far as a prefix can spell it."""
    of_folder = re.sub(r"[^a-z0-9]+", "-", output.resolve().name.lower()).strip("-")[:36]
    is_usable = SCHEMA_NAME.fullmatch(of_folder) and of_folder not in PREFIXES
    name = (of_folder if is_usable else f"own-{of_folder}".rstrip("-")) if given is None else given
    if not SCHEMA_NAME.fullmatch(name) or name in PREFIXES:
        cause = "is a prefix already" if name in PREFIXES else "is not up to 40 small letters, digits and hyphens"
        raise SchemaError(f"A schema's name is its prefix in SPARQL and starts with a letter, and {name!r} {cause}.")
    return name


def roles_by_type(records: Sequence[Labelled]) -> dict[str, Counter[str]]:
    roles: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for event in (event for record in records for event in record.events):
        roles[event.type].update(role for role, _ in event.arguments)
    return dict(sorted(roles.items()))


def implied_schema(name: str, records: Sequence[Labelled], parents: Mapping[str, str]) -> Schema:
    """A role stands for the parent's role of the same name."""
    roles, triggers = roles_by_type(records), defaultdict(list)
    for record in records:
        for event in record.events:
            triggers[event.type].append(" ".join(record.text[slice(*event.trigger)].lower().split()))
    types = {
        label: EventType(
            name=f"{name}:{local_name(label)}",
            definition=f"{label}, as learnt from {len(triggers[label])} labelled event(s).",
            in_paper=False,
            is_scenario=False,
            roles=tuple(
                Role(local_name(role), f"{role}, from {count} labelled filler(s).", "Core", False)
                for role, count in sorted(counts.items())
            ),
            triggers=tuple(sorted(filter(str.isprintable, set(triggers[label])))),
            expanded_triggers=(),
        )
        for label, counts in roles.items()
    }
    relations = []
    for label, parent_name in parents.items():
        if label not in types:
            raise SchemaError(f"The data has no type {label!r} to give a parent. {did_you_mean(label, types)}".strip())
        parent = load_schema()[parent_name]
        theirs = {role.name.lower(): role.name for role in parent.roles}
        mappings = (
            (theirs[role.name.lower()], role.name) for role in types[label].roles if role.name.lower() in theirs
        )
        relations.append(Relation(INHERITANCE, parent.name, types[label].name, tuple(mappings)))
    return Schema({each.name: each for each in types.values()}, tuple(relations))
