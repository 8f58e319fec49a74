"""What the encoder learns to tell apart: all of FrameNet's frames, events or not, and our own types."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from nltk.corpus import framenet

from eventgraph.extraction.slots import slots_of
from eventgraph.schema.inflection import split_unit, unit_forms
from eventgraph.schema.lexicon import Sense, TriggerLexicon, unit_lemma
from eventgraph.schema.news_types import news_types
from eventgraph.schema.types import Schema
from eventgraph.training.corpora.propbank import PREDICATE, PREDICATE_ROLES


@dataclass(frozen=True)
class FrameInventory:
    roles: dict[str, list[str]]  # the slots of each frame
    descriptions: dict[str, str]
    # The roles that a role inherits from or stands for in a related frame; they share parameters.
    related_roles: dict[tuple[str, str], list[tuple[str, str]]]
    senses: list[Sense]


def read_inventory() -> FrameInventory:
    frames = sorted(framenet.frames(), key=lambda frame: frame.name)
    parents = defaultdict(list)
    for mapping in framenet.fe_relations():
        relation = mapping.frameRelation
        if relation.type.name in ("Inheritance", "Perspective_on", "Causative_of", "Inchoative_of", "Using"):
            parents[relation.subFrameName, mapping.subFEName].append((relation.superFrameName, mapping.superFEName))
    descriptions = {
        frame.name: "{}: {}. {}".format(
            frame.name.replace("_", " "),
            ", ".join(" ".join(split_unit(unit)[0]) for unit in list(frame.lexUnit)[:12]),
            re.split(r"\.\s", frame.definition)[0],
        )
        for frame in frames
    }
    roles = {frame.name: sorted(frame.FE) for frame in frames}
    own = news_types()
    for name, event_type in own.types.items():
        roles[name] = [role.name for role in event_type.roles]
        words = ", ".join(map(unit_lemma, event_type.expanded_triggers))
        descriptions[name] = f"{name.replace('_', ' ')}: {words}. {event_type.definition}"
    for link in own.relations:
        for above, role in link.mappings:
            parents[link.child, role].append((link.parent, above))
    roles[PREDICATE], descriptions[PREDICATE] = list(PREDICATE_ROLES.values()), "Someone does something."
    return FrameInventory(
        roles={frame: slots_of(names) for frame, names in roles.items()},
        descriptions=descriptions,
        related_roles={role: sorted(set(related)) for role, related in parents.items()},
        senses=[Sense(frame.name, unit) for frame in frames for unit in sorted(frame.lexUnit)],
    )


def inflected_lexicon(senses: Iterable[Sense]) -> TriggerLexicon:
    by_form = defaultdict(list)
    for sense in senses:
        for form in unit_forms(sense.unit):
            by_form[form].append(sense)
    return TriggerLexicon({form: tuple(by_form[form]) for form in sorted(by_form)})


def event_lexicon(inventory: FrameInventory, schema: Schema) -> TriggerLexicon:
    """The forms that can trigger an event, each with its other senses too, which compete on None's side."""
    expanded = [Sense(name, unit, True) for name, entry in schema.types.items() for unit in entry.expanded_triggers]
    senses = inflected_lexicon([*inventory.senses, *expanded]).senses
    return TriggerLexicon(
        {form: found for form, found in senses.items() if any(sense.frame in schema.types for sense in found)}
    )
