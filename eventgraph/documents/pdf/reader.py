"""A PDF with a text layer as a document, with a note of each page that could not be read."""

import logging
import re
from collections.abc import Iterator

from pdfminer.pdfdocument import PDFEncryptionError

from eventgraph.documents.articles import articles
from eventgraph.documents.columns import Options
from eventgraph.documents.document import Item, Note
from eventgraph.documents.pdf.columns import columns_of
from eventgraph.documents.pdf.hyphens import running_text
from eventgraph.documents.pdf.lines import Page, drawn_pages
from eventgraph.documents.pdf.margins import drop_running_heads
from eventgraph.documents.pdf.paragraphs import paragraphs_of
from eventgraph.documents.sources import Source
from eventgraph.errors import InputError

_SCANNED = "it is a picture with little or no text, so it may be scanned; run OCR on the file"


def read_pdf(source: Source, options: Options) -> Iterator[Item]:
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)
    try:
        pages = list(drawn_pages(source.whole()))
    except PDFEncryptionError as error:
        raise InputError("it needs a password") from error
    drop_running_heads(pages)
    losses = {page.number: loss for page in pages if (loss := _loss(page))}
    lines = [line for page in pages for line in page.lines]
    if not any(re.search(r"[^\W\d]{2}", line.text) for line in lines):
        if any(page.is_damaged for page in pages):
            raise InputError("it is broken: its pages cannot be unpacked")
        raise InputError("it has no text layer, so it may be scanned; run OCR on it first")
    yield from (Note(source.where, loss, (f"page {number}",)) for number, loss in losses.items())
    paragraphs = paragraphs_of([column for page in pages for column in columns_of(page.lines)])
    yield from articles("\n\n".join(running_text(paragraphs)), source, options)


def _loss(page: Page) -> str | None:
    """Why some of the page's text may be missing, if it may."""
    if page.is_damaged:
        return "it is damaged, and some of its text may be missing"
    if page.unreadable > page.characters / 50:
        return "a font does not say which letters it draws, so some text is unreadable; run OCR on the file"
    return _SCANNED if page.is_scanned else None
