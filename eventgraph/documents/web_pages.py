"""A saved web page: its article, title and date, without the menus."""

import logging
import warnings
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from itertools import accumulate

from lxml import etree
from lxml.html import HtmlElement

from eventgraph.documents.articles import article
from eventgraph.documents.columns import Options
from eventgraph.documents.dates import is_placeholder
from eventgraph.documents.document import Document, Item
from eventgraph.documents.exports.entries import export_documents
from eventgraph.documents.exports.factiva import factiva_page_entries
from eventgraph.documents.exports.nexis import nexis_entries
from eventgraph.documents.html_text import paragraphs, parse_html
from eventgraph.documents.pages.dates import Page, publication_date
from eventgraph.documents.pages.text import find_article
from eventgraph.documents.sources import Source
from eventgraph.documents.text import decoded_markup
from eventgraph.errors import InputError

# Not <base>, which many pages share: one would be taken for an edit of another.
_OWN_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"
_MAX_ELEMENTS = 200_000  # in a page that is searched for its article; a long news page has 5,000
_MAX_TOTAL_DEPTH = 1_500_000  # of all its elements; the search often walks from one up to the root


def read_page(source: Source, options: Options) -> Iterator[Item]:
    root = parse_html(decoded_markup(source.whole()))
    if entries := factiva_page_entries(root) or nexis_entries("\n\n".join(paragraphs(root))):
        yield from export_documents(entries, source, options)
    else:
        yield _document(root, source, options, None)


def page_document(html: str, source: Source, options: Options, url: str) -> Document:
    """The article in a whole page. `url` is where it was fetched, and serves if the page states no address."""
    return _document(parse_html(html), source, options, url)


def _document(root: HtmlElement, source: Source, options: Options, fetched_at: str | None) -> Document:
    with warnings.catch_warnings(action="ignore"):  # about proxies, though nothing is fetched
        from trafilatura import extract_metadata
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    _check_size(root)
    url = next((each.strip() for each in root.xpath(_OWN_ADDRESS) if "://" in each), fetched_at)
    about = extract_metadata(root, extensive=False)
    found = find_article(root, about.title)
    if not found.paragraphs:
        raise InputError("the page has no article; if it is shown by a script, save it as a complete page")
    date = publication_date(Page(root, url, found.around_text), options.date_order)
    metadata = {"source": about.sitename or "", "author": about.author or ""}
    headline = [found.headline] if found.headline and found.headline not in found.paragraphs[:3] else []
    given = Document("", title=found.headline, date=date, url=url, metadata=metadata)
    document = article("\n\n".join([*headline, *found.paragraphs]), source, options, given)
    # A subheading can be a date too. Only a page with no headline to go by is dated as plain text is.
    is_dated_by_text = not found.headline and isinstance(document.date, datetime) and not is_placeholder(document.date)
    return document if is_dated_by_text else replace(document, date=date)


def _check_size(root: HtmlElement) -> None:
    if root.xpath("count(//*)") > _MAX_ELEMENTS:
        raise InputError(f"it is over the limit of {_MAX_ELEMENTS:,} elements for a web page")
    steps = (1 if event == "start" else -1 for event, _ in etree.iterwalk(root, events=("start", "end")))
    if sum(accumulate(steps)) / 2 > _MAX_TOTAL_DEPTH:
        raise InputError("its HTML is nested too deeply to be searched for an article")
