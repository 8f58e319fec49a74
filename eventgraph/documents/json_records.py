"""JSON with one article an object: a list of them, or one a line."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from eventgraph.documents.columns import Options, is_header
from eventgraph.documents.document import Document, Failure
from eventgraph.documents.records import Row, documents_of
from eventgraph.documents.sources import Source
from eventgraph.documents.text import text_lines
from eventgraph.errors import InputError

_OPENS_A_WHOLE_FILE = re.compile(r"\{$|\[\s*(\{|\]?$)")
_DEPTH = 3  # as in {"response": {"docs": [...]}}


def read_json(source: Source, options: Options) -> Iterator[Document | Failure]:
    """People give either kind either extension, so the first lines decide."""

    def lines() -> Iterator[Row]:
        with source.open() as stream:
            yield from json_rows(text_lines(stream))

    with source.open() as stream:
        first = [line.strip() for line in islice(filter(str.strip, text_lines(stream)), 2)]
    if source.suffix in (".jsonl", ".ndjson"):
        is_in_lines = not (first and _OPENS_A_WHOLE_FILE.match(first[0]))
    else:
        is_in_lines = not first or (len(first) == 2 and not isinstance(next(json_rows(first))[1], str))
    if is_in_lines:
        return documents_of(lines, source, options)
    try:
        whole = json.loads(source.whole_text(), strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(_invalid(error) + f" at line {getattr(error, 'lineno', 1)}") from error
    if (records := _records(whole, options, _DEPTH)) is None:
        raise InputError(options.no_text)
    return documents_of(lambda: ((at, _object(each)) for at, each in enumerate(records, 1)), source, options)


def json_rows(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield number, _object(json.loads(line, strict=False))
            except (ValueError, RecursionError) as error:
                yield number, _invalid(error)


def _records(value: object, options: Options, depth: int) -> list[object] | None:
    """The list itself, the one article, or the articles under a key or by their ids."""
    if not isinstance(value, dict):
        return (
            value
            if isinstance(value, list) and (depth == _DEPTH or any(_is_article(v, options) for v in value))
            else None
        )
    if _is_article(value, options):
        return [value]
    found = (_records(inner, options, depth - 1) for inner in value.values()) if depth else ()
    return [record for records in found for record in records or ()] or None


def _is_article(value: object, options: Options) -> bool:
    return isinstance(value, dict) and is_header((name for name, each in value.items() if _is_text(each)), options)


def _is_text(value: object) -> bool:
    return isinstance(value, str | None) or (isinstance(value, list) and all(isinstance(each, str) for each in value))


def _object(value: object) -> dict[str, object] | str:
    return value if isinstance(value, dict) else "not a JSON object"


def _invalid(error: Exception) -> str:
    return f"not valid JSON ({getattr(error, 'msg', 'too large or too deep')})"
