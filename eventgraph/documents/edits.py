"""Whether a new document is an edit of a stored one, and so replaces it."""

from itertools import pairwise
from urllib.parse import urlsplit

from eventgraph.documents.document import Document

_SHARED_PHRASES = 0.5


def names_one_article(url: str | None) -> bool:
    """A site's front page, or a stand-in such as "N/A", says nothing about which article this is."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return False
    return bool(parts.netloc and (parts.path.strip("/") or parts.query))


def is_mostly_the_same(old: Document, new: Document) -> bool:
    """Two days' reports can follow one template, so a text that changed under a new date is a new document."""
    if old.date and new.date and old.date.date() != new.date.date():
        return old.text == new.text
    before, after = _phrases(old.text), _phrases(new.text)
    return len(before & after) > _SHARED_PHRASES * max(len(before), len(after))


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = text.lower().split()
    return set(pairwise(words))
