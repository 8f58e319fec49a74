"""How WordNet relates two words, from a table that ships with the package so that nothing is downloaded."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

TABLE_FILE = Path(__file__).with_name("related_words.json")
# The table has these lists of numbered senses for each word.
OWN, BROADER, DERIVED, OPPOSITE, ENTAILED = range(5)
# A relation holds when this list of the word and that list of the other share a sense.
RELATIONS = {
    "synonym": (OWN, OWN),
    "hypernym": (OWN, BROADER),
    "hyponym": (BROADER, OWN),
    "sister": (BROADER, BROADER),
    "derivation": (DERIVED, OWN),
    "antonym": (OPPOSITE, OWN),
    "entailment": (ENTAILED, OWN),
}


class RelatedWords:
    def __init__(self, known: Sequence[str]) -> None:
        self._known = known
        self._having: defaultdict[tuple[int, int], set[int]] = defaultdict(set)
        for number, word in enumerate(known):
            for kind, senses in enumerate(_table().get(word, ())):
                for sense in senses:
                    self._having[kind, sense].add(number)

    def to(self, word: str) -> list[tuple[int, int]]:
        """Each relation that the word has to another of the known ones, as the numbers of the two."""
        lists = _table().get(word, ())
        found = {
            (relation, number)
            for relation, (ours, theirs) in enumerate(RELATIONS.values())
            for sense in (lists[ours] if ours < len(lists) else ())
            for number in self._having.get((theirs, sense), ())
        }
        return [pair for pair in found if self._known[pair[1]] != word]


@cache
def _table() -> dict[str, list[list[int]]]:
    table: dict[str, list[list[int]]] = json.loads(TABLE_FILE.read_bytes())
    return table
