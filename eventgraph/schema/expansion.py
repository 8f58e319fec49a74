"""More trigger words from WordNet (Li et al., section IV-A): synonyms, kinds, and nouns made from verbs.

The first WordNet sense of a unit stands for its type when another of the type's units shares that sense, or when the
unit has few senses and no other frame. A word is added only for the sense it mostly has, and only if FrameNet lacks it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nltk.corpus import wordnet

from eventgraph.schema.inflection import spellings, split_unit

Synset = Any

_HAPPENINGS = frozenset({"noun.act", "noun.event", "noun.phenomenon", "noun.process"})
# A sense with more kinds than this ("move", "act") is too broad for them to share its type.
_MAX_KINDS = 12
_MAX_UNCOUNTED_SENSES = 2
_MAX_SOLE_SENSES = 3


def expanded_units(units: Sequence[str], frame_counts: Mapping[tuple[str, str], int]) -> list[str]:
    """New units for a type with these `units`. `frame_counts` says in how many frames each `unit_key` stands."""
    keys = {key for key in map(unit_key, units) if key[1] in ("v", "n")}
    senses = {kind for sense in _anchors(keys, frame_counts) for kind in _with_kinds(sense)}
    words = {(lemma.name(), sense.pos()) for sense in senses for lemma in sense.lemmas() if _is_commonest(lemma)}
    verbs = {word for word, part_of_speech in words if part_of_speech == "v"}
    words |= {(noun, "n") for sense in senses if sense.pos() == "v" for noun in _nouns_from(sense, verbs)}
    return sorted(
        f"{word.replace('_', ' ')}.{part_of_speech}"
        for word, part_of_speech in words
        if word.islower() and len(word) > 2 and _is_new(word, part_of_speech, frame_counts)
    )


def unit_key(unit: str) -> tuple[str, str]:
    """The unit as WordNet spells it, with its part of speech."""
    words, part_of_speech = split_unit(unit)
    return "_".join(words).replace("_-_", "-"), part_of_speech


def _is_new(word: str, part_of_speech: str, frame_counts: Mapping[tuple[str, str], int]) -> bool:
    """Not a unit in another spelling, nor a phrase ("talk about", "civil war") that would hide a unit in it."""
    whole, _ = unit_key(f"{word}.{part_of_speech}")
    head = whole.split("_")[0 if part_of_speech == "v" else -1]
    return not any((known, part_of_speech) in frame_counts for known in (*spellings(whole), head))


def _senses(word: str, part_of_speech: str) -> list[Synset]:
    return [lemma.synset() for lemma in wordnet.lemmas(word, part_of_speech)]


def _anchors(keys: set[tuple[str, str]], frame_counts: Mapping[tuple[str, str], int]) -> set[Synset]:
    shared = Counter(sense for key in keys for sense in set(_senses(*key)))
    return {
        sense
        for key in keys
        for sense in _senses(*key)[:1]
        if (shared[sense] > 1 or (frame_counts[key] == 1 and len(_senses(*key)) <= _MAX_SOLE_SENSES))
        and _is_happening(sense)
    }


def _with_kinds(sense: Synset) -> list[Synset]:
    if len(sense.hyponyms()) > _MAX_KINDS:
        return [sense]
    # Kinds of verbs drift in meaning much faster than kinds of nouns.
    depth = 3 if sense.pos() == "n" and sense.lexname() != "noun.act" else 1
    return [sense, *sense.closure(lambda broader: broader.hyponyms(), depth)]


def _nouns_from(verb_sense: Synset, verbs: set[str]) -> Iterator[str]:
    for lemma in verb_sense.lemmas():
        for related in lemma.derivationally_related_forms() if lemma.name() in verbs else ():
            if related.synset().pos() == "n" and _is_happening(related.synset()) and _is_commonest(related):
                yield related.name()


def _is_commonest(lemma: Any) -> bool:
    """Whether the word mostly means this, whatever its part of speech: "well" is seldom a verb."""
    uses = wordnet.lemmas(lemma.name())
    if not any(use.count() for use in uses):
        return (
            len({use.synset().pos() for use in uses}) == 1 and len(uses) <= _MAX_UNCOUNTED_SENSES and uses[0] == lemma
        )
    return bool(2 * lemma.count() > sum(use.count() for use in uses))


def _is_happening(sense: Synset) -> bool:
    return bool(sense.lexname() in _HAPPENINGS if sense.pos() == "n" else sense.lexname() != "verb.stative")
