"""What the rest of Scarbook asks of a database, be it SQLite or PostgreSQL."""

import secrets
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager

from sqlalchemy import Connection, Engine, delete, insert, select

from webapp.store import models

# How long a request waits for a lock before it is told so.
PATIENCE_SECONDS = 3


class Database(ABC):
    """Opening one migrates it, or raises `Unusable`. After that, what goes wrong is `Unavailable`."""

    engine: Engine

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """One consistent view."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[Connection]:
        """One transaction, which is on disk when the block ends. Load a table with `lock=True` to change it."""

    @abstractmethod
    def before_play(self) -> None:
        """Called ahead of every change to a table."""

    def close(self) -> None:
        self.engine.dispose()

    def recall(self, name: str) -> str | None:
        with self.reading() as connection:
            return _recall(connection, name)

    def remember(self, name: str, value: str) -> None:
        with self.writing() as connection:
            connection.execute(delete(models.secrets).filter_by(name=name))
            connection.execute(insert(models.secrets).values(name=name, value=value))

    def secret_key(self) -> str:
        key = self.recall("secret_key")
        assert key, "made with the tables"
        return key


def _recall(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(models.secrets.c.value).filter_by(name=name))
    return value


def make_secret_key(connection: Connection) -> None:
    """Made once, and kept with the data, where every process finds the same one."""
    if _recall(connection, "secret_key") is None:
        connection.execute(insert(models.secrets).values(name="secret_key", value=secrets.token_urlsafe(32)))
