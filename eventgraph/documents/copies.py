"""One text as several files or outlets have it. Each copy is a `Document`, with an id, URL and metadata of its own."""

import os
import re
from collections.abc import Iterable, Sequence

from eventgraph.documents.document import Document

OUTLET_COLUMNS = ("source", "source_name", "publisher", "publication", "outlet")


def outlet_of(copy: Document) -> str | None:
    named = {re.sub(r"\W+", "_", name.lower()): value for name, value in copy.metadata.items()}
    return next((named[column] for column in OUTLET_COLUMNS if column in named), None)


def file_name(copy: Document) -> str | None:
    return copy.path and os.path.basename(copy.path)


def has_row_id(copy: Document) -> bool:
    """Whether its id only says where in its file it stands, as "news.csv:7" does."""
    name = file_name(copy)
    return bool(name and copy.id and copy.id.startswith((f"{name}:", f"{name.removesuffix('.gz')}:")))


def has_given_id(copy: Document) -> bool:
    """Whether its id is the source's own, and not made from the file's name."""
    name = file_name(copy) or ""
    return bool(copy.id) and copy.id not in (name, name.removesuffix(".gz")) and not has_row_id(copy)


def is_same_place(one: Document, other: Document) -> bool:
    """Whether the two were found in one file under one id."""
    return bool(one.path or one.id) and (one.path, one.id) == (other.path, other.id)


def merged_copies(stored: Iterable[Document], found: Sequence[Document]) -> tuple[Document, ...]:
    """The copies found now, and the stored ones that they do not update. The fullest comes first, in any order."""
    updated = {_identity(copy) for copy in found}
    # A store of 0.1.0 did not keep the id of a second copy.
    updated |= {(path, None, url, outlet) for path, _, url, outlet in updated if path}
    kept = [copy for copy in stored if _identity(copy) not in updated]
    distinct = {_preference(copy): copy for copy in (*kept, *found)}
    return tuple(distinct[preference] for preference in sorted(distinct))


def _identity(copy: Document) -> tuple[str | None, ...]:
    return copy.path, copy.id, copy.url, outlet_of(copy)


def _preference(copy: Document) -> tuple[object, ...]:
    has_zone = copy.date is not None and copy.date.tzinfo is not None
    lacks = (not has_zone, not copy.title, not copy.url, not has_given_id(copy), not copy.path)
    details = (copy.id, copy.url, copy.title, copy.iso_date, str(sorted(copy.metadata.items())), copy.path)
    return *lacks, *(each or "" for each in details)
