"""Whether one text is an edit of another. In doubt it is not, so both count."""

import re
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple
from urllib.parse import urlsplit

from eventgraph.documents.copies import has_given_id, has_row_id, is_same_place
from eventgraph.documents.document import Document

_LEAST_WORDING_KEPT = 0.5
_DAYS_OF_UPDATES = 7
_NAMES_FOR_ONE_CHANGE = 10  # a long article may change more than a short one
_FIGURES_FOR_ONE_CHANGE = 4
_CHARACTERS_FOR_ONE_CHANGE = 150
_MAX_NAMES_RESPELT = 50  # comparing spellings is slow
_WORD = re.compile(r"\w+")
_COMMON_WORD = re.compile(r"\b[a-z]+\b")
_PAYWALL = re.compile(r"\b(subscri(be|bers?|ption)|(sign|log) ?(in|up)|(continue|keep) reading|read more)\b", re.I)
_WORDS_IN_A_ROW = re.compile(r"\w+(?: \w+)*")
_FIGURE = re.compile(
    r"\d+(?:[.,:]\d+)*|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|hundred|thousand"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b"
)
_NO_NAMES = frozenset(
    "a an the he she it they we i you his her its their this that these those there in on at by for from to of with "
    "as after before but and or if when while some many no all both also however meanwhile".split()
)


class Changes(NamedTuple):
    """How many names, figures and other words gave way to others. Adding or cutting one is no such change."""

    names: float
    figures: float
    words: float = inf


def names_one_article(url: str | None) -> bool:
    """A site's front page, or a stand-in such as "N/A", says nothing about which article this is."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return False
    return bool(parts.netloc and (parts.path.strip("/") or parts.query))


def is_edit(old: Document, new: Document) -> bool:
    """Whether `new` stands where `old` stood, keeps most of its wording, and tells of the same people and places."""
    allowed = _allowed_changes(old, new)
    if allowed is None or _is_stub_of(old.text, new.text):
        return False
    return old.text == new.text or (keeps_wording(old.text, new.text) and _is_within(allowed, old.text, new.text))


def is_another_reading(old: str, new: str) -> bool:
    """Whether two readers can have made these texts of one file: they add and drop words, but change no facts."""
    return keeps_wording(old, new) and _is_within(Changes(0, 0), old, new)


def keeps_wording(old: str, new: str) -> bool:
    """Whether most of the old text's pairs of words are in the new one."""
    before = _word_pairs(old)
    return len(before & _word_pairs(new)) > _LEAST_WORDING_KEPT * len(before)


def _allowed_changes(old: Document, new: Document) -> Changes | None:
    """The weaker the sign that two texts are one article, the less may differ. None if they cannot be one."""
    has_same_url = old.url == new.url and names_one_article(old.url)
    has_other_url = bool(old.url and new.url and old.url != new.url)
    if not has_same_url and (has_other_url or not is_same_place(old, new)):
        return None
    is_identified = has_same_url or has_given_id(old)
    if not is_identified and has_row_id(old) and old.title != new.title:
        return None
    days_apart = abs((old.date.date() - new.date.date()).days) if old.date and new.date else None
    if days_apart:
        if not is_identified:
            return None
        return Changes(0, 1) if has_same_url and days_apart <= _DAYS_OF_UPDATES else Changes(0, 0, words=1)
    if not is_identified:
        return Changes(0, 1)
    names = len(_names(old.text))
    return Changes(max(1, names // _NAMES_FOR_ONE_CHANGE) if names >= 3 else 0, inf if days_apart == 0 else 1)


def _is_within(allowed: Changes, old: str, new: str) -> bool:
    """Stories on one template differ in their names and figures."""
    names = min(len(_missing_names(old, new)), len(_missing_names(new, old)))
    share_of_figures = len(set(_FIGURE.findall(old.lower()))) // _FIGURES_FOR_ONE_CHANGE
    most_figures = allowed.figures and max(allowed.figures, share_of_figures)
    share_of_words = len(old) // _CHARACTERS_FOR_ONE_CHANGE
    # Another name alone may be a correction. With another deed as well, it is another story.
    most_words = share_of_words if names else max(allowed.words, share_of_words)
    return (
        names <= allowed.names
        and _replaced(_FIGURE, old.lower(), new.lower()) <= most_figures
        and _replaced(_COMMON_WORD, old, new) <= most_words
    )


def _replaced(kind: re.Pattern[str], old: str, new: str) -> int:
    before, after = set(kind.findall(old)), set(kind.findall(new))
    return min(len(before - after), len(after - before))


def _is_stub_of(old: str, new: str) -> bool:
    """Whether the new text is what a paywall leaves of the old, which can be most of a short one."""
    return len(new) < len(old) and bool(_PAYWALL.search(new)) and not _PAYWALL.search(old)


def _missing_names(text: str, other: str) -> list[str]:
    """The names in a text that the other lacks, even in another spelling."""
    words = set(_WORD.findall(other.lower()))
    missing = [name for name in _names(text) if not words.issuperset(name.split())]
    if len(missing) > _MAX_NAMES_RESPELT:
        return missing
    new_names = _names(other) - _names(text)
    return [name for name in missing if not get_close_matches(name, new_names, 1, cutoff=0.82)]


@lru_cache(maxsize=8)
def _names(text: str) -> frozenset[str]:
    """Each run of capitalised words, in lower case."""
    names: set[str] = set()
    for phrase in _WORDS_IN_A_ROW.findall(text):
        marked = (word.lower() if _is_name(word) else "|" for word in phrase.split())
        names.update(name.strip() for name in " ".join(marked).split("|"))
    return frozenset(names - {""})


def _is_name(word: str) -> bool:
    return word[0].isupper() and word.lower() not in _NO_NAMES and not _FIGURE.fullmatch(word.lower())


@lru_cache(maxsize=8)
def _word_pairs(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(_WORD.findall(text.lower())))
