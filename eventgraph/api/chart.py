"""Events over time, as bars of a day, a month or some years."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from itertools import accumulate
from typing import NamedTuple

_MAX_BARS = 130
_OUTLYING = 0.02  # at each end: one mention of 1945 must not squeeze this month's news into a single bar
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


class Bar(NamedTuple):
    since: str
    until: str
    events: int

    @property
    def label(self) -> str:
        return self.since if self.since == self.until else f"{self.since} to {self.until}"


class Chart(NamedTuple):
    unit: str
    bars: list[Bar]
    beyond: int  # earlier than the first bar, or later than the last
    undated: int

    @property
    def highest(self) -> int:
        return max(bar.events for bar in self.bars)


def chart(counts: Mapping[str | None, int]) -> Chart | None:
    days = sorted((day, count) for day, count in counts.items() if day and _DAY.fullmatch(day))
    if not days:
        return None
    totals = list(accumulate(count for _, count in days))
    cut = int(totals[-1] * _OUTLYING)
    first, last = (date.fromisoformat(days[bisect_left(totals, rank)][0]) for rank in (cut + 1, totals[-1] - cut))
    unit, periods = _periods(first, last)
    by_period = Counter[str]()
    for day, count in days:
        by_period[day[: len(periods[0][0])]] += count
    bars = [Bar(each[0], each[-1], sum(by_period[period] for period in each)) for each in periods]
    return Chart(unit, bars, totals[-1] - sum(bar.events for bar in bars), sum(counts.values()) - totals[-1])


def _periods(first: date, last: date) -> tuple[str, list[list[str]]]:
    """What each bar covers, spelt as the filters take it."""
    if (last - first).days < _MAX_BARS:
        return "day", [[str(first + timedelta(number))] for number in range((last - first).days + 1)]
    months = range(first.year * 12 + first.month - 1, last.year * 12 + last.month)
    if len(months) <= _MAX_BARS:
        return "month", [[f"{month // 12:04}-{month % 12 + 1:02}"] for month in months]
    years = [f"{year:04}" for year in range(first.year, last.year + 1)]
    step = len(years) // _MAX_BARS + 1
    return f"{step} years" if step > 1 else "year", [years[at : at + step] for at in range(0, len(years), step)]
