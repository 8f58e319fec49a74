"""How many events each type has, with its subtypes and without."""

from collections.abc import Mapping
from typing import NamedTuple

from eventgraph.schema.types import Schema


class TypeCount(NamedTuple):
    name: str
    parents: list[str]
    events: int
    with_subtypes: int


def type_counts(schema: Schema, events: Mapping[str, int]) -> dict[str, TypeCount]:
    return {
        name: TypeCount(
            name,
            [link.parent for link in schema.parents(name)],
            events.get(name, 0),
            sum(events.get(each, 0) for each in (name, *schema.descendants(name))),
        )
        for name in schema.types
    }
