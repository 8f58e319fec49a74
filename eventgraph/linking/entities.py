"""The named things that a filler is, and their full names within a document."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from eventgraph.events import Entity
from eventgraph.language.sentence import Name, Sentence

_KINDS = {
    "PERSON": "person",
    "ORG": "organization",
    "GPE": "place",
    "LOC": "place",
    "FAC": "place",
    "NORP": "group",
    "PRODUCT": "other",
    "EVENT": "other",
    "WORK_OF_ART": "other",
    "LAW": "other",
}


def named_entities(sentence: Sentence) -> list[Entity]:
    return [_entity(sentence, name) for name in sentence.names if name.kind in _KINDS]


def filler_entities(sentence: Sentence, start: int, end: int) -> tuple[Entity, ...]:
    """Both of "France and Germany" and the name in "its leader, Ana Ruiz"; not the owner in "Orlov's driver"."""
    heads = [sentence.head_of(start, end)]
    for head in heads:
        heads += [word for word in sentence.dependents(head, "conj", "appos", "flat") if start <= word < end]
    names = (sentence.name_at.get(head) for head in sorted(heads) if sentence.upos[head] in ("PROPN", "NOUN"))
    whole = (name for name in names if name and name.kind in _KINDS and start <= name.start and name.end <= end)
    return tuple(dict.fromkeys(_entity(sentence, name) for name in whole))


def full_names(entities: Iterable[Entity]) -> dict[Entity, Entity]:
    """The full name for each surname, acronym or name in capitals that fits only one name in the document."""
    named = list(dict.fromkeys(entities))
    fitting: defaultdict[str, set[Entity]] = defaultdict(set)
    for entity in named:
        for short in _short_forms(entity):
            fitting[short].add(entity)
    found = {}
    for entity in named:
        fuller = [other for other in fitting[entity.name] if _could_be(entity, other)]
        if len(fuller) == 1:
            found[entity] = fuller[0]
    return {short: found.get(full, full) for short, full in found.items()}


def _entity(sentence: Sentence, name: Name) -> Entity:
    """Spelt with plain quotes and single spaces, however the text was typed or wrapped."""
    tokens = sentence.tokens[name.start : name.end]
    gaps = [" " * (token.start > before.end) for before, token in pairwise(tokens)]
    return Entity("".join(gap + token.form for gap, token in zip(["", *gaps], tokens, strict=True)), _KINDS[name.kind])


def _short_forms(entity: Entity) -> set[str]:
    words = entity.name.split()
    forms = {entity.name.upper()}
    if entity.kind == "person":
        surnames = {" ".join(words[first:]) for first in range(1, len(words))}
        forms |= surnames | {surname.upper() for surname in surnames}
    elif len(initials := [word[0] for word in words if word[0].isupper()]) > 1:
        forms |= {"".join(initials), ".".join(initials) + "."}
    return forms - {entity.name}


def _could_be(short: Entity, full: Entity) -> bool:
    """The tagger takes a lone surname for a firm or a town now and then, but "Georgia" is not Anna Georgia."""
    return short.kind == full.kind or "place" not in (short.kind, full.kind)
