"""Lines joined into running text, with the words that the printer broke made whole again."""

import re
from collections import Counter
from collections.abc import Container
from functools import cache

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_PLAIN = str.maketrans(_LIGATURES | {"\u2010": "-", "\u2011": "-"})
_BROKEN_WORD = re.compile(r"(?<![\w-])((?:\w+-)++)\n(\w+)")
# In the word list, but here the end of a word that it lacks, such as one in British spelling.
_ENDING = re.compile(r"ings?|ed|ers?|es|ly|al|able|ness|less|ism|ists?|ous|our(s|ed|ing)?|son|ton|ville|land")
# After a name these form a compound, as in "Serb-held". Other words may end the name, as in "Kess-wick".
_AFTER_A_NAME = frozenset(
    "based backed born brokered built controlled held led linked made occupied owned related run speaking style".split()
)


def running_text(paragraphs: list[list[str]]) -> list[str]:
    """Each paragraph's lines as one text."""
    texts = ["\n".join(lines).translate(_PLAIN).replace("\u00ad\n", "").replace("\u00ad", "") for lines in paragraphs]
    unbroken = _BROKEN_WORD.sub(" ", " ".join(texts)).lower()
    words = Counter(re.findall(r"\w+", unbroken) + re.findall(r"(?=\b(\w+-\w+))", unbroken))

    def mended(broken: re.Match[str]) -> str:
        start, end = broken.groups()
        return (start if _is_compound(start[:-1], end, words) else start[:-1]) + end

    return [re.sub(r"(?<=\S[—–])\n", "", _BROKEN_WORD.sub(mended, text)).replace("\n", " ") for text in texts]


def _is_compound(start: str, end: str, words: Counter[str]) -> bool:
    """Whether the hyphen between `start` and `end` belongs to the word. The text's own spelling decides if it can."""
    first, second = start.split("-")[-1].lower(), end.lower()
    if words[first + second] or words[f"{first}-{second}"]:
        return words[f"{first}-{second}"] > words[first + second]
    if not (first + second).isalpha() or (end[0].isupper() and not (start + end).isupper()):
        return True  # 12-year, anti-Serb
    dictionary = english_words()
    if first + second in dictionary:
        return False
    if start[0].isupper() and first not in dictionary:
        return second in _AFTER_A_NAME
    return first in dictionary and second in dictionary and not _ENDING.fullmatch(second)


@cache
def english_words() -> Container[str]:
    from spellchecker import SpellChecker

    return frozenset(SpellChecker().word_frequency.keys())
