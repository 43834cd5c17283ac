"""What every request shares: the games, the database, and those who are listening for changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import Connection

from webapp.engine.book import Rulebook
from webapp.play.hub import Hub, Notice
from webapp.play.relay import Relay
from webapp.store import tables
from webapp.store.database import Database
from webapp.store.errors import Unusable
from webapp.store.sqlite import SQLite
from webapp.store.tables import Stored


@dataclass(frozen=True)
class Host:
    book: Rulebook
    database: Database
    hub: Hub = field(default_factory=Hub)
    relay: Relay | None = None

    @contextmanager
    def changing(self, new_session: bool = False) -> Iterator[tuple[Connection, list[Notice]]]:
        """A transaction, and a list for its notices. They go out once it is saved, and not otherwise."""
        if self.database.safekeeping:
            self.database.safekeeping.before_play(new_session)
        notices: list[Notice] = []
        with self.database.writing() as connection:
            yield connection, notices
            if self.relay:
                self.relay.send(connection, notices)
        for notice in notices:
            self.hub.announce(notice)

    @contextmanager
    def changing_table(self, table_id: str) -> Iterator[tuple[Connection, Stored, list[Notice]]]:
        """The same, with the table loaded and locked. It is read first, so that a large one keeps nobody waiting."""
        with self.database.reading() as connection:
            stored = tables.load(connection, self.book, table_id)
        with self.changing() as (connection, notices):
            is_current = tables.lock_if_current(connection, stored)
            yield connection, stored if is_current else tables.load(connection, self.book, table_id), notices

    def connected(self, connection: Connection, table_id: str) -> set[str]:
        """The ids of the seats that have a screen open, on any process."""
        elsewhere = self.relay.connected_elsewhere(connection, table_id) if self.relay else ()
        return self.hub.connected(table_id).union(elsewhere)

    @property
    def may_miss_notices(self) -> bool:
        return bool(self.relay and not self.relay.is_listening)

    def close(self) -> None:
        if self.relay:
            self.relay.stop()
        self.database.close()


def open_host(book: Rulebook, data: Path, database_url: str | None = None) -> Host:
    if database_url is None:
        return Host(book, SQLite(data))
    try:
        from webapp.store.postgres import Postgres
    except ImportError:
        raise Unusable("PostgreSQL needs psycopg: install Scarbook with its `postgres` extra.") from None
    database, hub = Postgres(database_url), Hub()
    relay = Relay(database, hub)
    relay.start()
    return Host(book, database, hub, relay)
