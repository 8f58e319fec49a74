"""The table of `schema/related_words.py`, from WordNet: verbs, and nouns for acts, events and states."""

import json
from collections.abc import Iterable
from typing import Any

from nltk.corpus import wordnet

_SENSES = 3  # a word's rarer senses would relate it to almost any other
_NOUN_KINDS = frozenset(
    f"noun.{kind}" for kind in "act communication event phenomenon possession process state".split()
)


def related_words_json() -> str:
    numbers: dict[Any, int] = {}

    def numbered(senses: Iterable[Any]) -> list[int]:
        return sorted({numbers.setdefault(sense, len(numbers)) for sense in sorted(senses)})

    table = {}
    for word in sorted({name for pos in "vn" for name in wordnet.all_lemma_names(pos) if _could_trigger(name, pos)}):
        nouns = (each for each in wordnet.lemmas(word, "n")[:_SENSES] if each.synset().lexname() in _NOUN_KINDS)
        if uses := [*wordnet.lemmas(word, "v")[:_SENSES], *nouns]:
            senses = [use.synset() for use in uses]
            lists = [
                numbered(senses),
                numbered(broader for sense in senses for broader in sense.hypernyms()),
                numbered(other.synset() for use in uses for other in use.derivationally_related_forms()),
                numbered(other.synset() for use in uses for other in use.antonyms()),
                numbered(other for sense in senses for other in (*sense.entailments(), *sense.causes())),
            ]
            while not lists[-1]:
                lists.pop()
            table[word.replace("_", " ")] = lists
    return json.dumps(table, separators=(",", ":")) + "\n"


def _could_trigger(name: str, part_of_speech: str) -> bool:
    return name.isalpha() or (part_of_speech == "v" and name.count("_") == 1)
