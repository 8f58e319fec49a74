"""RSS and Atom, with one article an entry."""

import io
import re
import xml.sax
from collections.abc import Iterator
from typing import Any

import feedparser

from eventgraph.documents.columns import Options
from eventgraph.documents.document import Item, Note
from eventgraph.documents.html_text import html_text
from eventgraph.documents.records import Record, documents_of
from eventgraph.documents.sources import Source
from eventgraph.errors import InputError

_LONG_ENTITY = re.compile(rb"<!ENTITY[^>]{200}")
_OWN_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!utf-?(8|16))""", re.IGNORECASE)


def read_feed(source: Source, options: Options) -> Iterator[Item]:
    content = source.whole()
    if not _OWN_ENCODING.match(content):  # for one stray byte, feedparser would take all of it for Windows-1252
        content = source.whole_text().lstrip().encode()
    if _LONG_ENTITY.search(content):
        raise InputError("it declares a long XML entity, which could unpack to any size")
    source.check_nodes(content.count(b"<") * 4)  # feedparser is that much slower than the other parsers
    # As a stream, because feedparser takes a string or bytes for an address or a path if it can.
    parsed = feedparser.parse(io.BytesIO(content), sanitize_html=False, resolve_relative_uris=False)
    if isinstance(error := parsed.get("bozo_exception"), xml.sax.SAXParseException):
        if not parsed.entries:
            raise InputError(f"it is a broken feed ({error.getMessage()} at line {error.getLineNumber()})")
        yield Note(source.where, "the feed is cut off or is not valid XML, so entries or their ends may be missing")
    records = [_record(entry, parsed.feed) for entry in parsed.entries]
    yield from documents_of(lambda: enumerate(records, 1), source, options._replace(columns=()))


def _record(entry: Any, feed: Any) -> Record:
    texts = [_text(each) for each in entry.get("content", ())]
    return {
        "text": max(texts, key=len, default="") or _text(entry.get("summary_detail")),
        "title": _text(entry.get("title_detail")),
        "date": entry.get("published") or dict(entry).get("updated"),  # as spelt, which keeps the zone
        "url": link if "://" in (link := entry.get("link", "")) else None,
        "id": entry.get("id") or entry.get("link"),
        "source": entry.get("source", {}).get("title") or _text(feed.get("title_detail")),
        "author": entry.get("author"),
        "categories": [tag.get("label") or tag.get("term") for tag in entry.get("tags", ())],
    }


def _text(detail: Any) -> str:
    if not detail:
        return ""
    value: str = detail.value
    if "html" not in detail.type:
        return value
    return html_text(value if "<" in value else value.replace("\n\n", "<p>"))
