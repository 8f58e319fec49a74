"""The one shape that every training corpus is read into."""

import re
from dataclasses import dataclass, field

type Span = tuple[int, int]


@dataclass(frozen=True)
class Target:
    """A trigger candidate with its answer. Spans count words, end exclusive."""

    span: Span
    frame: str | None
    choices: tuple[str, ...]
    # None where nobody marked roles; a role that maps to None is filled in a way that we cannot point to.
    roles: dict[str, Span | None] | None = None


@dataclass(frozen=True)
class Example:
    """A sentence with whatever is known about it. A tag or head of None is unknown and costs no loss."""

    words: list[str]
    tags: dict[str, list[str | None]] = field(default_factory=dict)
    heads: list[int | None] | None = None  # as in CoNLL-U: from 1, and 0 for the root
    targets: list[Target] = field(default_factory=list)
    # An exemplar was picked because it holds its frame, so it says little about how often a word is no event.
    is_exemplar: bool = False


def fingerprint(text: str) -> str:
    """The same for two copies of a sentence, however each is spaced, cased and punctuated."""
    return re.sub(r"[\W_]+", "", text.lower())
