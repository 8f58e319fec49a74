"""Putting a text in the store, and deciding which version of its article counts. No text is ever deleted here."""

import os
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import chain
from math import inf, nextafter
from pathlib import Path

from eventgraph.documents.copies import is_same_place, merged_copies, outlet_of
from eventgraph.documents.dates import parse_date
from eventgraph.documents.document import Document, in_utc
from eventgraph.documents.edits import is_edit, names_one_article
from eventgraph.errors import InputError
from eventgraph.store.texts import StoredText, TextStore

_CHANGE_COLUMNS = ("modif", "updated")  # as in lastModified, date_modify and updated_at


class Versions:
    """For one transaction. `changed` has the keys of the texts that have come to count, or have ceased to."""

    def __init__(self, texts: TextStore, in_this_run: Container[str], started: float) -> None:
        self._texts, self._in_this_run, self._started = texts, in_this_run, started
        self.changed: set[str] = set()

    def store(self, found: Sequence[Document], before: StoredText | None) -> bool:
        """Store the copies of one text that a run has found, and return whether they add to what was there `before`."""
        copies = merged_copies(before.copies if before else (), found)
        if before and not before.replaced_by and not before.is_legacy and before.copies == copies:
            return False
        stored = replace(before, copies=copies, is_legacy=False) if before else StoredText(copies, inf)
        stored = stored.under_key(before.key if before else found[0].key)
        known_files = {copy.path for copy in before.copies} if before else set()
        times = [self._time_saved(path) for path in {copy.path for copy in found} - known_files]
        stored = replace(stored, saved=min([stored.saved, *times]))
        others = self._texts.possible_versions(stored)
        if before is None or before.replaced_by:
            stored = self._take_over(stored, found, others)
        if stored == before:
            return False
        self._texts.put(stored)
        if others:
            misread = (self._texts.earlier_versions(each.key) for each in others if each.key in self.changed)
            affected = [stored, *(each for each in others if _may_depend_on(each, stored)), *chain(*misread)]
            for each in affected:
                self._decide(each.key)
        return True

    def _take_over(self, stored: StoredText, found: Sequence[Document], others: list[StoredText]) -> StoredText:
        """What a file holds now was saved after what it held before. If only the date differs, that was a mistake."""
        for other in others:
            shared = [(old, new) for old in other.copies for new in found if is_same_place(old, new)]
            if not shared or other.document.digest in self._in_this_run:
                continue
            stored = replace(stored, saved=max(stored.saved, nextafter(other.saved, inf)))
            if not other.is_misread and any(_is_redated(*pair) for pair in shared) and _has_outlets(other, [stored]):
                if stored.replaced_by:
                    self.changed.add(stored.key)
                stored = replace(stored, replaced_by=None, is_misread=False)
                self._texts.put(replace(other, replaced_by=stored.key, is_misread=True))
                self.changed.add(other.key)
        return stored

    def _decide(self, key: str) -> None:
        """A text is replaced by its latest edit, unless some outlet still has it as it was."""
        stored = self._texts.get(key)
        if stored is None or stored.is_misread:
            return
        edits = [each for each in self._texts.possible_versions(stored) if _is_later_edit(stored, each)]
        successor = max(edits, key=_recency).key if edits and _has_outlets(stored, edits) else None
        if successor != stored.replaced_by:
            self._texts.put(replace(stored, replaced_by=successor))
            if None in (successor, stored.replaced_by):
                self.changed.add(key)

    def _time_saved(self, path: str | None) -> float:
        for file in (Path(path), *Path(path).parents) if path else ():  # a path goes on into an archive
            if os.path.isfile(file):
                return os.path.getmtime(file)
        return self._started


def _may_depend_on(other: StoredText, stored: StoredText) -> bool:
    return other.replaced_by is not None or _is_later_edit(other, stored)


def _is_later_edit(old: StoredText, new: StoredText) -> bool:
    if new.is_misread or not any(is_edit(before, after) for before in old.copies for after in new.copies):
        return False
    return _recency(new) > _recency(old)


def _is_redated(old: Document, new: Document) -> bool:
    is_same_but_for_date = (old.text, old.title, old.url) == (new.text, new.title, new.url)
    return is_same_but_for_date and bool(old.path and new.date and old.text.strip())


def _has_outlets(old: StoredText, edits: Sequence[StoredText]) -> bool:
    """Whether each outlet that ran the old text has run one of its edits too."""
    later = [copy for edit in edits for copy in edit.copies]
    for copy in old.copies:
        if any(is_same_place(copy, each) and not each.url for each in later):
            continue
        if names_one_article(copy.url):
            if copy.url not in {each.url for each in later}:
                return False
        elif outlet_of(copy) not in (None, *map(outlet_of, later)):
            return False
    return True


def _recency(stored: StoredText) -> tuple[datetime, float, int, str]:
    """Orders versions by the dates that they state, then by when they were saved, then by length."""
    dates = [copy.date for copy in stored.copies if copy.date]
    for name, value in (pair for copy in stored.copies for pair in copy.metadata.items()):
        if any(part in name.lower() for part in _CHANGE_COLUMNS):
            with suppress(InputError):
                dates.append(parse_date(value))
    latest = max(map(in_utc, dates), default=datetime.min)
    return latest, stored.saved, len(stored.document.text), stored.document.digest
