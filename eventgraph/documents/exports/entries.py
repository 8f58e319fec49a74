"""One article of an export, and how it becomes a document."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from eventgraph.documents.columns import Options
from eventgraph.documents.dates import parse_date, readings
from eventgraph.documents.document import Document, Failure, Item, Note
from eventgraph.documents.english import checked
from eventgraph.documents.limits import check_characters
from eventgraph.documents.sources import Source
from eventgraph.errors import InputError

# The services write dates in the language of their menus, whatever the language of the articles.
_MENU_LANGUAGES = ["de", "fr", "es", "it", "pt", "nl", "ru", "ja", "zh"]
_FOREIGN_DATE = re.compile(
    r"(\b\d\d?\.? (de )?[^\W\d]{3,10}\.? (de )?\d{4}|\d{4} ?年 ?\d\d? ?月 ?\d\d? ?日)( \d\d?:\d\d)?"
)
_ONLY_WHOLE_DATES = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}


@dataclass
class Entry:
    text: str = ""
    title: str = ""
    date_line: str = ""
    id: str | None = None
    url: str | None = None
    metadata: dict[str, str] = field(default_factory=dict)


def export_documents(entries: Iterable[Entry], source: Source, options: Options) -> Iterator[Item]:
    """A document for each article that has a text. A message names an article by its number in the file."""
    for number, entry in enumerate(entries, 1):
        if not entry.text:
            yield Note(source.where, "an article of the export has no text, and was left out", (str(number),))
            continue
        try:
            document = Document(
                entry.text,
                id=entry.id or (source.name and f"{source.name}:{number}"),
                title=" ".join(entry.title.split()) or None,
                date=_date(entry.date_line, options),
                url=entry.url,
                path=source.path,
                metadata=entry.metadata,
            )
            check_characters(len(entry.text))
            is_said_to_be_english = entry.metadata.get("language", "").lower().startswith("english")
            yield document if is_said_to_be_english else checked(document)
        except InputError as error:
            yield Failure(f"{source.where}:{number}", str(error))


def _date(line: str, options: Options) -> datetime | None:
    """The longest start of the line that is a date: "May 2, 2002, Thursday,, FINAL EDITION" goes on after it."""
    words = line.split()[:12]
    starts = [" ".join(words[:count]).rstrip(",;") for count in range(len(words), 0, -1)]
    if spelt := next(filter(readings, starts), None):
        return parse_date(spelt, options.date_order)
    foreign = _FOREIGN_DATE.search(" ".join(words))
    return _foreign_date(foreign[0]) if foreign else None


@lru_cache(maxsize=1000)
def _foreign_date(spelt: str) -> datetime | None:
    import dateparser

    found: datetime | None = dateparser.parse(spelt, languages=_MENU_LANGUAGES, settings=_ONLY_WHOLE_DATES)
    return found
