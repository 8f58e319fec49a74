"""One article of an export, and how it becomes a document."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from eventgraph.documents.columns import Options
from eventgraph.documents.dates import parse_date, readings
from eventgraph.documents.document import Document, Failure, Item, Note
from eventgraph.documents.english import checked
from eventgraph.documents.limits import check_characters
from eventgraph.documents.sources import Source
from eventgraph.errors import InputError

# The services write dates in the language of their menus, whatever the language of the articles.
_MENU_LANGUAGES = ["de", "fr", "es", "it", "pt", "nl", "ru", "ja", "zh"]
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
            continue
        if document.date is None:
            yield Note(source.where, "the export gives no day of publication for an article", (str(number),))


def _date(line: str, options: Options) -> datetime | None:
    """The longest start of the line that is a date: "May 2, 2002, Thursday,, FINAL EDITION" goes on after it."""
    words = line.split()[:12]
    starts = [" ".join(words[:count]).rstrip(",;") for count in range(len(words), 0, -1)]
    if spelt := next(filter(readings, starts), None):
        return parse_date(spelt, options.date_order)
    with_a_day = [start for start in starts if re.search(r"\d{4}", start) and re.search(r"(?<!\d)\d\d?(?!\d)", start)]
    if not with_a_day:
        return None
    import dateparser

    found = (dateparser.parse(start, languages=_MENU_LANGUAGES, settings=_ONLY_WHOLE_DATES) for start in with_a_day)
    return next(filter(None, found), None)
