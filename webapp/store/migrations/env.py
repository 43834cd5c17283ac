"""Alembic's way in. `schema.migrate` hands over a connection that is already in a transaction."""

from alembic import context

from webapp.store.models import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
context.run_migrations()
