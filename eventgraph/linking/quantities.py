"""How many or how much a filler is: a count, a sum of money or a percentage."""

from eventgraph.events import Quantity
from eventgraph.language.sentence import Sentence
from eventgraph.linking.numbers import is_number_word, number_value

_SIGNS = {
    "$": "USD",
    "us$": "USD",
    "€": "EUR",
    "£": "GBP",
    "¥": "JPY",
    "a$": "AUD",
    "c$": "CAD",
    "hk$": "HKD",
    "nz$": "NZD",
}
_UNIT_WORDS = {"%": "percent", "percent": "percent", "euro": "EUR", "euros": "EUR", "yen": "JPY"}
_NOT_AMOUNTS = frozenset({"DATE", "TIME", "ORDINAL", "PERSON", "ORG", "GPE", "FAC", "PRODUCT", "EVENT", "LAW"})
_NOT_EXACT = frozenset("per between half few several many couple tens hundreds thousands".split())


def filler_quantity(sentence: Sentence, start: int, end: int) -> Quantity | None:
    """The number that counts or measures the filler's head, unless it is a date, an age or a range."""
    head = sentence.head_of(start, end)
    words = [word.lower() for word in sentence.words]
    if any(start <= other < end for other in sentence.dependents(head, "conj")):
        return None  # "two men and a child" is not two
    counting = [head, *sentence.dependents(head, "nummod")]
    if words[head] in _SIGNS or words[head] == "m":
        counting += [head + 1, head - 1]
    anchor = next((word for word in counting if start <= word < end and is_number_word(words[word])), None)
    if anchor is None or ((name := sentence.name_at.get(anchor)) and name.kind in _NOT_AMOUNTS):
        return None
    first, last = _number_span(words, anchor, start, end)
    before, after = words[max(first - 1, start) : first], words[last : min(last + 2, end)]
    sign = _SIGNS.get("".join(before))
    is_millions = after[:1] == ["m"] and sign is not None
    value = number_value(words[first:last] + ["million"] * is_millions)
    if value is None or _is_vague(words[max(first - 3, start) : first], words[last : min(last + 3, end)]):
        return None
    stated = "percent" if after == ["per", "cent"] else _UNIT_WORDS.get("".join(after[:1]))
    if not (sign or stated) and (head < first or sentence.xpos[head] == "NNP" or (words[head] == "one" and before)):
        return None  # "Flight 17", "the Area 51 Project", "the one"
    return Quantity(value, sign or stated or (words[head] if head >= last else ""))


def _number_span(words: list[str], anchor: int, start: int, end: int) -> tuple[int, int]:
    def reach(position: int, step: int) -> int:
        while True:
            near, far = position + step, position + 2 * step
            if start <= near < end and is_number_word(words[near]):
                position = near
            elif start <= far < end and words[near] in ("-", "and") and is_number_word(words[far]):
                position = far
            else:
                return position

    return reach(anchor, -1), reach(anchor, 1) + 1


def _is_vague(before: list[str], after: list[str]) -> bool:
    """Whether the number is one end of a range, or stands in "several hundred" or "half a million"."""
    before = [word for word in before if word not in ("a", "of", *_SIGNS)]
    is_upper_end = len(before) > 1 and before[-1] in ("to", "or", "-") and is_number_word(before[-2])
    is_lower_end = len(after) > 1 and after[0] in ("to", "or", "-") and any(map(is_number_word, after[1:]))
    return is_upper_end or is_lower_end or bool(before and before[-1] in _NOT_EXACT)
