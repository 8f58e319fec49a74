"""Alembic's entry point. `eventgraph.store.database` hands over a connection that is inside a transaction."""

from alembic import context

from eventgraph.store.tables import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
