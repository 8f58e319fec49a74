"""SPARQL's regular expressions, on the `regex` package: unlike `re`, it can be stopped."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from eventgraph.errors import QueryError

if TYPE_CHECKING:
    import regex

_FLAGS = {"i": re.IGNORECASE, "s": re.DOTALL, "m": re.MULTILINE, "x": 0, "q": 0}
_TOKEN = re.compile(r"\\.|\[(?:\\.|[^\]])*\]|.", re.DOTALL)
_MAX_REPEATS = 100_000


@lru_cache(maxsize=256)
def compiled_regex(pattern: str, flags: str) -> regex.Pattern[str]:
    """A faulty one is an error, where the standard would quietly match nothing."""
    import regex  # slow to import, and most queries have none

    if unknown := set(flags) - _FLAGS.keys():
        raise QueryError(f"A regular expression has no flag {min(unknown)!r}; the flags are {', '.join(_FLAGS)}.")
    tokens = [regex.escape(pattern)] if "q" in flags else _TOKEN.findall(pattern)
    if "x" in flags:
        tokens = [token for token in tokens if not token.isspace()]
    if "m" not in flags:
        tokens = [r"\Z" if token == "$" else token for token in tokens]  # Python's `$` also matches before a last \n
    try:
        _refuse_if_huge("".join(tokens))
        return regex.compile("".join(tokens), sum(_FLAGS[flag] for flag in set(flags)))
    except (regex.error, re.error, RecursionError) as error:
        raise QueryError(f"{pattern[:100]!r} is not a valid regular expression: {error}.") from error


def _refuse_if_huge(pattern: str) -> None:
    """Compiling writes out each `{n}` in full, and cannot be stopped."""
    repeats = 1
    for is_of_group, count in re.findall(r"(\)?)\{([0-9]{1,20})", pattern):
        if repeats * int(count) > _MAX_REPEATS:
            raise re.error(f"it repeats more than {_MAX_REPEATS:,} times")
        repeats *= max(int(count), 1) if is_of_group else 1
