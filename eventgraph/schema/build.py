"""The event schema, built from FrameNet 1.7 (Li et al., section III)."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from nltk.corpus import framenet

from eventgraph.schema.expansion import expanded_units, unit_key
from eventgraph.schema.news_types import news_types
from eventgraph.schema.news_words import ADDED_UNITS, SETTLED_UNITS
from eventgraph.schema.selection import ADDED_TYPES, read_paper_list
from eventgraph.schema.types import EventType, Relation, Role, Schema

# These two are FrameNet's notes on its own editing history and on where else to read, not on meaning.
_EDITORIAL_RELATIONS = ("ReFraming_Mapping", "See_also")


def build_schema(lists: Path) -> Schema:
    """`lists` is the folder with the type and scenario lists that Li et al. released."""
    paper_roles = read_paper_list(lists / "event_schema_list.txt")
    scenarios = read_paper_list(lists / "event_scenario_list.txt")
    frames = {frame.name: frame for frame in framenet.frames()}
    frame_counts = Counter(key for frame in frames.values() for key in set(map(unit_key, frame.lexUnit)))
    types = {
        name: EventType(
            name=name,
            definition=_tidy(frames[name].definition),
            in_paper=name in paper_roles,
            is_scenario=name in scenarios,
            roles=_roles(frames[name], paper_roles.get(name, frozenset())),
            triggers=tuple(sorted(frames[name].lexUnit)),
            expanded_triggers=_new_units(frames[name], frame_counts),
        )
        for name in sorted({*paper_roles, *ADDED_TYPES})
    }
    relations = {
        Relation(
            link.type.name,
            link.superFrameName,
            link.subFrameName,
            tuple(sorted({(mapping.superFEName, mapping.subFEName) for mapping in link.feRelations})),
        )
        for link in framenet.frame_relations()
        if link.superFrameName in types and link.subFrameName in types and link.type.name not in _EDITORIAL_RELATIONS
    }
    own = news_types()
    own_types = {
        name: replace(each, expanded_triggers=tuple(sorted({*each.expanded_triggers, *ADDED_UNITS.get(name, ())})))
        for name, each in own.types.items()
    }
    relations.update(own.relations)
    return Schema(
        dict(sorted((types | own_types).items())),
        tuple(sorted(relations, key=lambda link: (link.kind, link.parent, link.child))),
    )


def _new_units(frame: Any, frame_counts: Counter[tuple[str, str]]) -> tuple[str, ...]:
    from_wordnet = set(expanded_units(list(frame.lexUnit), frame_counts)) - SETTLED_UNITS
    return tuple(sorted(from_wordnet.union(ADDED_UNITS.get(frame.name, ())) - set(frame.lexUnit)))


def _roles(frame: Any, in_paper: frozenset[str]) -> tuple[Role, ...]:
    return tuple(
        Role(name, _tidy(element.definition), element.coreType, name in in_paper)
        for name, element in sorted(frame.FE.items())
    )


def _tidy(definition: str) -> str:
    return " ".join(definition.split())
