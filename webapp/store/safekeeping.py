"""The copies that a running server takes without being asked, while play goes on."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from webapp import pace
from webapp.store import backups, sqlite_file
from webapp.store.errors import StorageError

PAUSE_SECONDS = 600
"""After a failure, and between two sessions' copies."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Kept:
    """`folder` and `failure` name the server's paths, so they are for its owner."""

    folder: Path
    latest: datetime | None
    failure: str


class Safekeeping:
    def __init__(self, data: Path, connect: Callable[[], sqlite3.Connection]) -> None:
        self._data, self._connect = data, connect
        self._deciding = threading.Lock()
        self._copier: threading.Thread | None = None
        self._days_copied = {each.date() for each in backups.times(data, backups.DAILY)}
        self._owes_session = False
        self._retry_after = self._session_after = 0.0
        self._failure = ""

    def _due(self) -> str | None:
        now = time.monotonic()
        if now < self._retry_after or (self._copier and self._copier.is_alive()):
            return None
        if date.today() not in self._days_copied:
            return backups.DAILY
        return backups.SESSION if self._owes_session and now >= self._session_after else None

    def before_play(self, new_session: bool) -> None:
        """Only takes hold of the database as it is now. A copy that must wait is begun by a later change."""
        with self._deciding:
            self._owes_session |= new_session
            if not (why := self._due()):
                return
            try:
                view = sqlite_file.hold(self._connect())
            except sqlite3.Error as error:
                self._failed(why, error)
                return
            owed, self._owes_session = self._owes_session, False
            self._copier = threading.Thread(target=self._copy, args=(pace.current.get(), view, why, owed))
            self._copier.start()

    def _copy(self, server: pace.Pace, view: sqlite3.Connection, why: str, for_session: bool) -> None:
        today = date.today()
        try:
            with closing(view):
                server.in_thread(lambda: backups.automatic(self._data, why, view))
        except (StorageError, OSError) as error:
            self._owes_session |= for_session
            self._failed(why, error)
            return
        self._failure = ""
        if why == backups.DAILY:
            self._days_copied.add(today)
        if for_session:
            self._session_after = time.monotonic() + PAUSE_SECONDS

    def _failed(self, why: str, error: Exception) -> None:
        self._failure, self._retry_after = str(error), time.monotonic() + PAUSE_SECONDS
        whose = "Today's" if why == backups.DAILY else "The new session's"
        logger.warning("%s backup failed, and will be tried again. %s", whose, error)

    def kept(self) -> Kept:
        latest = max(backups.times(self._data), default=None)
        return Kept(backups.folder_in(self._data).absolute(), latest, self._failure)

    def finish(self) -> None:
        """Waits for a copy that is under way."""
        if self._copier:
            self._copier.join()
