"""A news article, and what makes two of them the same."""

import hashlib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta, timezone
from functools import cached_property

type StrPath = str | os.PathLike[str]

# Half a surrogate pair or a NUL cannot be stored. One character replaces each, so offsets hold.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_PLACES_NAMED = 5


@dataclass(frozen=True)
class Document:
    text: str
    id: str | None = None
    title: str | None = None
    date: datetime | None = None  # the source's own day and clock, with its zone if it gave one
    url: str | None = None
    path: str | None = None  # of the file that held it
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False)  # such as its source and author
    stored_key: str | None = field(default=None, kw_only=True, compare=False, repr=False)  # set by a store

    def __post_init__(self) -> None:
        for name, value in list(vars(self).items()):
            if isinstance(value, str):
                object.__setattr__(self, name, storable_text(value))
        pairs = ((storable_text(str(each)) for each in pair) for pair in self.metadata.items())
        object.__setattr__(self, "metadata", {name: value for name, value in pairs if name.strip() and value})
        if self.date is not None:
            object.__setattr__(self, "date", _as_moment(self.date))

    @cached_property
    def digest(self) -> str:
        """A hash of date and text: the same wherever the file lies, and whether or not it gives the zone."""
        local_time = _iso(self.date.replace(tzinfo=None)) if self.date else ""
        return hashlib.sha256(f"{local_time}\n{self.text}".encode()).hexdigest()[:24]

    @property
    def key(self) -> str:
        """The last part of its IRI. This is the digest, unless a store has known it under another since 0.1.0."""
        return self.stored_key or self.digest

    @property
    def iso_date(self) -> str | None:
        return None if self.date is None else _iso(self.date)


def storable_text(text: str) -> str:
    """The text without the characters that no database keeps."""
    return _UNSTORABLE.sub("\ufffd", text)


def in_utc(moment: datetime) -> datetime:
    """The time in UTC, without a zone, so that any two compare. One with no zone is taken to be in UTC."""
    try:
        return moment.replace(tzinfo=None) - (moment.utcoffset() or timedelta())
    except OverflowError:  # the first or last day of the calendar
        return moment.replace(tzinfo=None)


def _as_moment(given: object) -> datetime:
    """A caller's date, or its name in a string, as a datetime whose zone is an offset in whole minutes, as in XSD."""
    if type(given) is not datetime:
        from eventgraph.documents.dates import parse_date  # slow to import

        given = parse_date(str(given))
    offset = given.utcoffset()
    if offset is None:
        return given.replace(tzinfo=None)
    return given.replace(microsecond=0, tzinfo=timezone(timedelta(minutes=round(offset.total_seconds() / 60))))


def _iso(moment: datetime) -> str:
    is_whole_day = moment.time() == time() and moment.tzinfo is None
    return (moment.date() if is_whole_day else moment).isoformat()


@dataclass(frozen=True)
class Failure:
    """A file or record that could not be read."""

    where: str
    reason: str

    def __str__(self) -> str:
        return f"{self.where}: {self.reason}"


@dataclass(frozen=True)
class Note:
    """Something in a file that was left out or is missing, which does not fail the run.

    Notes are gathered by their reason, so what differs from row to row or page to page belongs in `places`.
    """

    where: str  # the file
    reason: str
    places: tuple[str, ...] = ()  # within the file, such as "7" for a line, or "page 2"

    def __str__(self) -> str:
        named, rest = ", ".join(self.places[:_PLACES_NAMED]), len(self.places) - _PLACES_NAMED
        places = f"{named} and {rest:,} more" if rest > 0 else named
        return f"{self.where}:{places}: {self.reason}" if places else f"{self.where}: {self.reason}"


type Item = Document | Failure | Note  # what a reader yields
