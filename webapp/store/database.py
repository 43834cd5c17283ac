"""Connections, transactions and migrations."""

import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Connection, create_engine, event, insert, select

from webapp.store import models

FILE_NAME = "scarbook.sqlite3"


def _prepare(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own transactions begin too late to stop two writers losing an update.
    connection.isolation_level = None
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


class Database:
    def __init__(self, folder: Path) -> None:
        self.engine = create_engine(URL.create("sqlite", database=str(folder / FILE_NAME)))
        event.listen(self.engine, "connect", _prepare)
        # Under gevent a wait inside SQLite stops the whole process, so writers queue here instead.
        self._writer = threading.Lock()
        self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view."""
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends."""
        with self._writer, self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "webapp.store:migrations")
        with self.writing() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")

    def secret_key(self) -> str:
        """Made once, and kept with the data."""
        with self.writing() as connection:
            key = connection.scalar(select(models.secrets.c.value).filter_by(name="secret_key"))
            if key is None:
                key = secrets.token_urlsafe(32)
                connection.execute(insert(models.secrets).values(name="secret_key", value=key))
            return str(key)
