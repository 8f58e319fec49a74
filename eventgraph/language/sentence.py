"""An analysed sentence: Universal Dependencies columns, OntoNotes names and a vector for each word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eventgraph.language.tokens import Token

ROOT = -1


class Name(NamedTuple):
    start: int
    end: int
    kind: str


@dataclass(frozen=True)
class Sentence:
    """Words are numbered from 0, and spans of them end exclusive."""

    tokens: Sequence[Token]
    lemmas: list[str]  # in lower case
    upos: list[str]
    xpos: list[str]
    features: list[str]  # such as "Mood=Ind|Tense=Past"
    heads: list[int]
    relations: list[str]
    names: list[Name]
    mention_kinds: list[str]  # at the head of a mention: person, place, event and so on; "O" elsewhere
    happened: list[float]  # the probability that a predicate happened or is happening
    vectors: NDArray[np.float32]  # in context
    word_vectors: NDArray[np.float32]  # short, and the same wherever the word stands
    # For an event that a word triggers, the log-probability of each `Status`. Older encoders do not give it.
    statuses: NDArray[np.float32] | None = None
    gold_mentions: Sequence[Name] | None = None  # where labelled data marks every mention with its entity type

    @cached_property
    def words(self) -> list[str]:
        return [token.form for token in self.tokens]

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.heads]
        for word, head in enumerate(self.heads):
            if head != ROOT:
                children[head].append(word)
        return children

    @cached_property
    def name_at(self) -> dict[int, Name]:
        return {word: name for name in self.names for word in range(name.start, name.end)}

    def dependents(self, word: int, *relations: str) -> list[int]:
        """The word's children under these relations or their subtypes."""
        return [child for child in self.children[word] if self.relations[child].startswith(relations)]

    @cached_property
    def lineages(self) -> list[list[int]]:
        """Each word with its ancestors, up to the root."""
        lineages: list[list[int]] = [[word] for word in range(len(self.heads))]
        for lineage in lineages:
            while (head := self.heads[lineage[-1]]) != ROOT:
                lineage.append(head)
        return lineages

    def outward_words(self, start: int, end: int) -> list[int]:
        """The words of a span whose heads lie outside it. A whole phrase has one."""
        return [word for word in range(start, end) if not start <= self.heads[word] < end]

    def head_of(self, start: int, end: int) -> int:
        if end - start == 1:
            return start
        outward = self.outward_words(start, end)
        content = [word for word in outward if self.upos[word] not in ("PUNCT", "ADP", "DET", "PART")]
        return min(content or outward, key=lambda word: len(self.lineages[word]))

    def characters(self, start: int, end: int) -> tuple[int, int]:
        return self.tokens[start].start, self.tokens[end - 1].end
