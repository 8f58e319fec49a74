"""Named values that apply to the whole store, such as the user's corrections."""

from sqlalchemy import Connection, delete, insert, select

from eventgraph.store.tables import settings


def setting(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(settings.c.value).filter_by(name=name))
    return value


def put_setting(connection: Connection, name: str, value: str | None) -> None:
    """Store a setting or, with None, delete it."""
    connection.execute(delete(settings).filter_by(name=name))
    if value is not None:
        connection.execute(insert(settings), {"name": name, "value": value})
