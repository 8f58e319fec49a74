"""Numbers as news writes them: "1,200", "twenty-five", "3.5 million", "two dozen", "half a million"."""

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
_SCALES |= {"lakhs": 10**5, "crores": 10**7}
_SCALES |= {"mln": 10**6, "mn": 10**6, "bn": 10**9, "bln": 10**9, "tn": 10**12}
_DIGITS = re.compile(r"([0-9]{1,3}(,[0-9]{3}){1,5}|[0-9]{1,2}(,[0-9]{2}){1,4},[0-9]{3}|[0-9]{1,15})(\.[0-9]{1,9})?")
_DIGIT_WORDS = {word: str(value) for value, word in enumerate(_ONES[:10])} | {"oh": "0"}
_FRACTIONS = {"three quarters": "0.75", "three - quarters": "0.75", "quarter": "0.25", "half": "0.5"}
_FRACTION = f"(?:a )?({'|'.join(_FRACTIONS)})"
_LARGE = "|".join([*_MULTIPLES, *_SCALES])
# The words that join or open a number without being one, as a pattern over words with spaces between.
_PARTS = (
    re.compile(rf"\b{_FRACTION}(?: of)?(?: -)?(?: a)?(?: -)?(?= (?:{_LARGE})\b)"),  # "half a" million
    re.compile(rf"\band a ({'|'.join(_FRACTIONS)})\b"),  # two "and a half"
    re.compile(rf"\bpoint((?: (?:{'|'.join(_DIGIT_WORDS)})\b)+)"),  # two "point five"
)


def number_parts(words: Sequence[str]) -> set[int]:
    """Return the positions of the lower-case words that can be part of a number."""
    positions = {position for position, word in enumerate(words) if is_number_word(word)}
    text = " ".join(words)
    for match in (match for part in _PARTS for match in part.finditer(text)):
        positions.update(range(text.count(" ", 0, match.start()), text.count(" ", 0, match.end()) + 1))
    return positions


def is_number_word(word: str) -> bool:
    return word in _SMALL or word in _MULTIPLES or word in _SCALES or bool(_DIGITS.fullmatch(word))


def number_value(words: Sequence[str]) -> int | float | None:
    """Return the one number that these lower-case words spell. A range such as "5 - 10" spells none."""
    total = group = Decimal(0)
    room = Decimal("Infinity")  # what comes next must be smaller: "twenty five", but not "five twenty"
    for word in _in_plain_form(" ".join(words)).split():
        if word in _SMALL or _DIGITS.fullmatch(word):
            value = Decimal(_SMALL[word] if word in _SMALL else word.replace(",", ""))
            is_fraction = 0 < value < 1 and group == int(group)  # "two" and then "0.5"
            if value >= room and not is_fraction:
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


def _in_plain_form(text: str) -> str:
    """Write fractions and decimals in digits, and close up thousands that are set apart by spaces."""
    before_scale, after_whole, decimals = _PARTS
    text = re.sub(rf"^(.*?)({_LARGE}) and a half$", lambda match: f"{match[1] or 'one '}0.5 {match[2]}", text)
    text = after_whole.sub(lambda match: _FRACTIONS[match[1]], text)
    text = before_scale.sub(lambda match: _FRACTIONS[match[1]], text)
    text = decimals.sub(lambda match: "0." + "".join(_DIGIT_WORDS[word] for word in match[1].split()), text)
    return re.sub(r"^[0-9]{1,3}(?: [0-9]{3}\b)+", lambda match: match[0].replace(" ", ""), text)
