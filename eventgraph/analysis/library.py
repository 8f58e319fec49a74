"""The named queries in queries/."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from pathlib import Path

from eventgraph.resources import QUERIES


@cache
def named_queries() -> dict[str, Path]:
    return {path.stem: path for path in sorted(QUERIES.glob("*.rq"))}


def query_text(name: str) -> str:
    return named_queries()[name].read_text(encoding="utf-8")


def comment_lines(name: str) -> list[str]:
    """What its file opens with."""
    return [line[1:].strip() for line in takewhile(lambda line: line.startswith("#"), query_text(name).splitlines())]


def descriptions() -> Iterator[str]:
    width = max(map(len, named_queries()))
    for name in named_queries():
        yield from (f"{'' if number else name:{width}}  {line}" for number, line in enumerate(comment_lines(name)))
