"""The notes that any format can need, and gathering notes so that a cause that recurs takes a few lines."""

from collections.abc import Iterable, Iterator
from itertools import chain

from eventgraph.documents.document import Document, Item, Note

_FILES_NAMED = 10
_NO_DATE = 'no date was found, so "yesterday" and the like give no time'


def with_gaps_noted(items: Iterable[Item], where: str, name: str | None) -> Iterator[Item]:
    """One file's items, with notes for its empty texts and missing dates, or for its having nothing at all."""
    is_empty, has_dates, undated = True, False, []
    for item in items:
        is_empty = False
        if isinstance(item, Document):
            if not item.text.strip():
                yield Note(where, "there is no text to read", _place(item, name))
            elif item.date:
                has_dates = True
            else:
                undated.append(_place(item, name))
        yield item
    if undated:
        yield Note(where, _NO_DATE, tuple(chain.from_iterable(undated)) if has_dates else ())
    if is_empty:
        yield Note(where, "it has no articles")


def _place(document: Document, name: str | None) -> tuple[str, ...]:
    """Where a document is in its file: its line, or its own id, or nothing if it is the whole file."""
    if document.id in (None, name):
        return ()
    in_file = str(document.id).removeprefix(f"{name}:")
    return (f"id {in_file}" if in_file == document.id else in_file,)


def with_notes_gathered(items: Iterable[Item]) -> Iterator[Item]:
    """The same items, with the notes last: one for each file and reason, which has all of their places."""
    places: dict[tuple[str, str], list[str]] = {}
    for item in items:
        if isinstance(item, Note):
            places.setdefault((item.where, item.reason), []).extend(item.places)
        else:
            yield item
    for (where, reason), found in places.items():
        yield Note(where, reason, tuple(found))


def note_lines(notes: Iterable[Note]) -> Iterator[str]:
    """The lines to show. For each reason the first few files are named, and the rest are counted."""
    by_reason: dict[str, list[Note]] = {}
    for note in notes:
        by_reason.setdefault(note.reason, []).append(note)
    for reason, alike in by_reason.items():
        yield from (f"Note: {note}" for note in alike[:_FILES_NAMED])
        if rest := alike[_FILES_NAMED:]:
            yield f"Note: {len(rest):,} more file(s): {reason}"
