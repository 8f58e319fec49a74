"""WARC, the format of web crawls, with one article a page."""

import io
from collections.abc import Iterator
from dataclasses import replace
from email.message import Message
from functools import partial
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import BufferedReader

from eventgraph.documents.articles import read_plain
from eventgraph.documents.columns import Options
from eventgraph.documents.document import Document, Failure, Item, Note
from eventgraph.documents.limits import ARCHIVED_PAGE_BYTES, MB, SMALLEST_PAGE_BYTES, records_allowance
from eventgraph.documents.pdf.reader import read_pdf
from eventgraph.documents.sources import Source
from eventgraph.documents.text import decoded_markup
from eventgraph.documents.web_pages import page_document
from eventgraph.errors import InputError

_WITH_CONTENT = ("response", "resource", "conversion")  # the others are about the crawl
_PAGES = ("text/html", "application/xhtml+xml")


def read_warc(source: Source, options: Options) -> Iterator[Item]:
    allowance = records_allowance(source.unpacked_limit)
    with source.open() as stream:
        for number, record in enumerate(WARCIterator(stream), 1):
            if not record.rec_headers.get_header("Content-Length", "").isdigit():
                raise InputError(f"it is a broken WARC file: record {number} does not give its length")
            url = record.rec_headers.get_header("WARC-Target-URI", "")
            if record.rec_type in _WITH_CONTENT and url.startswith(("http:", "https:")):
                content = record.content_stream().read(ARCHIVED_PAGE_BYTES + 1)
                allowance.spend(max(len(content), SMALLEST_PAGE_BYTES))
                page = replace(
                    source, where=f"{source.where}:{url}", size=len(content), open=partial(io.BytesIO, content)
                )
                yield from _noted_under(source, url, _read_record(record, url, page, options))
            while record.raw_stream.read(MB):
                pass
            if record.raw_stream.limit:
                raise InputError(f"the file is cut off in record {number}")


def _noted_under(source: Source, url: str, items: Iterator[Item]) -> Iterator[Item]:
    """A page's notes go under the archive's name, so that they are gathered."""
    try:
        for item in items:
            yield Note(source.where, item.reason, (url,)) if isinstance(item, Note) else item
    except Exception as error:  # one broken page or PDF must not cost the rest of the crawl
        reason = str(error) if isinstance(error, InputError) else f"it is broken ({str(error)[:200]})"
        yield Failure(f"{source.where}:{url}", reason)


def _read_record(record: Any, url: str, page: Source, options: Options) -> Iterator[Item]:
    http = record.http_headers
    kind = Message()
    kind["Content-Type"] = (http.get_header("Content-Type") if http else record.content_type) or "text/html"
    is_extracted_text = record.rec_type == "conversion" and kind.get_content_type() == "text/plain"
    if http and http.get_statuscode() != "200":
        yield Note(page.where, "the server answered with an error or a redirect, which was passed over")
    elif kind.get_content_type() not in (*_PAGES, "application/pdf") and not is_extracted_text:
        yield Note(page.where, "it is neither a page nor a PDF, and was passed over")
    else:
        _check_is_whole(record, page)
        if record.rec_headers.get_header("WARC-Truncated"):
            yield Note(page.where, "the crawler cut the page off, so only its start was read")
        for item in _read_content(kind, url, page, options):
            yield _as_crawled(item, url, record) if isinstance(item, Document) else item


def _check_is_whole(record: Any, page: Source) -> None:
    packing = record.http_headers and record.http_headers.get_header("Content-Encoding", "").lower()
    if packing in ("br", "zstd") and packing not in BufferedReader.get_supported_decompressors():
        raise InputError(f"the server packed it with {packing}, which cannot be unpacked")
    if page.size > ARCHIVED_PAGE_BYTES:
        raise InputError(f"it is over the limit of {ARCHIVED_PAGE_BYTES // MB} MB for a page in a WARC file")
    if record.raw_stream.limit and not record.raw_stream.read(1):
        raise InputError("the file ends within this page")


def _read_content(kind: Message, url: str, page: Source, options: Options) -> Iterator[Item]:
    if kind.get_content_type() not in _PAGES:
        yield from (read_pdf if kind.get_content_type() == "application/pdf" else read_plain)(page, options)
        return
    yield page_document(decoded_markup(page.whole(), kind.get_content_charset()), page, options, url)


def _as_crawled(document: Document, url: str, record: Any) -> Document:
    """The time of the crawl is kept, but not as the date: an old story can be crawled on any day."""
    metadata = {**document.metadata, "crawled": record.rec_headers.get_header("WARC-Date", "")}
    return replace(document, id=url, url=document.url or url, metadata=metadata)
