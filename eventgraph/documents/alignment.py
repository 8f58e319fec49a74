"""Finding the words of one version of a text in another."""

import re

_WORD = re.compile(r"\w+")
_NEIGHBOURS = 12  # words on each side
_LEAST_LIKENESS = 0.5
_SENTENCE_END = re.compile(r"""[.!?]["'”’)]*\s|\n\n""")
_REACH = 300  # characters that hold the neighbours


def moved_span(old: str, new: str, start: int, end: int) -> tuple[int, int] | None:
    """Where the words at old[start:end] now stand among much the same neighbours, if they still do."""
    if old == new:
        return start, end
    words = old[start:end].split()
    if not words:
        return None
    pattern = re.compile(r"(?<!\w)" + r"\s+".join(map(re.escape, words)) + r"(?!\w)", re.IGNORECASE)
    before, after = ([found.span() for found in pattern.finditer(text)] for text in (old, new))

    def likeness(was: tuple[int, int], now: tuple[int, int]) -> tuple[float, int]:
        """By shared neighbours. In a sentence that is repeated, the nearest in order wins."""
        one, other = _neighbours(old, *was), _neighbours(new, *now)
        shared = len(one & other) / (min(len(one), len(other)) or 1) if one or other else 1
        return shared + len(one & other) / (len(one | other) or 1), -abs(before.index(was) - after.index(now))

    if (start, end) not in before or not after:
        return None
    best = max(after, key=lambda now: likeness((start, end), now))
    # If its sentence was cut, the best match belongs to another sentence of the old text.
    is_mutual = max(before, key=lambda was: likeness(was, best)) == (start, end)
    return best if is_mutual and likeness((start, end), best)[0] >= _LEAST_LIKENESS else None


def _neighbours(text: str, start: int, end: int) -> set[str]:
    """The nearest words in the same sentence."""
    left = _SENTENCE_END.split(text[max(start - _REACH, 0) : start])[-1]
    right = _SENTENCE_END.split(text[end : end + _REACH])[0]
    return {*_WORD.findall(left.lower())[-_NEIGHBOURS:], *_WORD.findall(right.lower())[:_NEIGHBOURS]}
