"""The days that a Time filler names. Whatever is not understood whole gives no time rather than a wrong one."""

import re
from contextlib import suppress
from datetime import date, timedelta

from dateutil.parser import parserinfo
from dateutil.relativedelta import relativedelta

from eventgraph.events import Interval
from eventgraph.linking.numbers import number_value

_NAMES = parserinfo()  # English names of months and weekdays, whatever the locale
_CLOCK = re.compile(
    r"\b(\d\d?([:.]\d\d){0,2} ?([ap]\.?m\.?|o'clock)|\d\d?[:.]\d\d(:\d\d)?|\d{4}(?= (utc|gmt)))"
    r"( (local time|utc|gmt|[a-z]{1,2}[sd]?t)\b)?"
)
_PARTS_OF_DAY = frozenset("morning afternoon evening night noon midday midnight dawn dusk overnight".split())
_IDLE = frozenset(
    "on in at of the , . 's - during early earlier late mid "
    "beginning start middle end around about just hours local time".split()
)
_DAYS_AWAY = {"today": 0, "tonight": 0, "yesterday": -1, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "next": 1}
_UNITS = ("day", "week", "month", "year")
_DAY = re.compile(r"(\d\d?)(st|nd|rd|th)?")
_YEAR = re.compile(r"1[0-9]{3}|20[0-9]{2}")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def resolve_time(words: list[str], today: date | None, is_ahead: bool) -> Interval | None:
    """`today` is the document's date. `is_ahead` says which Monday or which March is meant: the next or the last."""
    phrase = (
        re.sub(r"\(.*?\)", " ", " ".join(words).lower()).replace("last night", "yesterday").replace("this past", "last")
    )
    phrase = re.sub(r"this (morning|afternoon|evening)", "today", phrase)
    if re.search(r"\bthe (last|next)\b", phrase):
        return None  # "in the last week" is no calendar week, and "the next day" counts from some other day
    kept = [word for word in _CLOCK.sub(" ", phrase).split() if word not in _IDLE and word not in _PARTS_OF_DAY]
    with suppress(ValueError, OverflowError):  # "February 30", "9000 years ago"
        return (today and _relative(kept, today, is_ahead)) or _calendar(kept, today, is_ahead)
    return None


def _relative(words: list[str], today: date, is_ahead: bool) -> Interval | None:
    match words:
        case [word] if word in _DAYS_AWAY:
            return _period(today + timedelta(_DAYS_AWAY[word]), "day")
        case [step, unit] if step in _STEPS and unit in _UNITS:
            return _period(_moved(today, unit, _STEPS[step]), unit)
        case [*count, unit, "ago"] if unit.removesuffix("s") in _UNITS:
            amount = 1 if count == ["a"] else number_value(count)
            unit = unit.removesuffix("s")
            return _period(_moved(today, unit, -amount), unit) if isinstance(amount, int) else None
        case [*step, name] if (weekday := _NAMES.weekday(name)) is not None and step in (
            [],
            ["last"],
            ["this"],
            ["next"],
        ):
            direction = _STEPS["".join(step) or "this"]
            if direction > 0 or (direction == 0 and is_ahead):
                return _period(today + timedelta((weekday - today.weekday() - direction) % 7 + direction), "day")
            return _period(today - timedelta((today.weekday() - weekday + direction) % 7 - direction), "day")
    return None


def _calendar(words: list[str], today: date | None, is_ahead: bool) -> Interval | None:
    """A day, month or year by name. A weekday beside a date adds nothing."""
    words = [word for word in words if _NAMES.weekday(word) is None]
    if len(words) == 1 and _ISO_DAY.fullmatch(words[0]):
        return _period(date.fromisoformat(words[0]), "day")
    year, direction = None, 0
    match words:
        case [*rest, step, "year"] if step in _STEPS and today:
            words, year = rest, today.year + _STEPS[step]
        case [*rest, last] if _YEAR.fullmatch(last):
            words, year = rest, int(last)
        case [step, *rest] if step in _STEPS:
            words, direction = rest, _STEPS[step]
    months = [month for word in words if (month := _NAMES.month(word.rstrip(".")))]
    days = [int(day[1]) for word in words if (day := _DAY.fullmatch(word))]
    if len(months) + len(days) != len(words) or len(months) > 1 or len(days) > len(months):
        return None
    if not months:
        return _period(date(year, 1, 1), "year") if year else None
    unit, month_and_day = "day" if days else "month", (months[0], days[0] if days else 1)
    if year is None and today:
        year = _nearest_year(month_and_day, (today.month, today.day if days else 1), today.year, direction, is_ahead)
    return _period(date(year, *month_and_day), unit) if year else None


def _nearest_year(named: tuple[int, int], now: tuple[int, int], year: int, direction: int, is_ahead: bool) -> int:
    if named == now:
        return year + direction
    if direction > 0 or (direction == 0 and is_ahead):
        return year + (named < now)
    return year - (named > now)


def _moved(day: date, unit: str, count: int) -> date:
    return day + relativedelta(**{f"{unit}s": count})  # type: ignore[arg-type]


def _period(day: date, unit: str) -> Interval:
    """The calendar day, week (from Monday), month or year that holds `day`."""
    starts = {
        "day": day,
        "week": day - timedelta(day.weekday()),
        "month": day.replace(day=1),
        "year": date(day.year, 1, 1),
    }
    return Interval(starts[unit], _moved(starts[unit], unit, 1) - timedelta(1))
