"""Lines joined into running text, with the words that the printer broke made whole again."""

import re
from collections import Counter

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_PLAIN = str.maketrans(_LIGATURES | {"\u2010": "-", "\u2011": "-"})
_BROKEN_WORD = re.compile(r"(?<![\w-])((?:\w+-)++)\n(\w+)")
# Words that mostly form compounds with a hyphen, and are seldom the first or last syllables of a longer word.
_FIRST_HALVES = frozenset(
    "self well non half vice cease two three five twenty thirty forty fifty sixty seventy eighty ninety".split()
)
_SECOND_HALVES = frozenset(
    "based backed held run owned known term scale old year elect style related controlled linked torn ranking "
    "profile level speed range".split()
)
_JOINED_PREFIXES = ("un", "up", "with", "over", "out", "re", "mid", "ar", "de")  # unknown, upheld, arrange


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
    if first in _FIRST_HALVES or second in _SECOND_HALVES:
        return first not in _JOINED_PREFIXES
    return all(len(half) > 3 and words[half] for half in (first, second))
