"""Which words can trigger which frames, and where they stand in a sentence."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

_PARTICLES = frozenset("apart around aside away back down off on out over up in".split())
_MAX_WORDS_BEFORE_PARTICLE = 3
_NOTE = re.compile(r"\(.*?\)|\[.*?\]")


def unit_lemma(unit: str) -> str:
    """The unit's words, with no part of speech, and none of FrameNet's notes in brackets."""
    return " ".join(_NOTE.sub(" ", unit.rpartition(".")[0]).replace("_", " ").lower().split())


class Sense(NamedTuple):
    """A frame that a lexical unit such as "lay off.v" evokes."""

    frame: str
    unit: str
    is_expanded: bool = False  # not one of FrameNet's units
    is_new: bool = False  # from our word list or a user's, with no example that the encoder has learnt from


class TriggerCandidate(NamedTuple):
    """Words `start` to `end`, exclusive. A verb parted from its particle ("laid them off") spans both."""

    start: int
    end: int
    senses: tuple[Sense, ...]
    is_parted: bool = False

    @property
    def frames(self) -> tuple[str, ...]:
        return tuple(sorted({sense.frame for sense in self.senses}))


class TriggerLexicon:
    """Inflected forms, as lower-case tokens joined by spaces, with their senses."""

    def __init__(self, senses: Mapping[str, tuple[Sense, ...]]) -> None:
        self.senses = senses
        self._longest: dict[str, int] = {}
        for form in senses:
            first, *rest = form.split(" ")
            self._longest[first] = max(self._longest.get(first, 0), len(rest) + 1)

    def candidates(self, words: Sequence[str]) -> list[TriggerCandidate]:
        lowered = [word.lower() for word in words]
        return [
            candidate
            for start, word in enumerate(lowered)
            if word in self._longest
            for candidate in self._starting_at(lowered, start)
        ]

    def _starting_at(self, words: list[str], start: int) -> Iterator[TriggerCandidate]:
        longest = self._longest[words[start]]
        for end in range(start + 1, min(start + longest, len(words)) + 1):
            if senses := self.senses.get(" ".join(words[start:end])):
                yield TriggerCandidate(start, end, senses)
        if longest == 1:
            return
        for particle in range(start + 2, min(start + 2 + _MAX_WORDS_BEFORE_PARTICLE, len(words))):
            between = words[particle - 1]
            if between in _PARTICLES or not between[-1].isalnum():
                return
            if words[particle] in _PARTICLES:
                senses = self.senses.get(f"{words[start]} {words[particle]}", ())
                if verbs := tuple(sense for sense in senses if sense.unit.endswith(".v")):
                    yield TriggerCandidate(start, particle + 1, verbs, is_parted=True)


def lexicon_table(lexicon: TriggerLexicon) -> dict[str, Any]:
    """The lexicon as a model folder holds it: each sense once, and each form with the numbers of its senses."""
    senses = sorted({sense for found in lexicon.senses.values() for sense in found})
    numbers = {sense: number for number, sense in enumerate(senses)}
    return {
        "senses": senses,
        "forms": {form: [numbers[each] for each in found] for form, found in lexicon.senses.items()},
    }


def lexicon_from(table: Mapping[str, Any]) -> TriggerLexicon:
    senses = [Sense(*sense) for sense in table["senses"]]
    return TriggerLexicon({form: tuple([senses[i] for i in numbers]) for form, numbers in table["forms"].items()})
