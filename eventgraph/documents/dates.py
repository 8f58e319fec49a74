"""Publication dates, however they are spelt.

Every word and number of a date must be accounted for. dateutil's parser is not used, because it finds a use for any
spare number: it reads "March 5-6, 2024" as 20:24 on a day in 2006.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from functools import lru_cache

from dateutil.parser import parserinfo

from eventgraph.documents.clocks import CLOCK, at_clock, without_end_of_span
from eventgraph.errors import InputError

_MAX_LENGTH = 100
_NAMES = parserinfo()
_FILLERS = frozenset(("at", "on", "of", "the", "t", "st", "nd", "rd", "th", "hrs", "tues", "weds", "thur", "thurs"))
_MARKS = re.compile(r"[\s,./:;'’|@·•()–—-]*")
# 20240305, 20240305103000 and 20240305T103000Z; ".0" is what a column of floats adds.
_COMPACT = re.compile(r"((?:1[89]|20)\d{6})(?:\.0|[T ]?(\d{4}(?:\d\d)?(?:Z|[+-]\d\d:?\d\d)?))?", re.ASCII)
# Times and zones as they are also written, each with the spelling that CLOCK reads.
_RESPELLINGS = (
    (r"(?i)\b(?:12 )?noon\b", "12:00"),
    (r"\b([ECMP])(?:astern|entral|ountain|acific)(?: Time)?$", r"\1T"),
    (r"(?<=\d{4}),? (\d\d)(\d\d) (?=GMT|UTC)", r" \1:\2 "),  # the wires' 1030 GMT
    (r"^(\d{4}-\d\d-\d\d) ?(?=(Z|UTC|GMT|\+\d\d:\d\d)$)", r"\1 00:00 "),
)
_SHORT = re.compile(r"(?<![\d:./-])(\d\d)([-/.])(\d\d?)\2(\d\d?)(?!\d)")  # 24-03-05, whose year can be at either end
_DAYS_THAT_SHOW = 7  # so many different numbers at one end of short dates, against few at the other, are days
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# Zero in Unix, here and west of Greenwich, and the first or last day of spreadsheets, Windows and databases.
_PLACEHOLDERS = frozenset("1970-01-01 1969-12-31 1900-01-01 1899-12-30 1601-01-01 1753-01-01 9999-12-31".split())
# A date as a count: its pattern, the moment that it counts from, and its unit in seconds.
_COUNTS = (
    (r"[2-5][0-9]{4}(\.[0-9]+)?", datetime(1899, 12, 30), 86400),  # a spreadsheet's days
    (r"([0-9]{9}|1[0-9]{9})(\.[0-9]+)?", _UNIX_EPOCH, 1),
    (r"(?!(19|20)[0-9]{2}[01][0-9][0-3][0-9]{5}$)1?[0-9]{12}(\.0+)?", _UNIX_EPOCH, 1e-3),  # not a mistyped 202403051030
    (r"1?[0-9]{15}", _UNIX_EPOCH, 1e-6),
    (r"1?[0-9]{18}", _UNIX_EPOCH, 1e-9),
)


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    YEAR_FIRST = "year-first"


def parse_date(text: str, order: DateOrder | None = None) -> datetime:
    """The moment that `text` names, with its zone if it states one. A day with no time is its midnight."""
    found = readings(_SHORT.sub(r"\1-\3-\4", text) if order is DateOrder.YEAR_FIRST else text)
    if not found:
        for pattern, epoch, unit in _COUNTS:
            if re.fullmatch(pattern, text.strip()):
                return epoch + timedelta(seconds=round(float(text) * unit))
        raise InputError(f"{text[:_MAX_LENGTH]!r} is not a date with a day, month and year; write it like 2024-03-05")
    if order is None:
        if len(set(found.values())) > 1:
            raise InputError(f"the date {text!r} could be {' or '.join(found)}; say which with --date-order")
        return next(iter(found.values()))
    if order not in found:
        raise InputError(f"the date {text!r} is not {order}, as --date-order says that it is")
    return found[order]


@lru_cache(maxsize=1000)
def readings(text: str) -> dict[DateOrder, datetime]:
    """What `text` means under each order in which it names a whole day."""
    found: dict[DateOrder, datetime] = {}
    if len(text) > _MAX_LENGTH:
        return found
    text = without_end_of_span(" ".join(text.replace("−", "-").split()))
    for pattern, usual in _RESPELLINGS:
        text = re.sub(pattern, usual, text)
    for order in DateOrder:
        with suppress(ValueError):
            found[order] = _moment(text, order)
    return found


def column_order(values: Iterable[str]) -> DateOrder | None:
    """The order that dates such as 25/03/2024 show a column to have, if they agree."""
    possible = set(DateOrder)
    firsts, lasts = set(), set()
    for value in values:
        if found := readings(value):
            possible &= found.keys()
            if short := _SHORT.search(value):
                firsts.add(int(short[1]))
                lasts.add(int(short[4]))
    # Nearly every year-first date is a day-first one too, but in a column the days vary far more than the years.
    if len(possible) > 1 and len(firsts) >= max(_DAYS_THAT_SHOW, 3 * len(lasts)):
        possible.discard(DateOrder.YEAR_FIRST)
    elif len(possible) > 1 and len(lasts) >= max(_DAYS_THAT_SHOW, 3 * len(firsts)):
        possible &= {DateOrder.YEAR_FIRST}
    return possible.pop() if len(possible) == 1 else None


def is_ambiguous(text: str) -> bool:
    """Whether the order of its numbers bears on `text`: it decides 03/04/2024, and can rule out 25/03/2024."""
    found = readings(text)
    return len(found) == 1 or len(set(found.values())) > 1 or bool(_SHORT.search(text))


def is_placeholder(moment: datetime) -> bool:
    """Whether this is what a program writes when it has no date, such as 1970-01-01."""
    return moment.date().isoformat() in _PLACEHOLDERS


def _moment(text: str, order: DateOrder) -> datetime:
    if compact := _COMPACT.fullmatch(text):
        return datetime.fromisoformat(f"{compact[1]}T{compact[2] or '00'}")
    if clock := CLOCK.search(text):
        return at_clock(_day(f"{text[: clock.start()]} {text[clock.end() :]}", order), clock)
    return datetime.combine(_day(text, order), time())


def _day(text: str, order: DateOrder) -> date:
    """Raises ValueError unless the text is a day, a month and a year, with perhaps a weekday."""
    parts = re.split(r"([0-9]+|[a-z]+)", text.lower())
    if not all(_MARKS.fullmatch(between) for between in parts[::2]):
        raise ValueError(text)
    words = [word for word in parts[1::2] if word not in _FILLERS and _NAMES.weekday(word) is None]
    first, second, third = words
    if len(first) == 4 and first.isdigit():
        year, month, day = first, second, third
    elif first.isalpha():
        month, day, year = first, second, third
    elif (short := _SHORT.search(text)) and short[2] == "-" and order is DateOrder.YEAR_FIRST:
        year, month, day = first, second, third  # with slashes or dots, English puts a short year last
    elif int(first) > 31 and not (short and short[2] == "-"):
        year, month, day = first, second, third
    elif second.isalpha() or order is DateOrder.DAY_FIRST:
        day, month, year = first, second, third
    elif order is DateOrder.MONTH_FIRST:
        month, day, year = first, second, third
    else:
        raise ValueError(text)
    if len(day) > 2 or re.fullmatch(r"\D*[a-z]\.? \d\d?\s?[-–—/]\s?\d\d\W*", text.lower()):  # March 15-16 has no year
        raise ValueError(text)
    return date(_year(year), _NAMES.month(month) or int(month[:3]), int(day))


def _year(digits: str) -> int:
    """Not by today's date, which would change a document's identity over the years."""
    if len(digits) == 2:
        return int(digits) + (1900 if int(digits) >= 70 else 2000)
    if len(digits) != 4 or int(digits) < 1000:  # 0001-01-01 is how many programs write "no date"
        raise ValueError(digits)
    return int(digits)
