"""The days that a Time filler names. Whatever is not understood gives no time rather than a wrong one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from eventgraph.events import Interval
from eventgraph.interpretation.days import UNITS, Tense, moved, named_days
from eventgraph.interpretation.numbers import number_value
from eventgraph.language.sentence import Sentence

_CLOCK = re.compile(
    r"\b(\d\d?([:.]\d\d){0,2} ?([ap]\.?m\b\.?|o'clock)|(?<!\.)\d\d?[:.]\d\d(:\d\d)?(?![.\d])|\d{4}(?= (utc|gmt)))"
    r"( (local time|(eastern|pacific|central)( time)?|utc|gmt|[a-z]{1,2}[sd]?t)\b)?"
)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\(.*?\)", " "),
        (r" ?([/–-]) ?(?=\d)", r"\1"),
        (r"last (night|evening)", "yesterday"),
        (r"this past", "last"),
        (r"(this|the) coming", "next"),
        (r"this (morning|afternoon|evening)", "today"),
        (r"(the )?day before yesterday", "2 days ago"),
        (r"(the )?day after tomorrow", "in 2 days"),
        (r"\bas (early|soon|late|recently) as\b", " "),
        (
            r"\b(just |shortly )?(before|after) (?=\d\d?[:.]\d\d|\d\d? ?[ap]\.?m|dawn|noon|midnight|sunrise|sunset)",
            "at ",
        ),
        (r"(?<![\d/–-])(\d\d?|\d{4})[–-](\d\d?|\d{4})(?![\d/–-])", r"\1 to \2"),
    )
]
_IDLE = frozenset(
    "on in at of the , . 's - during over for back early earlier late later mid beginning start middle end around "
    "about approximately just only sometime hours local time morning afternoon evening night noon midday midnight "
    "dawn dusk overnight sunrise sunset".split()
)
_RANGE = re.compile(r"(?:from |between )?(.+?) (?:to|and|through|until|till|–) (.+)")
_OPENS, _CLOSES = ("since",), ("by", "until", "till", "before", "through")
_LENGTH = re.compile(
    rf"(?:(?:in|over|during|for|within) the (last|past|next)|(in|within)) (.*?) ?({'|'.join(UNITS)})s?"
)
# A date behind one of these is another event's, or is only what the time is counted from.
_ELSEWHERE = frozenset("after before since until till following from than ahead prior when while as between".split())


def filler_time(sentence: Sentence, start: int, end: int, today: date | None, tense: Tense) -> Interval | None:
    """Return the days that a filler names. It can hold more than a date, as in "at a rally on Friday"."""
    return next(
        filter(None, (resolve_time(words, today, tense) for words in _date_phrases(sentence, start, end))), None
    )


def resolve_time(words: list[str], today: date | None, tense: Tense) -> Interval | None:
    """Return the days that these words name, counted from `today`, which is the document's date."""
    phrase = " ".join(words).lower()
    for pattern, replacement in _REWRITES:
        phrase = pattern.sub(replacement, phrase)
    phrase = " ".join(_CLOCK.sub(" ", phrase).split())
    with suppress(ValueError, OverflowError):  # "February 30", "9000 years ago"
        if today and (length := _LENGTH.fullmatch(phrase)) and (stretch := _from_today(length, today, tense)):
            return stretch
        if re.search(r"\bthe (last|next)\b", phrase):
            return None  # "the next day" counts from some other day
        return _days(phrase, today, tense) or _range(phrase, today, tense) or _open(phrase, today, tense)
    return None


def _date_phrases(sentence: Sentence, start: int, end: int) -> Iterator[list[str]]:
    yield sentence.words[start:end]
    dates = [name for name in sentence.names if name.kind == "DATE" and start <= name.start and name.end <= end]
    for name in dates[:1]:
        before = [word.lower() for word in sentence.words[start : name.start]]
        after = [word.lower() for word in sentence.words[name.end : end]]
        is_a_clause = "VERB" in sentence.upos[start : name.start]
        if not is_a_clause and _ELSEWHERE.isdisjoint(before) and after[:1] not in (["to"], ["and"], ["or"], ["-"]):
            first = name.start - 1 if before[-1:] in (["by"], ["in"]) else name.start
            yield sentence.words[first : name.end]


def _days(phrase: str, today: date | None, tense: Tense) -> Interval | None:
    is_hours_ago = phrase.endswith(("hours ago", "hour ago", "minutes ago"))
    kept = [word for word in re.sub(r"\bmid-", "", phrase).split() if word not in _IDLE]
    return named_days(["today"] if is_hours_ago else kept, today, tense)


def _from_today(length: re.Match[str], today: date, tense: Tense) -> Interval | None:
    """Return a stretch that is counted from today: "in the past week", "within ten days", "in two weeks"."""
    direction, preposition, count, unit = length.groups()
    amount = 1 if count in ("a", "an") or (direction and not count) else number_value(count.split())
    if not isinstance(amount, int) or not (direction or tense is Tense.FUTURE):
        return None
    if preposition == "in":
        return named_days([str(amount), unit, "hence"], today, tense)
    other = moved(today, unit, -amount if direction in ("last", "past") else amount)
    return Interval(min(today, other), max(today, other))


def _range(phrase: str, today: date | None, tense: Tense) -> Interval | None:
    if not (found := _RANGE.fullmatch(phrase)):
        return None
    first, last = ([word for word in part.split() if word not in _IDLE] for part in found.groups())
    if len(first) == 1 < len(last) and first[0][0].isdigit() and len(first[0]) != len("2024"):
        first += last[1:]  # "3 to 5 March"
    elif len(first) > 1 and last and last[0][0].isdigit() and all(word[0].isdigit() for word in last):
        last = [first[0], *last]  # "March 3 to 5"
    # One end is placed by the document's date, and the other by that end.
    if tense is Tense.FUTURE or named_days(first, None, tense):
        begin = named_days(first, today, tense)
        end = begin and named_days(last, begin.begin if _needs_an_anchor(last) else today, Tense.FUTURE)
    else:
        end = named_days(last, today, tense)
        begin = end and named_days(first, end.end if _needs_an_anchor(first) else today, Tense.PAST)
    return Interval(begin.begin, end.end) if begin and end and begin.begin <= end.end else None


def _needs_an_anchor(words: list[str]) -> bool:
    return {"today", "yesterday", "tomorrow", "last", "this", "next", "ago"}.isdisjoint(words)


def _open(phrase: str, today: date | None, tense: Tense) -> Interval | None:
    """Return a range with one end stated, such as "since March" or "by Friday". The other end is today."""
    word, _, rest = phrase.partition(" ")
    if not today or word not in (*_OPENS, *_CLOSES):
        return None
    if not (days := _days(rest, today, Tense.PAST if word in _OPENS else tense)):
        return None
    if word in _OPENS:
        begin, end = days.begin, today
    elif tense is Tense.FUTURE or days.begin > today:
        begin, end = today, days.begin - timedelta(1) if word == "before" else days.end
    else:
        return None  # "before 1990" has no beginning
    return Interval(begin, end) if begin <= end else None
