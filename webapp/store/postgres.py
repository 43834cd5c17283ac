"""PostgreSQL, which several servers can share. Importing this needs the `postgres` extra."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from alembic.runtime.migration import MigrationContext
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, func, make_url, select
from sqlalchemy.engine import ExceptionContext

from webapp.store import schema
from webapp.store.database import PATIENCE_SECONDS, Database
from webapp.store.errors import DiskFull, Locked, Unavailable, Unusable

_MIGRATION_LOCK = int.from_bytes(b"scarbook")
_LOST = "The connection to the database was lost. Try again in a moment."
_BUSY = "The database is too busy to answer, so nothing was changed. Try again in a moment."
_READ_ONLY = "The database is read-only just now, so nothing was changed. Try again in a moment."

# Each end gives up on the other within half a minute, where the defaults take hours. The URL can override ours.
_OUR_END = {
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "15000",
    "client_encoding": "utf8",
}
_THEIR_END = (
    f"SET lock_timeout = '{PATIENCE_SECONDS}s'; SET idle_in_transaction_session_timeout = '30s'; "
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
)


def _translate(context: ExceptionContext) -> Unavailable | None:
    error = context.original_exception
    if context.is_pre_ping or not isinstance(error, psycopg.Error):
        return None
    if isinstance(error, psycopg.errors.LockNotAvailable | psycopg.errors.DeadlockDetected):
        return Locked()
    if isinstance(error, psycopg.errors.DiskFull):
        return DiskFull()
    if isinstance(error, psycopg.errors.ReadOnlySqlTransaction):
        return Unavailable(_READ_ONLY)
    return Unavailable(_LOST) if context.is_disconnect or isinstance(error, psycopg.OperationalError) else None


def _prepare(connection: psycopg.Connection[Any], _record: object) -> None:
    connection.execute(_THEIR_END)
    connection.commit()


def _parse(given: str) -> URL:
    try:
        url = make_url(given)
    except (exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise Unusable("The database should be a URL such as postgresql://user:password@host/name.")
    return url.set(drivername="postgresql+psycopg", query=_OUR_END | dict(url.query))


class Postgres(Database):
    def __init__(self, url: str) -> None:
        self.engine = create_engine(
            _parse(url),
            isolation_level="READ COMMITTED",  # A writer that has waited for a table's lock must see it afresh.
            pool_size=10,
            max_overflow=0,
            pool_timeout=2 * PATIENCE_SECONDS,
            pool_pre_ping=True,
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", _prepare)
        name = f"PostgreSQL database “{self.engine.url.database or ''}”"
        try:
            self._open(f"The {name}")
        except exc.DBAPIError as error:
            raise Unusable(f"Cannot open the {name}: {str(error.orig).strip().splitlines()[0]}") from None
        event.listen(self.engine, "handle_error", _translate, retval=True)
        self._snapshots = self.engine.execution_options(isolation_level="REPEATABLE READ")

    def _open(self, name: str) -> None:
        with self.writing() as connection:
            # Servers that start together take turns, for as long as a migration takes.
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            if not schema.is_current(MigrationContext.configure(connection).get_current_revision(), name):
                schema.migrate(connection)

    def _connect(self, engine: Engine) -> Connection:
        try:
            return engine.connect()
        except exc.TimeoutError:
            raise Unavailable(_BUSY) from None

    def reading(self) -> Connection:
        return self._connect(self._snapshots)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._connect(self.engine) as connection, connection.begin():
            yield connection

    @contextmanager
    def listening(self, channel: str, name: str) -> Iterator[Callable[[], Iterator[str]]]:
        """Listens on a connection of its own, which goes by `name`. Each call gives what comes in the next second."""
        _, settings = self.engine.dialect.create_connect_args(self.engine.url)
        named: dict[str, Any] = {**settings, "application_name": name}
        try:
            with psycopg.connect(**named, autocommit=True) as connection:
                connection.execute(f"{_THEIR_END}; LISTEN {channel}")
                yield lambda: (notification.payload for notification in connection.notifies(timeout=1))
        except psycopg.Error as error:
            raise Unavailable(_LOST) from error
