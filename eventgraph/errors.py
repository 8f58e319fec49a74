"""Errors whose message is meant for the user: it names the cause and, where it can, the cure."""

from collections.abc import Iterable
from difflib import get_close_matches


class EventGraphError(Exception):
    """The base of every error that eventgraph raises on purpose. Each argument is one fault."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


class InputError(EventGraphError):
    """A path, file or record cannot be read."""


class ModelError(EventGraphError):
    """A model folder is missing or damaged."""


class QueryError(EventGraphError):
    """A query is malformed or not allowed."""


class TimeLimitError(QueryError):
    """A query was stopped at its time limit."""


class SizeLimitError(QueryError):
    """A request or its answer is larger than a stated limit."""


class NotFoundError(QueryError):
    """The store has no such document, event or entity."""


class SchemaError(EventGraphError):
    """A type or role is not in the schema."""


class StoreError(EventGraphError):
    """A store cannot be opened, read or written."""


class ExportError(EventGraphError):
    """An export cannot be written."""


def did_you_mean(mistyped: str, known: Iterable[str], prefix: str = "") -> str:
    """A question that offers the nearest of the known names, or nothing if none is near."""
    by_spelling = {name.lower(): name for name in known}
    nearest = [prefix + by_spelling[match] for match in get_close_matches(mistyped.lower(), by_spelling)]
    return f"Did you mean {' or '.join(nearest)}?" if nearest else ""
