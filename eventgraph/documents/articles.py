"""The text of a file as one article, perhaps under a headline and a date line, or as the articles of an export."""

import re
from collections.abc import Iterator
from dataclasses import replace

from eventgraph.documents.columns import Options
from eventgraph.documents.date_lines import UPDATED, date_in_line
from eventgraph.documents.dates import parse_date
from eventgraph.documents.document import Document, Item, Note
from eventgraph.documents.english import checked
from eventgraph.documents.exports.entries import export_documents
from eventgraph.documents.exports.factiva import factiva_text_entries
from eventgraph.documents.exports.nexis import is_nexis_cover, nexis_entries
from eventgraph.documents.limits import check_characters
from eventgraph.documents.sources import Source
from eventgraph.documents.text import text_blocks

_HEAD_LINES = 4
_HEAD_CHARACTERS = 5000
_MAX_HEADLINE_WORDS = 25
_SENTENCE_END = re.compile(r"""(?<!\.[A-Z])[.,;:]["'”’)]*$""")


def read_plain(source: Source, options: Options) -> Iterator[Item]:
    yield from articles(article_text(source), source, options)


def articles(text: str, source: Source, options: Options) -> Iterator[Item]:
    """The articles of a Nexis or Factiva download, or else the whole text as one."""
    if entries := nexis_entries(text) or factiva_text_entries(text):
        yield from export_documents(entries, source, options)
    elif is_nexis_cover(text):
        yield Note(source.where, "it is the list of a Nexis download and holds no article, so it was passed over")
    else:
        yield article(text, source, options)


def article_text(source: Source) -> str:
    blocks, size = [], 0
    with source.open() as stream:
        for block in text_blocks(stream):
            check_characters(size := size + len(block))
            blocks.append(block)
    return "".join(blocks)


def article(text: str, source: Source, options: Options, given: Document | None = None) -> Document:
    """`given` has what the file says of the article outside its text."""
    given = given or Document("")
    title, dated = headline_and_date_line(text)
    date = given.date or (parse_date(dated, options.date_order) if dated else None)
    return checked(
        replace(given, text=text, id=given.id or source.name, title=given.title or title, date=date, path=source.path)
    )


def headline_and_date_line(text: str) -> tuple[str | None, str | None]:
    """They stay in the text, so offsets are offsets into a plain file."""
    lines = [line.strip() for line in text.lstrip()[:_HEAD_CHARACTERS].split("\n")]
    head = [line for line in lines if line][:_HEAD_LINES]
    date_lines = [line for line in head if date_in_line(line)]
    dated = min(date_lines, key=lambda line: bool(UPDATED.match(line)), default=None)
    rest = [line for line in head if line not in date_lines]
    title = rest[0] if len(rest) > 1 and _is_headline(rest[0], lines[lines.index(rest[0]) + 1], date_lines) else None
    return title, dated and date_in_line(dated)


def _is_headline(line: str, following: str, date_lines: list[str]) -> bool:
    if len(line.split()) > _MAX_HEADLINE_WORDS or _SENTENCE_END.search(line):
        return False
    # The first line of a hard-wrapped paragraph is about as long as the next one.
    return following in ("", *date_lines) or (not following[0].islower() and len(following) > len(line) + 15)
