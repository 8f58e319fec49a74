"""The corrections that a store keeps, and what they mean for an article that has been edited since."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from eventgraph.documents.alignment import moved_span
from eventgraph.documents.document import Document
from eventgraph.graph.vocabulary import document_iri, document_key
from eventgraph.interpretation.corrections import Corrections, Rule
from eventgraph.store.quads import SqlStore
from eventgraph.store.settings import put_setting, setting
from eventgraph.store.texts import StoredText, TextStore

_RULES = "corrections"
# A text that took over an IRI of 0.1.0 has other offsets. These rejected events have the old ones.
_LEGACY_EVENTS = "events rejected in a legacy text"


class StoredCorrections:
    def __init__(self, store: SqlStore) -> None:
        self._connection, self._texts = store.connection, TextStore(store.connection)
        self.rules = Corrections.from_json(setting(store.connection, _RULES) or "[]").rules
        self._legacy_events = set(json.loads(setting(store.connection, _LEGACY_EVENTS) or "[]"))

    def save(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        put_setting(self._connection, _RULES, Corrections(rules).to_json())

    def note_legacy_text(self, key: str) -> None:
        """Call this when a new reading takes over the key."""
        if events := {rule.event for rule in self.rules if _rejected_in(rule) == key}:
            self._legacy_events |= events
            put_setting(self._connection, _LEGACY_EVENTS, json.dumps(sorted(self._legacy_events)))

    def of_text(self, stored: StoredText) -> Corrections:
        """The rules to apply to one text."""
        return Corrections([*self.aimed_at(stored), *(rule for rule in self.rules if rule.action == "merge")])

    def aimed_at(self, stored: StoredText) -> list[Rule]:
        """The splits and rejections that name any copy or version of a text, rewritten to name the text itself."""
        if not self.rules:
            return []
        versions = [stored, *self._texts.earlier_versions(stored.key)]
        copies = [copy for version in versions for copy in version.copies]
        names = {name for copy in copies for name in (str(document_iri(copy.key)), copy.id, copy.url)}
        iri = str(document_iri(stored.key))
        splits = [replace(rule, documents=(iri,)) for rule in self.rules if not names.isdisjoint(rule.documents)]
        return [*splits, *self._rejections(stored.document, [version.document for version in versions])]

    def for_export(self) -> list[Rule]:
        """The rules, each also as it applies to today's text, since an export has no earlier versions."""
        rules: list[Rule] = []
        for rule in self.rules:
            if rule.action == "reject":
                rules += [rule] if rule.event not in self._legacy_events else []
                latest = self._texts.latest_version(_rejected_in(rule) or "")
                rules += [each for each in self.aimed_at(latest) if each.action == "reject"] if latest else []
            else:
                later = (iri for name in rule.documents for iri in self._later_iris(name))
                rules.append(replace(rule, documents=tuple(dict.fromkeys((*rule.documents, *later)))))
        return list(dict.fromkeys(rules))

    def _later_iris(self, name: str) -> Iterator[str]:
        for key in sorted(self._texts.keys_named(name) | {document_key(name) or ""}):
            latest = self._texts.latest_version(key)
            if latest and latest.key != key:
                yield str(document_iri(latest.key))

    def _rejections(self, latest: Document, versions: list[Document]) -> Iterator[Rule]:
        by_key, by_digest = {each.key: each for each in versions}, {each.digest: each for each in versions}
        for rule in self.rules:
            meant = (by_digest if rule.event in self._legacy_events else by_key).get(_rejected_in(rule) or "")
            if meant is None:
                continue
            schema, dot, offsets = rule.event.partition("#event-")[2].rpartition(".")
            start, end = map(int, offsets.split("-"))
            if span := moved_span(meant.text, latest.text, start, end):
                yield replace(rule, event=f"{document_iri(latest.key)}#event-{schema}{dot}{span[0]}-{span[1]}")


def _rejected_in(rule: Rule) -> str | None:
    return document_key(rule.event.partition("#")[0])
