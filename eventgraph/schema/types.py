"""The event schema as plain data, and the file that holds it."""

import json
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from eventgraph.errors import SchemaError, did_you_mean

SCHEMA_FILE = Path(__file__).with_name("schema.json")
INHERITANCE = "Inheritance"
# The relations that Li et al. take for their hierarchy.
HIERARCHY = (INHERITANCE, "Using", "Subframe")


@dataclass(frozen=True)
class Role:
    name: str
    definition: str
    core_type: str  # FrameNet's: Core, Core-Unexpressed, Peripheral or Extra-Thematic
    in_paper: bool


@dataclass(frozen=True)
class EventType:
    name: str  # after its schema's prefix, unless it is FrameNet's
    definition: str
    in_paper: bool  # otherwise added by us
    is_scenario: bool
    roles: tuple[Role, ...]
    triggers: tuple[str, ...]  # FrameNet's lexical units, such as "lay off.v"
    expanded_triggers: tuple[str, ...]  # units found through WordNet, or added by us


@dataclass(frozen=True)
class Relation:
    """A link from FrameNet's super-frame (`parent`) to its sub-frame, with (parent's role, child's role) pairs."""

    kind: str
    parent: str
    child: str
    mappings: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Schema:
    types: dict[str, EventType]
    relations: tuple[Relation, ...]

    def __getitem__(self, name: str) -> EventType:
        """The type of this name, in any letter case. An unknown name gets the nearest ones suggested."""
        return self.named(name)[0]

    def __or__(self, other: Schema) -> Schema:
        return Schema(
            self.types | other.types, (*(r for r in self.relations if r.child not in other.types), *other.relations)
        )

    def named(self, name: str) -> list[EventType]:
        """A name with no prefix can mean a type of each schema."""
        spelling = _spelling(name)
        if spelling in self._by_spelling:
            return self._by_spelling[spelling]
        bare = (each.rpartition(":")[2] for each in self.types)
        hint = (
            did_you_mean(name.rpartition(":")[2].strip(), bare)
            or "`eventgraph schema --search WORD` finds types by word."
        )
        raise SchemaError(f"There is no event type {name!r}. {hint}")

    def parents(self, name: str, kinds: Collection[str] = (INHERITANCE,)) -> list[Relation]:
        return [relation for relation in self._links[name] if relation.child == name and relation.kind in kinds]

    def children(self, name: str, kinds: Collection[str] = (INHERITANCE,)) -> list[Relation]:
        return [relation for relation in self._links[name] if relation.parent == name and relation.kind in kinds]

    def links(self, name: str) -> list[Relation]:
        """Every relation, of any kind, that the type takes part in."""
        return list(self._links[name])

    def descendants(self, name: str, kinds: Collection[str] = (INHERITANCE,)) -> list[str]:
        found = [name]
        for known in found:
            found += sorted({link.child for link in self.children(known, kinds)} - set(found))
        return found[1:]

    @cached_property
    def scenarios(self) -> dict[str, list[str]]:
        """Each scenario's members: the types below it in the paper's hierarchy."""
        return {name: sorted(self.descendants(name, HIERARCHY)) for name, t in self.types.items() if t.is_scenario}

    @cached_property
    def _by_spelling(self) -> dict[str, list[EventType]]:
        found = defaultdict(list)
        for name, event_type in self.types.items():
            for spelling in (name, name.partition(":")[2]) if ":" in name else (name, f"frame:{name}"):
                found[_spelling(spelling)].append(event_type)
        return found

    @cached_property
    def _links(self) -> dict[str, list[Relation]]:
        links = defaultdict(list)
        for relation in self.relations:
            links[relation.parent].append(relation)
            links[relation.child].append(relation)
        return links

    def to_json(self) -> str:
        """One type or relation a line, so that a rebuild's diff can be read."""
        types, relations = (
            ",\n".join(json.dumps(asdict(item), ensure_ascii=False) for item in items)
            for items in (self.types.values(), self.relations)
        )
        return f'{{"types": [\n{types}\n], "relations": [\n{relations}\n]}}\n'


def _spelling(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")


@cache
def load_schema() -> Schema:
    """FrameNet's."""
    return schema_from(json.loads(SCHEMA_FILE.read_bytes()))


def schema_from(stored: Any) -> Schema:
    types = {
        entry["name"]: EventType(
            **entry
            | {
                "roles": tuple(Role(**role) for role in entry["roles"]),
                "triggers": tuple(entry["triggers"]),
                "expanded_triggers": tuple(entry["expanded_triggers"]),
            }
        )
        for entry in stored["types"]
    }
    relations = (
        Relation(**entry | {"mappings": tuple(map(tuple, entry["mappings"]))}) for entry in stored["relations"]
    )
    return Schema(types, tuple(relations))
