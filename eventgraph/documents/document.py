"""A news article, and what makes two of them the same."""

import hashlib
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, time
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
    date: datetime | None = None  # the source's own day and clock, with no zone
    url: str | None = None
    path: str | None = None  # of the file that held it
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False)  # such as its source and author

    def __post_init__(self) -> None:
        for name, value in list(vars(self).items()):
            if isinstance(value, str):
                object.__setattr__(self, name, _UNSTORABLE.sub("\ufffd", value))
        pairs = ((_UNSTORABLE.sub("\ufffd", str(each)) for each in pair) for pair in self.metadata.items())
        object.__setattr__(self, "metadata", {name: value for name, value in pairs if name.strip() and value})
        if self.date is not None and (type(self.date) is not datetime or self.date.tzinfo):
            from eventgraph.documents.dates import parse_date  # a caller's date, or its name in a string

            object.__setattr__(self, "date", parse_date(str(self.date)))

    @cached_property
    def key(self) -> str:
        """A hash of date and text: the same wherever the file lies and whatever it is called."""
        return hashlib.sha256(f"{self.iso_date or ''}\n{self.text}".encode()).hexdigest()[:24]

    @property
    def iso_date(self) -> str | None:
        if self.date is None:
            return None
        return (self.date.date() if self.date.time() == time() else self.date).isoformat()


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
