"""A saved web page: its article, title and date, without the menus."""

import io
import logging
import re
import warnings
from collections.abc import Iterator
from datetime import datetime

from eventgraph.documents.articles import article
from eventgraph.documents.columns import Options
from eventgraph.documents.dates import parse_date, readings
from eventgraph.documents.document import Document
from eventgraph.documents.sources import Source
from eventgraph.documents.text import text_blocks
from eventgraph.errors import InputError

# Only a date that the page states, and not one guessed from a copyright line; and the same on any day.
_DATES = {"extensive_search": False, "original_date": True, "min_date": "1800-01-01", "max_date": "2200-01-01"}
_OWN_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"
_NEVER_THE_ARTICLE = ["//nav", "//body/footer", "//aside", "//*[@role='navigation']"]


def read_page(source: Source, options: Options) -> Iterator[Document]:
    yield page_document(source.whole(), source, options)


def page_document(content: bytes | str, source: Source, options: Options, url: str | None = None) -> Document:
    """The article in a whole page. `url` is where it was fetched, and serves if the page states no address."""
    with warnings.catch_warnings(action="ignore"):  # about proxies, though nothing is fetched
        from trafilatura import bare_extraction, load_html
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    html = content if isinstance(content, str) else "".join(text_blocks(io.BytesIO(content)))
    tree = load_html(html if "<html" in html[:2000].lower() else f"<html><body>{html}</body></html>")
    # Not <base>, which many pages share: one would be taken for an edit of another.
    url = next((each.strip() for each in tree.xpath(_OWN_ADDRESS) if "://" in each), url) if tree is not None else url
    page = bare_extraction(
        "" if tree is None else tree,
        with_metadata=True,
        include_comments=False,
        date_extraction_params=_DATES,
        prune_xpath=_NEVER_THE_ARTICLE,
    )
    if page is None or isinstance(page, dict) or not page.text:
        raise InputError("the page has no article; if it is shown by a script, save it as a complete page")
    paragraphs = [line for line in page.text.split("\n") if line.strip()]
    title = [page.title] if page.title and page.title not in paragraphs[:3] else []
    metadata = {"source": page.sitename or "", "author": page.author or ""}
    date = _date(page.date, html, options) if page.date else None
    given = Document("", title=page.title, date=date, url=url, metadata=metadata)
    return article("\n\n".join([*title, *paragraphs]), source, options, given)


def _date(found: str, html: str, options: Options) -> datetime:
    """Where the page says only 03/04/2024, the library has guessed."""
    date = parse_date(found)
    for spelt in () if found in html else re.findall(r"\b[0-9]{1,2}[/.-][0-9]{1,2}[/.-](?:[0-9]{2}){1,2}\b", html):
        if date in readings(spelt).values():
            return parse_date(spelt, options.date_order)
    return date
