"""JSON with one article an object: a list of them, an API's answer, a data frame, or any of these a line."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from eventgraph.documents.columns import Options, fields_of
from eventgraph.documents.document import Item
from eventgraph.documents.records import Row, documents_of, flattened
from eventgraph.documents.sources import Source
from eventgraph.documents.text import text_lines
from eventgraph.errors import InputError

_OPENS_A_WHOLE_FILE = re.compile(r"\{$|\[\s*(\{|\]?$)")
_NOT_SPACE = re.compile(r"\S")
_SHORT_LINE = 100_000
_DEPTH = 3  # as in {"response": {"docs": [...]}}
# Where APIs list what they found. Beside such a list, a key named "text" is the query or a remark.
_RESULTS = ("articles", "results", "docs", "documents", "items", "entries", "hits", "stories", "news", "posts", "data")


def read_json(source: Source, options: Options) -> Iterator[Item]:
    def lines() -> Iterator[Row]:
        with source.open() as stream:
            for number, row in json_rows(_checked(line, source) for line in text_lines(stream)):
                records = [row] if isinstance(row, str) else _records(row, options)
                if len(records) == 1:
                    yield number, row if isinstance(row, str) else _object(records[0])
                else:
                    yield from ((f"{number}.{at}", _object(each)) for at, each in enumerate(records, 1))

    if _is_in_lines(source):
        return documents_of(lines, source, options)
    found = [record for value in _values(source) for record in _records(value, options)]
    return documents_of(lambda: enumerate(map(_object, found), 1), source, options)


def json_rows(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield number, _object(json.loads(line, strict=False))
            except (ValueError, RecursionError) as error:
                yield number, _invalid(error, line)


def _is_in_lines(source: Source) -> bool:
    """People give either kind either extension, so the first lines decide."""
    with source.open() as stream:
        first = [line.strip() for line in islice(filter(str.strip, text_lines(stream)), 2)]
    if source.suffix in (".jsonl", ".ndjson"):
        return not (first and _OPENS_A_WHOLE_FILE.match(first[0]))
    return not first or (len(first) == 2 and not isinstance(next(json_rows(first))[1], str))


def _checked(text: str, source: Source) -> str:
    if len(text) > _SHORT_LINE:
        source.check_nodes(text.count("{") + text.count("["))
    return text


def _values(source: Source) -> Iterator[object]:
    """The file's one value, or several in a row, as jq and a loop over an API's pages write them."""
    text, at, count = _checked(source.whole_text(), source), 0, 0
    decoder = json.JSONDecoder(strict=False)
    while start := _NOT_SPACE.search(text, at):
        source.check_nodes(count := count + 1)
        try:
            value, at = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise InputError(_invalid(error, text[at:]) + f" at line {getattr(error, 'lineno', 1)}") from error
        yield value


def _records(value: object, options: Options) -> list[object]:
    """The articles in a value. If it has none, what should have been, so that a message can name their keys."""
    if isinstance(value, list):
        return [record for each in value for record in _articles(each, options, _DEPTH) or [each]]
    if articles := _articles(value, options, _DEPTH):
        return articles
    flat = flattened(value) if isinstance(value, dict) else {}
    lists = (each for name, each in flat.items() if name.split(".")[-1] in _RESULTS and isinstance(each, list))
    return next(lists, [value])


def _articles(value: object, options: Options, depth: int) -> list[object]:
    """The one article, or those in a data frame, in a list, under a key or by their ids."""
    if isinstance(value, list):
        return value if any(_is_article(each, options) for each in value) else []
    if not isinstance(value, dict):
        return []
    if rows := _data_frame_rows(value, options):
        return rows
    if _is_article(value, options):
        return _article_or_its_results(value, options, depth)
    if _has_paragraph_objects(value, options):
        name = fields_of(tuple(value), options)["text"][0]
        return [value | {name: [each["text"] for each in value[name] if isinstance(each.get("text"), str)]}]
    found = [_articles(inner, options, depth - 1) for inner in value.values()] if depth else []
    # Among articles by their ids, one that lacks its text is to be named, not passed over.
    keys = {key for inner in value.values() if _is_article(inner, options) for key in inner}
    return [
        record
        for inner, records in zip(value.values(), found, strict=False)
        for record in records or ([inner] if isinstance(inner, dict) and inner and inner.keys() <= keys else [])
    ]


def _article_or_its_results(value: dict[str, Any], options: Options, depth: int) -> list[object]:
    """An API's answer can have a key named "text", and an article can have comments under a key named "items"."""
    keys = [key for key in _RESULTS if key in value] if depth else []
    results = [record for key in keys for record in _articles(value[key], options, depth - 1)]
    fields = fields_of(tuple(value), options)
    if len(fields) < 2 or not any(value[name] for name in fields.get("text", ())):
        return results or [value]
    has_titles = any(isinstance(each, dict) and "title" in fields_of(tuple(each), options) for each in results)
    return [value, *results] if has_titles else [value]


def _data_frame_rows(value: dict[str, Any], options: Options) -> list[object]:
    """The rows of a table that pandas or R wrote by its columns, or as names and rows apart."""
    names, rows = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    if not all(isinstance(column, list | dict) for column in value.values()):
        return []
    fields = fields_of(tuple(value), options)
    if "text" not in fields:
        return []
    columns = {name: each if isinstance(each, dict) else dict(enumerate(each)) for name, each in value.items()}
    labels = columns[fields["text"][0]].keys()
    # One article can be a list of paragraphs beside a list of authors, but has no list of dates or titles.
    is_frame = len(fields) > 1 or all(isinstance(label, str) and label.isdigit() for label in labels)
    if not is_frame or any(column.keys() != labels for column in columns.values()):
        return []
    return [{name: column[label] for name, column in columns.items()} for label in labels]


def _is_article(value: object, options: Options) -> bool:
    if not isinstance(value, dict):
        return False
    flat = flattened(value)
    return any(_is_text(flat[name]) for name in fields_of(tuple(flat), options).get("text", ()))


def _has_paragraph_objects(value: dict[str, Any], options: Options) -> bool:
    """As in {"title": ..., "content": [{"type": "paragraph", "text": ...}]}."""
    fields = fields_of(tuple(value), options)
    parts = value[fields["text"][0]] if "text" in fields and len(fields) > 1 else None
    if not isinstance(parts, list) or not all(isinstance(part, dict) for part in parts):
        return False
    texts = [part for part in parts if "text" in part]
    return bool(texts) and all(fields_of(tuple(part), options).keys() <= {"text", "id"} for part in texts)


def _is_text(value: object) -> bool:
    return isinstance(value, str | None) or (isinstance(value, list) and all(isinstance(each, str) for each in value))


def _object(value: object) -> dict[str, object] | str:
    return value if isinstance(value, dict) else "not a JSON object"


def _invalid(error: Exception, text: str) -> str:
    if text.lstrip().startswith(("```", "//", "#")):
        return "not valid JSON (a comment, or Markdown's ``` fence)"
    return f"not valid JSON ({getattr(error, 'msg', 'too large or too deep')})"
