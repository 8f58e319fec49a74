"""The day, week, month or year that a few words name, such as "last friday" or "3 march 2024"."""

import re
from datetime import date, timedelta
from enum import Enum

from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta

from eventgraph.documents.dates import readings
from eventgraph.events import Interval
from eventgraph.interpretation.numbers import number_value

UNITS = ("day", "week", "month", "year", "decade")

_NAMES = parserinfo()  # English names of months and weekdays, whatever the locale
_DAYS_AWAY = {"today": 0, "tonight": 0, "yesterday": -1, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "next": 1}
_ORDINALS = {word: number for number, word in enumerate(("first", "second", "third", "fourth"))}
_MONTHS_IN = {"quarter": 3, "half": 6}
_DAY = re.compile(r"(\d\d?)(st|nd|rd|th)?")
_YEAR = re.compile(r"1[0-9]{3}|20[0-9]{2}")
_DECADE = re.compile(r"(1[0-9]{2}|20[0-9])0s")
_IN_DIGITS = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}")
_SATURDAY = 5


class Tense(Enum):
    """Says which Monday or which March is meant: the last, the next, or for a month the nearest."""

    PAST, UNCLEAR, FUTURE = range(3)


def named_days(words: list[str], today: date | None, tense: Tense) -> Interval | None:
    return (today and _relative(words, today, tense)) or _calendar(words, today, tense)


def _relative(words: list[str], today: date, tense: Tense) -> Interval | None:
    is_ahead = tense is Tense.FUTURE
    match words:
        case [word] if word in _DAYS_AWAY:
            return _period(today + timedelta(_DAYS_AWAY[word]), "day")
        case [step, unit] if step in _STEPS and unit in UNITS:
            return _period(moved(today, unit, _STEPS[step]), unit)
        case [*count, unit, "ago" | "hence" as way] if (unit := unit.removesuffix("s")) in UNITS:
            amount = 1 if count == ["a"] else number_value(count)
            sign = -1 if way == "ago" else 1
            return _period(moved(today, unit, sign * amount), unit) if isinstance(amount, int) else None
        case [*step, "weekend"] if "".join(step) in ("", *_STEPS):
            return _weekend("".join(step), today, tense)
        case [name, step, "week"] | [step, "week", name] if step in _STEPS and _NAMES.weekday(name) is not None:
            return _period(today + timedelta((_NAMES.weekday(name) or 0) - today.weekday(), weeks=_STEPS[step]), "day")
        case [name] if name.endswith(("st", "nd", "rd", "th")) and (day := _DAY.fullmatch(name)):
            return _period(_day_of_month(int(day[1]), today, is_ahead), "day")
        case [name] if (weekday := _NAMES.weekday(name)) is not None:
            return _period(_weekday(weekday, "this", today, is_ahead), "day")
        case [step, name] if step in _STEPS and (weekday := _NAMES.weekday(name)) is not None:
            return _period(_weekday(weekday, step, today, is_ahead), "day")
    return None


def _weekend(step: str, today: date, tense: Tense) -> Interval:
    """Return the weekend that is meant. `step` is "last", "this", "next" or, for "at the weekend", empty."""
    if step in ("last", "next"):
        weeks = _STEPS[step]
    elif tense is Tense.FUTURE or today.weekday() >= _SATURDAY or (step == "this" and tense is Tense.UNCLEAR):
        weeks = 0
    else:
        weeks = -1
    saturday = today + timedelta(_SATURDAY - today.weekday(), weeks=weeks)
    return Interval(saturday, saturday + timedelta(1))


def _day_of_month(day: int, today: date, is_ahead: bool) -> date:
    """Return the next such day or the last one, as in "on the 3rd". It can be today."""
    months = 0
    if is_ahead and day < today.day:
        months = 1
    elif not is_ahead and day > today.day:
        months = -1
    return moved(today, "month", months).replace(day=day)


def _weekday(weekday: int, step: str, today: date, is_ahead: bool) -> date:
    """Return the next such weekday or the last one. On a Friday, "Friday" is today, but "last Friday" is not."""
    days_ahead, days_back = (weekday - today.weekday()) % 7, (today.weekday() - weekday) % 7
    if step == "next":
        return today + timedelta(days_ahead or 7)
    if step == "last":
        return today - timedelta(days_back or 7)
    return today + timedelta(days_ahead) if is_ahead else today - timedelta(days_back)


def _calendar(words: list[str], today: date | None, tense: Tense) -> Interval | None:
    """Return a day, month or year that is given by name. A weekday beside a date adds nothing."""
    words = [word for word in words if _NAMES.weekday(word) is None]
    if len(words) == 1 and _IN_DIGITS.fullmatch(words[0]):
        meanings = set(readings(words[0]).values())  # 03/04/2024 has two
        return _period(meanings.pop().date(), "day") if len(meanings) == 1 else None
    if len(words) == 1 and _DECADE.fullmatch(words[0]):
        return _period(date(int(words[0][:4]), 1, 1), "decade")
    year, direction = None, 0
    match words:
        case [*rest, step, "year"] if step in _STEPS and today:
            words, year = rest, today.year + _STEPS[step]
        case [step, "year", *rest] if step in _STEPS and today:
            words, year = rest, today.year + _STEPS[step]
        case [*rest, last] if _YEAR.fullmatch(last):
            words, year = rest, int(last)
        case [step, *rest] if step in _STEPS:
            words, direction = rest, _STEPS[step]
    if len(words) == 2 and words[0] in _ORDINALS and words[1] in _MONTHS_IN and year:
        length = _MONTHS_IN[words[1]]
        begin = date(year, 1 + length * _ORDINALS[words[0]], 1)
        return Interval(begin, moved(begin, "month", length) - timedelta(1))
    months = [month for word in words if (month := _NAMES.month(word.rstrip(".")))]
    days = [int(day[1]) for word in words if (day := _DAY.fullmatch(word))]
    if len(months) + len(days) != len(words) or len(months) > 1 or len(days) > len(months):
        return None
    if not months:
        return _period(date(year, 1, 1), "year") if year else None
    unit, month_and_day = "day" if days else "month", (months[0], days[0] if days else 1)
    if year is None and today:
        year = _nearest_year(month_and_day, (today.month, today.day if days else 1), today.year, direction, tense)
    return _period(date(year, *month_and_day), unit) if year else None


def _nearest_year(named: tuple[int, int], now: tuple[int, int], year: int, direction: int, tense: Tense) -> int:
    if named == now:
        return year + direction
    whole_months_ahead = (named[0] - now[0] - (1 if named[1] < now[1] else 0)) % 12
    is_near_ahead = tense is Tense.UNCLEAR and whole_months_ahead < 6
    if direction > 0 or (direction == 0 and (tense is Tense.FUTURE or is_near_ahead)):
        return year + 1 if named < now else year
    return year - 1 if named > now else year


def moved(day: date, unit: str, count: int) -> date:
    unit, count = ("year", 10 * count) if unit == "decade" else (unit, count)
    return day + relativedelta(**{f"{unit}s": count})  # type: ignore[arg-type]


def _period(day: date, unit: str) -> Interval:
    """Return the calendar day, week (from Monday), month, year or decade that holds `day`."""
    starts = {
        "day": day,
        "week": day - timedelta(day.weekday()),
        "month": day.replace(day=1),
        "year": date(day.year, 1, 1),
        "decade": date(day.year - day.year % 10 or 1, 1, 1),
    }
    return Interval(starts[unit], moved(starts[unit], unit, 1) - timedelta(1))
