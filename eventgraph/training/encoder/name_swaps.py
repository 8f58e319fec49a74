"""Names swapped for ones that the encoder has not seen, so that it learns a role from its context."""

import calendar
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from eventgraph.training.corpora.examples import Example

_CALENDAR_WORDS = frozenset((*calendar.day_name, *calendar.month_name))
_CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{3,11}\b")  # not the first word of a sentence
_LIKE_A_NATIONALITY = ("an", "ans", "ese", "ish", "i", "is", "ch")
_SWAPPED_KINDS = ("PERSON", "GPE", "ORG", "LOC")
_SHARE_SWAPPED = 0.7


@dataclass(frozen=True)
class NameSwaps:
    names: frozenset[str] = frozenset()
    rare_names: tuple[str, ...] = ()

    @classmethod
    def found_in(cls, texts: Iterable[str]) -> NameSwaps:
        """A name is a word that is nearly always capitalised."""
        text = "\n".join(texts)
        capitalised, lower = Counter(_CAPITALISED.findall(text)), Counter(re.findall(r"\b[a-z]{4,12}\b", text))
        names = {
            word
            for word, count in capitalised.items()
            if lower[word.lower()] * 20 < count and word not in _CALENDAR_WORDS
        }
        return cls(frozenset(names), tuple(sorted(name for name in names if capitalised[name] == 1)))

    def swapped(self, example: Example, random: Random) -> Example:
        """One word takes the place of one word, so every label stays where it is."""
        triggers = {target.span[0] for target in example.targets}
        tags = example.tags.get("name", [None] * len(example.words))
        words = list(example.words)
        for index, (word, tag) in enumerate(zip(example.words, tags, strict=True)):
            is_swappable = tag.endswith(_SWAPPED_KINDS) if tag else not word.endswith(_LIKE_A_NATIONALITY)
            if word in self.names and is_swappable and index not in triggers and random.random() < _SHARE_SWAPPED:
                words[index] = random.choice(self.rare_names)
        return replace(example, words=words)
