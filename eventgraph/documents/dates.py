"""Publication dates, however they are spelt."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum
from functools import lru_cache

from dateutil import parser

from eventgraph.errors import InputError

# A part that is missing comes out different under these two.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 3)
_YEAR_FIRST = re.compile(r"\D*\d{4}")
_MAX_LENGTH = 80
# A date as a number: Unix's seconds, JavaScript's and pandas' milliseconds, and a spreadsheet's days.
_COUNTS = (
    (r"[0-9]{9}|1[0-8][0-9]{8}", datetime(1970, 1, 1), 1),
    (r"1[0-8][0-9]{11}", datetime(1970, 1, 1), 0.001),
    (r"[2-5][0-9]{4}(\.[0-9]+)?", datetime(1899, 12, 30), 86400),
)


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class _FixedCentury(parser.parserinfo):
    """dateutil reads a two-digit year by today's date, which would change a document's identity over the years."""

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year if century_specified or year >= 100 else year + (1900 if year >= 70 else 2000)


_PARSER = parser.parser(_FixedCentury())


@lru_cache(maxsize=1000)
def readings(text: str) -> dict[DateOrder, datetime]:
    """What `text` means under each order; nothing unless it names a whole day."""
    found = {}
    for order in DateOrder if len(text) <= _MAX_LENGTH else ():
        day_first = order is DateOrder.DAY_FIRST and not _YEAR_FIRST.match(text)
        try:
            one, other = (_PARSER.parse(text, default, ignoretz=True, dayfirst=day_first) for default in _DEFAULTS)
        except ValueError, ArithmeticError:
            continue
        if one == other:
            found[order] = one.replace(microsecond=0)
    return found


def column_order(values: Iterable[str]) -> DateOrder | None:
    """The order that dates such as 25/03/2024 show a column to have, if they agree."""
    shown = set()
    for value in values:
        if numbers := re.match(r"\D*(\d\d?)[-./ ](\d\d?)[-./ ]\d\d", value):
            first, second = map(int, numbers.groups())
            if max(first, second) > 12:
                shown.add(DateOrder.DAY_FIRST if first > 12 else DateOrder.MONTH_FIRST)
    return shown.pop() if len(shown) == 1 else None


def is_ambiguous(text: str) -> bool:
    return not _YEAR_FIRST.match(text) and len(set(readings(text).values())) > 1


def parse_date(text: str, order: DateOrder | None = None) -> datetime:
    for pattern, epoch, unit in _COUNTS:
        if re.fullmatch(pattern, text):
            return epoch + timedelta(seconds=round(float(text) * unit))
    found = readings(text)
    if not found:
        raise InputError(f"{text[:_MAX_LENGTH]!r} is not a date with a day, month and year; write it like 2024-03-05")
    if order not in found and len(set(found.values())) > 1:
        raise InputError(f"the date {text!r} could be day-first or month-first; say which with --date-order")
    return found[order] if order in found else next(iter(found.values()))
