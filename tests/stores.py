"""New stores of either kind, for tests that must hold on both."""

import shutil
from itertools import count
from pathlib import Path
from uuid import uuid4

from sqlalchemy import NullPool, create_engine, make_url


def sql(location, statement):
    """Run behind the store's back, and return any rows."""
    url = (
        str(location).replace("postgresql:", "postgresql+psycopg:")
        if "://" in str(location)
        else f"sqlite:///{location}"
    )
    with create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as connection:
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def contents(location):
    """Equal only while nothing has been written."""
    if "://" not in str(location):
        return Path(location).read_bytes()
    tables = sql(location, "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1")
    return {name: sorted(map(str, sql(location, f"SELECT xmin::text, * FROM {name}"))) for (name,) in tables}


class SqliteStores:
    def __init__(self, folder):
        self._paths = (str(folder / f"{number}.db") for number in count())

    def new(self, copy_of=None):
        return next(self._paths) if copy_of is None else shutil.copy(copy_of, next(self._paths))

    def drop_all(self):
        """pytest clears its own folders."""


class PostgresStores:
    def __init__(self, server):
        self._server, self._names = server, []

    def new(self, copy_of=None):
        self._names.append(f"eventgraph_test_{uuid4().hex}")
        template = "template0" if copy_of is None else make_url(copy_of).database
        users = f"pg_stat_activity WHERE datname = '{template}' AND usename = user"
        sql(self._server, f"SELECT pg_terminate_backend(pid, 5000) FROM {users}")  # a template can have none
        sql(self._server, f"CREATE DATABASE {self._names[-1]} TEMPLATE {template} ENCODING 'UTF8'")
        return make_url(self._server).set(database=self._names[-1]).render_as_string(hide_password=False)

    def drop_all(self):
        for name in self._names:
            sql(self._server, f"DROP DATABASE {name} WITH (FORCE)")
