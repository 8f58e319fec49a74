"""The one shape that every training corpus is read into."""

import re
from dataclasses import dataclass, field

type Span = tuple[int, int]


@dataclass(frozen=True)
class Target:
    """A trigger candidate with its answer. Spans count words, end exclusive."""

    span: Span
    frame: str | None
    choices: tuple[str, ...]  # empty where the frame is given, and only its roles are to be learnt
    # By slot. None where nobody marked roles; a slot that maps to None is filled in a way that we cannot point to.
    roles: dict[str, Span | None] | None = None
    # Frames that are as right as None, where the labels say only that the word is no event.
    also_right: tuple[str, ...] = ()


@dataclass(frozen=True)
class TaughtTarget:
    """A trigger candidate with the teacher's probabilities. None stands for no frame, and for an empty slot."""

    span: Span
    frames: dict[str | None, float]
    frame: str | None = None  # the one whose slots are given
    slots: dict[str, dict[Span | None, float]] = field(default_factory=dict)  # without those that are surely empty


@dataclass(frozen=True)
class Example:
    """A sentence with whatever is known about it. A tag or head of None is unknown and costs no loss."""

    words: list[str]
    tags: dict[str, list[str | None]] = field(default_factory=dict)
    heads: list[int | None] | None = None  # as in CoNLL-U: from 1, and 0 for the root
    targets: list[Target] = field(default_factory=list)
    # An exemplar was picked because it holds its frame, so it says little about how often a word is no event.
    is_exemplar: bool = False
    taught: list[TaughtTarget] = field(default_factory=list)


def fingerprint(text: str) -> str:
    """The same for two copies of a sentence, however each is spaced, cased and punctuated."""
    return re.sub(r"[\W_]+", "", text.lower())
