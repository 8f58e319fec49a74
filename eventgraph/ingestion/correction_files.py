"""The rules in a TOML file of corrections."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from eventgraph.documents.text import read_text
from eventgraph.errors import InputError, did_you_mean
from eventgraph.graph.vocabulary import ENTITY_CLASSES
from eventgraph.interpretation.corrections import Rule

_KEYS: dict[str, dict[str, type]] = {
    "merge": {"names": list},
    "split": {"name": str, "as": str, "documents": list},
    "reject": {"event": str},
}
_EVENT = re.compile(r"urn:eventgraph:document:\w+#event-([a-z0-9-]+\.)?\d{1,12}-\d{1,12}")


def read_rules(path: Path, kind_of: Callable[[str], str | None]) -> list[Rule]:
    """`kind_of` gives the kind that a name has in the store, for a rule that states none."""
    try:
        return parse_rules(read_text(path), kind_of)
    except InputError as error:
        raise InputError(f"Cannot read the corrections in {str(path)!r}: {str(error).rstrip('.')}.") from error


def parse_rules(text: str, kind_of: Callable[[str], str | None]) -> list[Rule]:
    try:
        rules = list(dict.fromkeys(_rules(tomllib.loads(text), kind_of)))
    except RecursionError as error:
        raise InputError("it is nested too deeply") from error
    except ValueError as error:  # bad TOML, or a number of thousands of digits
        raise InputError(str(error)) from error
    if name := name_changed_twice(rules):
        raise InputError(f"two rules change the name {name!r}; make them one")
    return rules


def name_changed_twice(rules: Iterable[Rule]) -> str | None:
    uses = Counter((name, each) for rule in rules for name in rule.names for each in rule.documents or [""])
    return next((name for (name, _), count in uses.items() if count > 1), None)


def _rules(file: dict[str, Any], kind_of: Callable[[str], str | None]) -> Iterator[Rule]:
    for action, entries in file.items():
        if action not in _KEYS:
            raise InputError(f"a rule starts with [[merge]], [[split]] or [[reject]], not {action!r}")
        for number, entry in enumerate(entries if isinstance(entries, list) else [entries], 1):
            try:
                yield _rule(action, _checked(action, entry), kind_of)
            except InputError as error:
                raise InputError(f"[[{action}]] number {number} {error}") from error


def _checked(action: str, entry: Any) -> dict[str, Any]:
    wanted = _KEYS[action]
    if not isinstance(entry, dict):
        raise InputError("must be a table")
    for key in sorted(entry.keys() - wanted.keys() - {"kind"}):
        raise InputError(f"has the unknown key {key!r}. {did_you_mean(key, wanted)}".strip())
    values = {
        key: [str(each).strip() for each in v] if isinstance(v, list) else str(v).strip() for key, v in entry.items()
    }
    for key, shape in wanted.items():
        if not values.get(key) or not isinstance(values[key], shape) or not all(values[key]):
            raise InputError(f"needs {key} = " + ('["...", "..."]' if shape is list else '"..."'))
    return values


def _rule(action: str, entry: dict[str, Any], kind_of: Callable[[str], str | None]) -> Rule:
    if action == "reject":
        if not _EVENT.fullmatch(event := entry["event"].strip("<>")):
            raise InputError("needs an event's IRI, such as urn:eventgraph:document:1f...#event-7-13")
        return Rule(action, event=event)
    names = tuple(dict.fromkeys(entry["names"] if action == "merge" else [entry["name"]]))
    kind = str(entry.get("kind") or next(filter(None, map(kind_of, names)), "")).lower().replace("isation", "ization")
    if kind not in ENTITY_CLASSES:
        cause = f"has the kind {kind!r}" if kind else "names nothing in the store, so it needs a kind"
        raise InputError(f"{cause}; the kinds are {', '.join(ENTITY_CLASSES)}")
    documents = tuple(each.strip("<>") for each in entry.get("documents", ()))
    return Rule(action, names, entry.get("as", names[0]), kind, documents)
