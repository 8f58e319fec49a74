"""A user's corrections: names that are one entity, a name that is another in some documents, and wrong events."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from eventgraph.events import Entity, Event, Extraction, Span
from eventgraph.graph.vocabulary import document_iri, event_iri
from eventgraph.interpretation.entities.aliases import country_code


@dataclass(frozen=True)
class Rule:
    action: str  # merge, split or reject
    names: tuple[str, ...] = ()  # that are changed
    to: str = ""
    kind: str = ""  # of the entity that they become
    documents: tuple[str, ...] = ()  # IRIs, ids or URLs
    event: str = ""

    def __str__(self) -> str:
        """Return the rule as it is written in a file."""
        fields: dict[str, object] = {
            "merge": {"names": [self.to, *(name for name in self.names if name != self.to)], "kind": self.kind},
            "split": {"name": "".join(self.names), "as": self.to, "kind": self.kind, "documents": self.documents},
            "reject": {"event": self.event},
        }[self.action]  # type: ignore[assignment]
        lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
        return f"[[{self.action}]]\n{''.join(lines)}"


class Corrections:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self._rejected = {rule.event for rule in rules if rule.action == "reject"}
        self._merges = {name: rule for rule in rules if rule.action == "merge" for name in rule.names}
        self._splits = {(each, name): rule for rule in rules for each in rule.documents for name in rule.names}

    def to_json(self) -> str:
        return json.dumps(list(map(asdict, self.rules)))

    @classmethod
    def from_json(cls, text: str) -> Corrections:
        rules = (Rule(**fields) for fields in json.loads(text))
        return cls([replace(rule, names=tuple(rule.names), documents=tuple(rule.documents)) for rule in rules])

    def applied(self, extraction: Extraction) -> Extraction:
        if not self.rules:
            return extraction
        document = extraction.document
        iri = str(document_iri(document.key))

        def corrected(entity: Entity) -> Entity:
            names = (entity.name, *entity.aliases[:1])  # its own, and its fullest in this document
            splits = (
                self._splits.get((mark or "", name)) for mark in (iri, document.id, document.url) for name in names
            )
            rule = next(filter(None, (*splits, *map(self._merges.get, names))), None)
            if rule is None:
                return entity
            code = country_code(Entity(rule.to, rule.kind))
            aliases = tuple(name for name in dict.fromkeys((entity.name, *entity.aliases)) if name != rule.to)
            return Entity(rule.to, rule.kind, code, aliases, is_confirmed=True)

        def is_kept(trigger: Span) -> bool:
            return str(event_iri(iri, trigger, extraction.schema)) not in self._rejected

        def corrected_event(event: Event) -> Event:
            arguments = (
                replace(each, entities=tuple(dict.fromkeys(map(corrected, each.entities)))) for each in event.arguments
            )
            source = event.reported_by
            source = source if source and is_kept(source.trigger) else None
            return replace(event, arguments=tuple(arguments), reported_by=source)

        kept = (event for event in extraction.events if is_kept(event.trigger))
        return replace(extraction, events=tuple(map(corrected_event, kept)))
