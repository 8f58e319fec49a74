"""What the encoder learns to tell apart: all of FrameNet's frames, events or not, and their roles."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from nltk.corpus import framenet

from eventgraph.schema.inflection import split_unit, unit_forms
from eventgraph.schema.lexicon import Sense, TriggerLexicon


@dataclass(frozen=True)
class FrameInventory:
    roles: dict[str, list[str]]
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
    return FrameInventory(
        roles={frame.name: sorted(frame.FE) for frame in frames},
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
