"""Labelled text in JSON Lines, checked line by line."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from eventgraph.documents.json_records import json_rows
from eventgraph.documents.text import read_text
from eventgraph.errors import InputError
from eventgraph.graph.vocabulary import local_name
from eventgraph.training.corpora.examples import Span
from eventgraph.training.own.other_formats import in_our_shape

_FAULTS_SHOWN = 10
_MAX_NAME = 100
_KINDS = {str: "a string", list: "a list", dict: "an object", int: "a whole number"}


class LabelledEvent(NamedTuple):
    type: str
    trigger: Span  # in characters
    arguments: tuple[tuple[str, Span], ...]


@dataclass(frozen=True)
class Labelled:
    text: str
    events: tuple[LabelledEvent, ...]
    mentions: tuple[tuple[str, Span], ...] | None  # with their entity types, where the data has them


def read_labelled(path: Path) -> list[Labelled]:
    """Every record, or an error that names the faulty lines."""
    try:
        rows = list(json_rows(read_text(path).split("\n")))
    except InputError as error:
        raise InputError(f"Cannot read {str(path)!r}: {error}.") from error
    records, faults, spellings = [], [], dict[tuple[str, str], str]()
    for number, row in rows:
        try:
            if isinstance(row, str):
                raise InputError(row)
            records.append(_RecordReader(in_our_shape(row), spellings).read())
        except InputError as error:
            faults.append(f"{path}:{number}: {error}")
    if faults:
        more = [f"and {len(faults) - _FAULTS_SHOWN} more"] * (len(faults) > _FAULTS_SHOWN)
        raise InputError(*faults[:_FAULTS_SHOWN], *more)
    if not any(record.events for record in records):
        raise InputError(f"{str(path)!r} has no labelled event.")
    return records


class _RecordReader:
    def __init__(self, record: Mapping[str, object], spellings: dict[tuple[str, str], str]) -> None:
        self._record, self._spellings = record, spellings
        self._text = _field(record, "text", str, "the record")

    def read(self) -> Labelled:
        listed = _field(self._record, "events", list, "the record")
        events = [self._event(event, f"event {number}") for number, event in enumerate(listed, 1)]
        mentions = None
        if self._record.get("mentions") is not None:
            given = enumerate(_field(self._record, "mentions", list, "the record"), 1)
            mentions = tuple(self._named_span(each, "type", f"mention {number}") for number, each in given)
        return Labelled(self._text, tuple(dict.fromkeys(events)), mentions)

    def _event(self, event: Any, where: str) -> LabelledEvent:
        name = self._name(event, "type", where)
        trigger = self._span(_field(event, "trigger", dict, where), f"the trigger of {where}")
        listed = [] if event.get("arguments") is None else _field(event, "arguments", list, where)
        arguments = (self._named_span(each, "role", f"argument {at} of {where}") for at, each in enumerate(listed, 1))
        return LabelledEvent(name, trigger, tuple(arguments))

    def _named_span(self, item: Any, key: str, where: str) -> tuple[str, Span]:
        return self._name(item, key, where), self._span(item, where)

    def _name(self, item: Any, key: str, where: str) -> str:
        name = " ".join(_field(item, key, str, where).split())
        if not (re.search(r"[^\W_]", name) and name.isprintable() and len(name) <= _MAX_NAME):
            raise InputError(f"the {key} of {where} must be a name of at most {_MAX_NAME} characters")
        first = self._spellings.setdefault((where.split()[0], local_name(name).lower()), name)
        if first != name:
            raise InputError(f"the {key} {name!r} of {where} is spelt {first!r} elsewhere")
        return name

    def _span(self, item: Any, where: str) -> Span:
        """Offsets, words or both. Words alone will do if the text has them once."""
        words = None if item.get("text") is None else _field(item, "text", str, where)
        if words and words.strip() and item.get("start") is None and item.get("end") is None:
            found = [match.span() for match in re.finditer(rf"(?<!\w){re.escape(words.strip())}(?!\w)", self._text)]
            if len(found) != 1:
                raise InputError(f"{where}, {words!r}, is {len(found)} times in the text; give its start and end")
            return found[0]
        start, end = _field(item, "start", int, where), _field(item, "end", int, where)
        if not 0 <= start < end <= len(self._text):
            raise InputError(f"{where} runs from {start} to {end}, and the text from 0 to {len(self._text)}")
        there = self._text[start:end]
        if words is not None and words != there:
            raise InputError(f"{where} is {words!r}, but the text has {there[:200]!r} from {start} to {end}")
        if not there.strip():
            raise InputError(f"{where} is only white space")
        return start + len(there) - len(there.lstrip()), end - len(there) + len(there.rstrip())


def _field[T](item: Any, key: str, kind: type[T], where: str) -> T:
    if not isinstance(item, dict):
        raise InputError(f"{where} is not a JSON object")
    if key not in item:
        raise InputError(f'{where} has no "{key}"')
    value = item[key]
    if type(value) is not kind:
        raise InputError(f'"{key}" of {where} is not {_KINDS[kind]}')
    return value
