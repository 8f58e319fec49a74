"""From what a user gives as a store to the database that it names. It may hold a password, so is never repeated."""

import os
import re
from contextlib import suppress
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from eventgraph.errors import StoreError
from eventgraph.store.backends.base import Backend
from eventgraph.store.backends.sqlite import Sqlite

_MEANT_AS_AN_ADDRESS = re.compile(r"://|^postgres(ql)?[:+]|\w\w:[^\\].*@|\bpassword\s*=", re.IGNORECASE | re.DOTALL)


def backend_at(location: str, create: bool) -> Backend:
    if not _MEANT_AS_AN_ADDRESS.search(location) or os.path.exists(location):
        return Sqlite(Path(os.path.expanduser(location)), create)
    with suppress(ArgumentError, ValueError):
        url = make_url(location)
        if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
            return Sqlite(Path(url.database), create)
        if url.get_backend_name() in ("postgresql", "postgres"):
            if location.count("@") > 1:
                raise StoreError("The store's address has more than one @. In a name or password, write it as %40.")
            from eventgraph.store.backends.postgres import Postgres

            return Postgres(url)
    raise StoreError("A store is an SQLite file's path, or a URL such as postgresql://user:password@host:5432/news.")
