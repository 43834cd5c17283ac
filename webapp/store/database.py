"""What the rest of Scarbook asks of a database, be it SQLite or PostgreSQL."""

import secrets
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from sqlalchemy import Connection, Engine, select, text

from webapp.store import models

if TYPE_CHECKING:
    from webapp.store.safekeeping import Safekeeping

# How long a request waits for a lock before it is told so.
PATIENCE_SECONDS = 3

# One statement, since processes that start together each run it. Both databases spell it alike.
_REMEMBER = text(
    "INSERT INTO secrets (name, value) VALUES (:name, :value) ON CONFLICT (name) DO UPDATE SET value = excluded.value"
)


class Database(ABC):
    """Opening one migrates it, or raises `Unusable`. After that, what goes wrong is `Unavailable`."""

    engine: Engine
    safekeeping: "Safekeeping | None" = None
    """Only SQLite has it. On PostgreSQL, backups are pg_dump's job."""

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """One consistent view."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[Connection]:
        """One transaction, which is on disk when the block ends. Call `lock_if_current` before changing a table."""

    def close(self) -> None:
        if self.safekeeping:
            self.safekeeping.finish()
        self.engine.dispose()

    def recall(self, name: str) -> str | None:
        with self.reading() as connection:
            return _recall(connection, name)

    def remember(self, name: str, value: str) -> None:
        with self.writing() as connection:
            connection.execute(_REMEMBER, {"name": name, "value": value})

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
        connection.execute(_REMEMBER, {"name": "secret_key", "value": secrets.token_urlsafe(32)})
