"""A text file as one article, perhaps under a headline and a date line."""

import re
from pathlib import Path

from eventgraph.documents.dates import DateOrder, parse_date, readings
from eventgraph.documents.document import Document

_HEAD_LINES = 3
_MAX_HEADLINE_WORDS = 25
_DATE_LABEL = re.compile(r"^(date|published|posted|updated)( on)?\b:?\s*", re.IGNORECASE)
_SENTENCE_END = re.compile(r"""(?<!\.[A-Z])[.,;:]["'”’)]*$""")


def read_article(text: str, path: Path, order: DateOrder | None) -> Document:
    """The headline and date line stay in the text, so offsets are offsets into the file."""
    lines = [line.strip() for line in text.lstrip().split("\n", 2 * _HEAD_LINES)[: 2 * _HEAD_LINES]]
    head = [line for line in lines if line][:_HEAD_LINES]
    dated = next((line for line in head if readings(_DATE_LABEL.sub("", line))), None)
    date = parse_date(_DATE_LABEL.sub("", dated), order) if dated else None
    rest = [line for line in head if line != dated]
    title = rest[0] if len(rest) > 1 and _is_headline(rest[0], lines[lines.index(rest[0]) + 1], dated) else None
    return Document(text, id=path.name, title=title, date=date, path=str(path.resolve()))


def _is_headline(line: str, following: str, dated: str | None) -> bool:
    if len(line.split()) > _MAX_HEADLINE_WORDS or _SENTENCE_END.search(line):
        return False
    # The first line of a hard-wrapped paragraph is about as long as the next one.
    return following in ("", dated) or (not following[0].islower() and len(following) > len(line) + 15)
