"""Alembic runs this. `hanoi_judge.store.upgrade` hands over a connection that holds the lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
