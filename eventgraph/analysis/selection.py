"""A choice of events."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any

from eventgraph.errors import QueryError, did_you_mean
from eventgraph.events import Status

type Many = str | Sequence[str]

ANY_STATUS = "any"
_PERIOD = re.compile(r"(\d{4})(?:-(\d\d?))?")

# For the command line and for HTTP: what each filter takes, and what it means.
_MANY, _ONE = list[str] | None, str | None
FILTERS: dict[str, tuple[Any, str, str]] = {
    "type": (_MANY, "TYPE", "An event type, with its subtypes."),
    "scenario": (_MANY, "SCENARIO", "A scenario, such as Crime_scenario."),
    "participant": (_ONE, "NAME", "Who takes part: a name, or words such as police."),
    "role": (_ONE, "ROLE", "The participant's role, or any role that must be filled."),
    "place": (_ONE, "NAME", "Where it happens."),
    "keyword": (_ONE, "WORDS", "Words in the event's sentence."),
    "source": (_ONE, "TEXT", "A part of the document's source, URL or id."),
    "document": (_MANY, "ID", "A document's IRI, id or URL."),
    "since": (_ONE, "DATE", "The first day, month or year."),
    "until": (_ONE, "DATE", "The last day, month or year."),
    "status": (_MANY, "STATUS", "asserted, negated, possible, future, generic or any."),
    "min_confidence": (float | None, "0..1", "The least confidence."),
    "query": (_ONE, "NAME|FILE|SPARQL", "A SELECT of your own that returns ?event."),
}


@dataclass(frozen=True)
class Sparql:
    """A query's own text, which is never taken for a name or a file, with any graphs to run it on."""

    text: str
    default_graphs: Sequence[str] = ()
    named_graphs: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Selection:
    """An event must pass every filter that is given, and match any one of a filter's values."""

    type: Many = ()  # subtypes count
    scenario: Many = ()
    participant: str | None = None  # a name, words, or an entity's IRI
    role: str | None = None  # that the participant has or, without one, that is filled
    place: str | None = None
    keyword: str | None = None
    source: str | None = None  # a part of the document's source, URL or id
    document: Many = ()  # IRIs, ids or URLs
    since: date | str | None = None
    until: date | str | None = None
    status: Many = ()  # with none, the caller's default
    min_confidence: float | None = None
    query: str | Sparql | None = None  # a SELECT that returns ?event

    def statuses(self, default: Sequence[Status]) -> list[Status]:
        names = [name.lower() for name in listed(self.status)]
        for name in set(names) - {*Status, ANY_STATUS}:
            raise QueryError(
                f"A status is {', '.join(Status)} or any, not {name!r}. {did_you_mean(name, Status)}".strip()
            )
        return list(Status) if ANY_STATUS in names else [Status(name) for name in dict.fromkeys(names)] or list(default)

    def period(self) -> tuple[datetime | None, datetime | None]:
        """From the start of `since` to the end of `until`, each of which can be a year, a month or a day."""
        first = None if self.since is None else datetime.combine(next(_days(self.since)), time())
        last = None if self.until is None else datetime.combine(max(_days(self.until)), time(23, 59, 59))
        if first and last and first > last:
            raise QueryError(f"Nothing is both since {first:%Y-%m-%d} and until {last:%Y-%m-%d}.")
        return first, last


def listed(values: Many) -> list[str]:
    return [values] if isinstance(values, str) else list(values)


def pairs(given: Iterable[str] | None, usage: str = "A parameter is KEY=VALUE") -> dict[str, str]:
    for pair in (each for each in given or () if "=" not in each):
        raise QueryError(f"{usage}, not {pair!r}.")
    return {key.strip(): value for key, _, value in (pair.partition("=") for pair in given or ())}


def _days(given: date | str) -> Iterator[date]:
    """The first and the last."""
    from dateutil.relativedelta import relativedelta  # slow to import, and the CLI imports this module

    from eventgraph.documents.dates import readings

    text = str(given).strip()
    if (period := _PERIOD.fullmatch(text)) and 1 <= int(period[2] or 1) <= 12 and 0 < int(period[1]) < 9999:
        first = date(int(period[1]), int(period[2] or 1), 1)
        yield from (first, first + relativedelta(months=1 if period[2] else 12, days=-1))
    elif len(meanings := set(readings(text).values())) == 1:
        yield meanings.pop().date()
    else:
        cause = "could be day-first or month-first" if meanings else "is not a date"
        raise QueryError(f"{text!r} {cause}; write it like 2024-03-05, 2024-03 or 2024.")
