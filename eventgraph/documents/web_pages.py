"""A saved web page: its article, title and date, without the menus."""

import io
import logging
import warnings
from collections.abc import Iterator

from eventgraph.documents.articles import article
from eventgraph.documents.columns import Options
from eventgraph.documents.document import Document
from eventgraph.documents.sources import Source
from eventgraph.documents.text import text_blocks
from eventgraph.errors import InputError

# Only a date that the page states, and not one guessed from a copyright line; and the same on any day.
_DATES = {"extensive_search": False, "original_date": True, "min_date": "1800-01-01", "max_date": "2200-01-01"}
_NEVER_THE_ARTICLE = ["//nav", "//body/footer", "//aside", "//*[@role='navigation']"]


def read_page(source: Source, options: Options) -> Iterator[Document]:
    with warnings.catch_warnings(action="ignore"):  # about proxies, though nothing is fetched
        from trafilatura import bare_extraction
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)
    html = "".join(text_blocks(io.BytesIO(source.whole())))
    page = bare_extraction(
        html if "<html" in html[:2000].lower() else f"<html><body>{html}</body></html>",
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
    given = Document("", title=page.title, date=page.date, url=page.url, metadata=metadata)  # type: ignore[arg-type]
    yield article("\n\n".join([*title, *paragraphs]), source, options, given)
