"""Numbers as news writes them: "1,200", "twenty-five", "3.5 million", "two dozen"."""

import re
from collections.abc import Sequence
from decimal import Decimal

_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SMALL = {word: value for value, word in enumerate(_ONES)} | {word: 20 + 10 * i for i, word in enumerate(_TENS)}
_MULTIPLES = {"dozen": 12, "hundred": 100}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12, "lakh": 10**5, "crore": 10**7}
_SCALES |= {"mln": 10**6, "mn": 10**6, "bn": 10**9, "bln": 10**9, "tn": 10**12}
_DIGITS = re.compile(r"([0-9]{1,3}(,[0-9]{3}){1,5}|[0-9]{1,15})(\.[0-9]{1,9})?")


def is_number_word(word: str) -> bool:
    return word in _SMALL or word in _MULTIPLES or word in _SCALES or bool(_DIGITS.fullmatch(word))


def number_value(words: Sequence[str]) -> int | float | None:
    """Return the one number that these lower-case words spell. A range such as "5 - 10" spells none."""
    total = group = Decimal(0)
    room = Decimal("Infinity")  # what comes next must be smaller: "twenty five", but not "five twenty"
    for word in words:
        if word in _SMALL or _DIGITS.fullmatch(word):
            value = Decimal(_SMALL[word] if word in _SMALL else word.replace(",", ""))
            if value >= room:
                return None
            group, room = group + value, Decimal(10 if word in _TENS else 0)
        elif word in _MULTIPLES:
            group, room = (group or Decimal(1)) * _MULTIPLES[word], Decimal(100)
        elif word in _SCALES:
            total, group, room = total + (group or Decimal(1)) * _SCALES[word], Decimal(0), Decimal(1000)
        elif word not in ("-", "and"):
            return None
    total += group
    if not words:
        return None
    return int(total) if total == int(total) else float(total)
