"""The schema in words: its tree, one type in full, and a search by word."""

import re
import textwrap
from collections.abc import Collection, Iterator

from eventgraph.schema.ace import ace_subtypes
from eventgraph.schema.lexicon import unit_lemma
from eventgraph.schema.types import INHERITANCE, EventType, Relation, Schema

# How a relation reads from its sub-frame, and from its super-frame.
_PHRASES = {
    INHERITANCE: ("is a kind of", "has the subtype"),
    "Using": ("uses", "is used by"),
    "Subframe": ("is a stage of", "has the stage"),
    "Perspective_on": ("is a perspective on", "is seen as"),
    "Metaphor": ("is a metaphor of", "lends its words to"),
    "Precedes": ("follows", "precedes"),
    "Causative_of": ("is caused by", "causes"),
    "Inchoative_of": ("results from", "is the change into"),
}
_WIDTH = 110


def tree_lines(schema: Schema, kinds: Collection[str]) -> Iterator[str]:
    """Every type under each of its parents by these relations. Its own subtree is printed the first time only."""
    shown: set[str] = set()

    def branch(name: str, depth: int, link: str) -> Iterator[str]:
        children = sorted(schema.children(name, kinds), key=lambda relation: relation.child)
        notes = (
            [link] * (link != INHERITANCE)
            + _flags(schema.types[name])
            + ["see above"] * bool(children and name in shown)
        )
        yield "  " * depth + name + (f" ({', '.join(notes)})" if notes else "")
        if name not in shown:
            shown.add(name)
            for relation in children:
                yield from branch(relation.child, depth + 1, relation.kind)

    for name in schema.types:
        if not schema.parents(name, kinds):
            yield from branch(name, 0, INHERITANCE)


def type_lines(schema: Schema, event_type: EventType) -> Iterator[str]:
    name = event_type.name
    yield " ".join([name if ":" in name else f"frame:{name}", *(f"({flag})" for flag in _flags(event_type))])
    yield _wrapped(event_type.definition)
    for heading, is_core in (("Core roles", True), ("Other roles", False)):
        roles = [role for role in event_type.roles if role.core_type.startswith("Core") == is_core]
        yield from _section(heading, [f"{role.name}: {role.definition}" for role in roles])
    listed = {
        "Triggers": event_type.triggers,
        "Added triggers": event_type.expanded_triggers,
        "Parents": [relation.parent for relation in schema.parents(name)],
        "Subtypes": schema.descendants(name),
        "Scenarios": [scenario for scenario, members in schema.scenarios.items() if name in members],
        "Members of this scenario": schema.scenarios.get(name, []),
        "ACE 2005": [subtype.name for subtype in ace_subtypes(schema) if name in subtype.roles],
    }
    for heading, items in listed.items():
        if items or heading in ("Triggers", "Parents", "Subtypes", "Scenarios"):
            yield from _section(heading, [", ".join(items) or "none"])
    yield from _section("Relations and role mappings", [_relation_line(name, link) for link in schema.links(name)])


def search(schema: Schema, word: str) -> list[tuple[str, str]]:
    """Each type that has the word, with where: in a trigger, else in its name, else in its definition."""
    wanted = " ".join(word.lower().replace("_", " ").split())
    # "bombed" and "arrests" should find what "bomb" and "arrest" do.
    stems = {wanted, *re.findall(r"^(.{3,}?)(?:s|es|ed|ing)$", wanted)}
    stems |= {changed for stem in stems - {wanted} for changed in (f"{stem}e", re.sub(r"(.)\1$", r"\1", stem))}
    begins = re.compile(rf"\b{re.escape(wanted)}", re.IGNORECASE)
    ranked = []
    for name, event_type in schema.types.items():
        units = {unit: unit_lemma(unit) for unit in (*event_type.triggers, *event_type.expanded_triggers)}
        if matching := [unit for unit, lemma in units.items() if lemma in stems or begins.search(lemma)]:
            ranked.append((0 if stems & set(units.values()) else 1, name, ", ".join(matching)))
        elif begins.search(name.replace("_", " ")):
            ranked.append((2, name, "its name"))
        elif begins.search(event_type.definition):
            ranked.append((3, name, "its definition"))
    return [(name, where) for _, name, where in sorted(ranked)]


def _flags(event_type: EventType) -> list[str]:
    return ["scenario"] * event_type.is_scenario + ["added"] * (not event_type.in_paper and ":" not in event_type.name)


def _relation_line(name: str, relation: Relation) -> str:
    is_child = relation.child == name
    pairs = [f"{child} = {parent}" if is_child else f"{parent} = {child}" for parent, child in relation.mappings]
    other = relation.parent if is_child else relation.child
    return f"{_PHRASES[relation.kind][not is_child]} {other}" + (f": {', '.join(pairs)}" if pairs else "")


def _section(heading: str, entries: list[str]) -> list[str]:
    return ["", heading, *(_wrapped(entry, "    ") for entry in entries)] if entries else []


def _wrapped(text: str, hanging: str = "  ") -> str:
    return textwrap.fill(text, _WIDTH, initial_indent="  ", subsequent_indent=hanging, break_on_hyphens=False)
