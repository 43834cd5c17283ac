"""SQLite: one file in the data folder, for one server."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, QueuePool, create_engine, event
from sqlalchemy.engine import ExceptionContext

from webapp import pace
from webapp.store import backups, schema, sqlite_file
from webapp.store.database import PATIENCE_SECONDS, Database
from webapp.store.errors import DiskFull, Locked, Unavailable, Unusable
from webapp.store.safekeeping import Safekeeping

_RETRY_SECONDS = 0.02
_STEPS_BETWEEN_STOPS = 1000
_DAMAGED = "The database is damaged. Whoever runs Scarbook can bring back a copy with `scarbook restore`."
_GONE = "The database file is missing or read-only, so nothing was changed. Check the server's data folder."


def _in_our_words(error: BaseException) -> Unavailable | None:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED | sqlite3.SQLITE_PROTOCOL:
            return Locked()
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            return DiskFull()
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return Unavailable(_GONE)
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return Unavailable(_DAMAGED)
    return None


def _translate(context: ExceptionContext) -> Unavailable | None:
    return _in_our_words(context.original_exception)


def _begin(connection: Connection, statement: str) -> None:
    # Straight to the driver: every request does this, and through SQLAlchemy it costs as much as a query.
    try:
        cast(sqlite3.Connection, connection.connection.dbapi_connection).execute(statement)
    except sqlite3.Error as error:
        raise _in_our_words(error) or error from None


class SQLite(Database):
    def __init__(self, folder: Path) -> None:
        self._folder, self._path = folder, (folder / sqlite_file.FILE_NAME).resolve()
        self._writer = threading.Lock()
        self.engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1, hide_parameters=True
        )
        event.listen(self.engine, "handle_error", _translate, retval=True)
        self._open()
        self.safekeeping = Safekeeping(folder, self._connect)

    def _open(self) -> None:
        sqlite_file.prepare_folder(self._folder)
        version = sqlite_file.version_of(self._path)
        if version is None:
            self._path.touch(mode=0o600)
        if not os.access(self._path, os.W_OK):
            raise Unusable(f"Cannot write to {self._path}: it is read-only for this user.")
        if schema.is_current(version, str(self._path)):
            return
        if version is not None:
            backups.before_upgrade(self._folder)
        with self.writing() as connection:
            schema.migrate(connection)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            sqlite_file.uri(self._path, "rw"),  # Never an empty new file in place of one that has gone.
            uri=True,
            timeout=0,  # Under gevent a wait inside SQLite stops the whole process.
            isolation_level=None,  # The driver's own transactions begin too late to stop a lost update.
            check_same_thread=False,
        )
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")
        # Only Python can be interrupted, so a long query stops in some now and then.
        connection.set_progress_handler(lambda: None, _STEPS_BETWEEN_STOPS)
        return connection

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            _begin(connection, "BEGIN")
            yield connection

    def _with_write_lock(self, deadline: float) -> Connection:
        """Only another program can be holding it, as ours queue in `writing`."""
        while True:
            connection = None
            try:
                connection = self.engine.connect()
                _begin(connection, "BEGIN IMMEDIATE")
                return connection
            except BaseException as error:
                if connection:
                    connection.close()
                if not isinstance(error, Locked) or time.monotonic() > deadline:
                    raise
            time.sleep(_RETRY_SECONDS)

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        # SQLite would go on writing to a file that has been deleted, and say that all was well.
        if not self._path.exists():
            raise Unavailable(_GONE)
        if not self._writer.acquire(timeout=PATIENCE_SECONDS):
            raise Locked
        try:
            with (
                pace.current.get().holding_up_others(),
                self._with_write_lock(deadline) as connection,
                connection.begin(),
            ):
                yield connection
        finally:
            self._writer.release()
