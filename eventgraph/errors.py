"""Errors whose message is meant for the user: it names the cause and, where it can, the cure."""


class EventGraphError(Exception):
    """The base of every error that eventgraph raises on purpose."""


class InputError(EventGraphError):
    """A path, file or record cannot be read."""


class ModelError(EventGraphError):
    """A model folder is missing or damaged."""


class QueryError(EventGraphError):
    """A query is malformed or not allowed."""


class SchemaError(EventGraphError):
    """An event type is not in the schema."""


class StoreError(EventGraphError):
    """A store cannot be opened, read or written."""
