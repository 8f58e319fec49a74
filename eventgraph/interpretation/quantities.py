"""How many or how much a filler is: a count, a sum of money or a percentage."""

import re

from eventgraph.events import Quantity
from eventgraph.interpretation.numbers import is_number_word, number_parts, number_value
from eventgraph.language.sentence import Sentence

_CODES = "usd eur gbp jpy cny chf cad aud nzd hkd inr rub brl zar krw mxn sek nok dkk sgd".split()
_SIGNS = {"$": "USD", "us$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "a$": "AUD", "au$": "AUD"}
_SIGNS |= {"c$": "CAD", "hk$": "HKD", "nz$": "NZD", "s$": "SGD", "r$": "BRL"} | {code: code.upper() for code in _CODES}
# Several countries have a rupee, so it has no code.
_SIGNS |= {"rs": "rupees", "rs.": "rupees"}
_UNIT_WORDS = {code: code.upper() for code in _CODES} | {
    word: unit
    for unit, words in {
        "percent": "%,percent,pct,per cent",
        "USD": "dollar,dollars,dlr,dlrs,us dollars,u.s. dollars,u.s. dlrs",
        "AUD": "australian dollars,australian dlrs",
        "CAD": "canadian dollars,canadian dlrs",
        "CHF": "swiss francs",
        "CNY": "yuan,renminbi",
        "EUR": "€,euro,euros",
        "GBP": "stg,sterling,pounds sterling,british pounds",
        "INR": "indian rupees",
        "JPY": "yen",
        "RUB": "rubles,roubles",
        "rupees": "rupees",
    }.items()
    for word in words.split(",")
}
_LETTER_SCALES = {"k": "thousand", "m": "million", "b": "billion"}  # only of money: 5m is a length too
_GROUPS = frozenset("total number crowd group sum".split())  # "a total of 12 people"
_NOT_AMOUNTS = frozenset({"DATE", "TIME", "ORDINAL", "PERSON", "ORG", "GPE", "FAC", "PRODUCT", "EVENT", "LAW"})
_YEAR = re.compile("(19|20)[0-9]{2}")
_NOT_EXACT = frozenset("per between half few several many couple tens hundreds thousands".split())


def filler_quantity(sentence: Sentence, start: int, end: int) -> Quantity | None:
    """Return the number that counts or measures the filler's head, unless it is a date, an age or a range."""
    head = sentence.head_of(start, end)
    words = [word.lower() for word in sentence.words]
    counting = [head, *sentence.dependents(head, "nummod")]
    parts = {start + position for position in number_parts(words[start:end])}
    if any(not is_number_word(words[word]) for word in parts) and min(parts) <= head <= max(parts) + 1:
        # The tree is no guide to "a quarter of a million farmers": the number counts what follows it.
        head = sentence.head_of(max(parts) + 1, end) if max(parts) + 1 < end else head
        counting = sorted(parts)
    elif any(start <= other < end for other in sentence.dependents(head, "conj")):
        return None  # "two men and a child" is not two
    if words[head] in _GROUPS and words[head + 1 : head + 2] == ["of"] and head + 2 < end:
        return filler_quantity(sentence, head + 2, end)
    if words[head] in _SIGNS or words[head] in _LETTER_SCALES or words[head] in _UNIT_WORDS:
        counting += [head + 1, head - 1]
    anchor = next((word for word in counting if start <= word < end and is_number_word(words[word])), None)
    if anchor is None or ((name := sentence.name_at.get(anchor)) and name.kind in _NOT_AMOUNTS):
        return None
    first, last = _number_span(words, anchor, parts)
    before, after = words[max(first - 2, start) : first], words[last : min(last + 3, end)]
    sign = _SIGNS.get("".join(before)) or _SIGNS.get("".join(before[-1:]))
    scale = [_LETTER_SCALES[after[0]]] if sign and after and after[0] in _LETTER_SCALES else []
    value = number_value(words[first:last] + scale)
    if value is None or _is_vague(words[max(first - 3, start) : first], after):
        return None
    stated = _UNIT_WORDS.get(" ".join(after[:2])) or _UNIT_WORDS.get("".join(after[:1]))
    is_a_price = (name and name.kind == "MONEY") or not {"for", "worth", "cost", "paid"}.isdisjoint(before)
    if after[:1] == ["pounds"] and after[1:2] != ["of"] and is_a_price:  # and not a weight
        stated = "GBP"
    if not (sign or stated) and not _is_a_count(sentence, head, first, last):
        return None
    whole = [words[word] for word in sentence.dependents(head, "nmod") if after[:1] == ["of"]]  # "three of the drivers"
    counted = words[head] if head >= last else next(iter(whole), "")
    return Quantity(value, sign or stated or counted)


def _is_a_count(sentence: Sentence, head: int, first: int, last: int) -> bool:
    """Whether the number counts its noun, unlike that of "Flight 17", "the one", "aged 30" or "the 2019 floods"."""
    words = [word.lower() for word in sentence.words]
    before, after = "".join(words[max(first - 1, 0) : first]), words[last : last + 3]
    if (
        head < first
        or sentence.xpos[head] == "NNP"
        or (words[head] == "one" and before in ("the", "no", "this", "that"))
    ):
        return False
    is_age = before in ("aged", "age") or "old" in after or words[max(first - 2, 0) : first] == ["age", "of"]
    is_year = bool(_YEAR.fullmatch(words[first])) and last == first + 1
    return not (is_age or (is_year and (head < last or before in ("the", "a", "its", "their", "'s"))))


def _number_span(words: list[str], anchor: int, parts: set[int]) -> tuple[int, int]:
    def reach(position: int, step: int) -> int:
        while True:
            near, far = position + step, position + 2 * step
            if near in parts:
                position = near
            elif far in parts and words[near] in ("-", "and"):
                position = far
            else:
                return position

    return reach(anchor, -1), reach(anchor, 1) + 1


def _is_vague(before: list[str], after: list[str]) -> bool:
    """Whether the number is one end of a range, or stands in "several hundred" or "half of 20"."""
    before = [word for word in before if word not in ("a", "of", *_SIGNS)]
    is_upper_end = len(before) > 1 and before[-1] in ("to", "or", "-") and is_number_word(before[-2])
    is_lower_end = len(after) > 1 and after[0] in ("to", "or", "-") and any(map(is_number_word, after[1:]))
    return is_upper_end or is_lower_end or bool(before and before[-1] in _NOT_EXACT)
