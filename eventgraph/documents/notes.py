"""Gathering notes, so that a cause that recurs takes a few lines."""

from collections.abc import Iterable, Iterator

from eventgraph.documents.document import Item, Note

_FILES_NAMED = 10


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
