"""Files that 0.1.0 stored, read by today's readers: the text or date may be better now, and the IRI must stay."""

import html
import re
from collections.abc import Container, Sequence
from dataclasses import replace

from rdflib import Literal

from eventgraph.documents.copies import file_name, has_given_id, has_row_id, merged_copies
from eventgraph.documents.document import Document
from eventgraph.documents.edits import is_another_reading, is_edit, keeps_wording, names_one_article
from eventgraph.graph.vocabulary import EG, document_key
from eventgraph.store.quads import SqlStore
from eventgraph.store.texts import StoredText, TextStore

_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def legacy_reading(texts: TextStore, found: Sequence[Document], in_this_run: Container[str]) -> StoredText | None:
    """What 0.1.0 made of the same article in a file of the same name, unless the run has found that very text too."""
    for copy in (each for each in found if each.path):
        for stored in texts.legacy_texts_like(copy):
            is_open = stored.replaced_by is None and stored.document.digest not in in_this_run
            if is_open and any(_is_same_article(old, copy) for old in stored.copies):
                return stored
    return None


def take_its_key(texts: TextStore, old: StoredText, found: Sequence[Document]) -> StoredText:
    """Store the new reading under the old one's key. The old one stays as an earlier version, under the spare key."""
    new = found[0]
    files = {file_name(copy) for copy in found}
    elsewhere = [replace(copy, text=new.text, date=new.date) for copy in old.copies if file_name(copy) not in files]
    stored = StoredText(merged_copies(elsewhere, found), old.saved).under_key(old.key)
    texts.put(stored)
    texts.put(replace(old, replaced_by=old.key, is_misread=True, is_legacy=False).under_key(new.digest))
    return stored


def key_for(store: SqlStore, document: Document) -> str:
    """Return a new text's key: its digest, unless a better reading has swapped keys with it."""
    for iri in store.dataset().subjects(EG.digest, Literal(document.digest)):  # in an imported export
        if (key := document_key(str(iri))) and store.has_graph(iri):
            return key
    holder = TextStore(store.connection).get(document.digest)
    return holder.document.digest if holder else document.digest


def _is_same_article(old: Document, new: Document) -> bool:
    if file_name(old) != file_name(new) or (old.url and new.url and old.url != new.url):
        return False
    if has_given_id(old) and has_given_id(new) and old.id != new.id:
        return False
    if old.text == new.text or is_edit(old, new) or _is_same_page(old, new):
        return True
    if not old.text.strip():
        return (old.path, old.id) == (new.path, new.id) and old.title == new.title
    words = html.unescape(_TAG.sub(" ", old.text))  # 0.1.0 left a record's HTML in its text
    was_whole_file = old.id == file_name(old)
    if was_whole_file and new.id != old.id:  # an export of several articles, which was taken for one
        return keeps_wording(new.text, words) or is_another_reading(words, new.text)
    if has_row_id(old) and old.date and new.date and old.date.date() != new.date.date():
        return False  # that row of another day's export
    return is_another_reading(words, new.text)


def _is_same_page(old: Document, new: Document) -> bool:
    """0.1.0 took the wrong part of some pages. A stub at the same address has another title, or far less text."""
    days = {each.date.date() for each in (old, new) if each.date}
    has_same_details = names_one_article(old.url) and old.title and (old.url, old.title) == (new.url, new.title)
    return bool(has_same_details) and len(days) <= 1 and 2 * len(new.text) > len(old.text)
