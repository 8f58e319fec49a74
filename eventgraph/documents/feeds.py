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
from eventgraph.documents.text import decoded_markup
from eventgraph.errors import InputError

_LONG_ENTITY = re.compile(r"<!ENTITY[^>]{200}")
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w{1,40};)", re.DOTALL)
_IN_UTF8 = {"content-type": "application/xml; charset=utf-8"}


def read_feed(source: Source, options: Options) -> Iterator[Item]:
    text = decoded_markup(source.whole()).lstrip()  # for one stray byte, feedparser would garble all the rest
    if _LONG_ENTITY.search(text):
        raise InputError("it declares a long XML entity, which could unpack to any size")
    source.check_nodes(text.count("<") * 4)  # feedparser is that much slower than the other parsers
    # The commonest fault in a feed, for which feedparser would write "AT&T;".
    text = _BARE_AMPERSAND.sub(lambda found: found[1] or "&amp;", text)
    # As a stream, because feedparser takes a string or bytes for an address or a path if it can.
    stream = io.BytesIO(text.encode())
    parsed = feedparser.parse(stream, response_headers=_IN_UTF8, sanitize_html=False, resolve_relative_uris=False)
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
