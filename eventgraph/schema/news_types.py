"""The event types of our own, which news_types.toml defines."""

import tomllib
from pathlib import Path

from eventgraph.schema.types import INHERITANCE, EventType, Relation, Role, Schema

_COMMON_ROLES = {
    "Explanation": "Why it happens.",
    "Manner": "How it happens.",
    "Place": "Where it happens.",
    "Time": "When it happens.",
}
_ROLES_OF_EVERY_PARENT = ("Manner", "Place", "Time")


def news_types() -> Schema:
    """The types, each with its link to the frame of FrameNet that it inherits from."""
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    types, relations = {}, []
    for name, entry in written.items():
        roles = [Role(role, text, "Core", in_paper=False) for role, text in entry["roles"].items()]
        roles += [Role(role, text, "Peripheral", in_paper=False) for role, text in _COMMON_ROLES.items()]
        types[name] = EventType(
            name=name,
            definition=entry["definition"],
            in_paper=False,
            is_scenario=False,
            roles=tuple(sorted(roles, key=lambda role: role.name)),
            triggers=(),
            expanded_triggers=tuple(entry["triggers"]),
        )
        mappings = {role: role for role in _ROLES_OF_EVERY_PARENT} | entry.get("inherits", {})
        relations.append(Relation(INHERITANCE, entry["parent"], name, tuple(sorted(mappings.items()))))
    return Schema(types, tuple(relations))
