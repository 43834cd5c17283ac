"""On PostgreSQL: carrying notices, and who is connected, between the processes that share the database."""

import json
import logging
import secrets
import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from sqlalchemy import Connection, bindparam, func, select

from webapp.play.hub import Hub, Notice
from webapp.store import presence
from webapp.store.errors import Unavailable

if TYPE_CHECKING:
    from webapp.store.postgres import Postgres

CHANNEL = "scarbook"
_RETRY_SECONDS = 0.5
_SWEEP_SECONDS = 2
_GATHER_SECONDS = 0.1
_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("payload")))

logger = logging.getLogger(__name__)


class Relay:
    def __init__(self, database: "Postgres", hub: Hub) -> None:
        self._database, self._hub = database, hub
        self._name = f"scarbook {secrets.token_hex(8)}"
        self._listening, self._stopped = threading.Event(), threading.Event()

    def start(self) -> None:
        for work in (self._listen, self._share_presence):
            threading.Thread(target=self._keep_at, args=(work,), daemon=True).start()
        # Streams that opened before this would each begin with a gap.
        self._listening.wait(timeout=5)

    @property
    def is_listening(self) -> bool:
        return self._listening.is_set()

    def stop(self) -> None:
        self._stopped.set()

    def send(self, connection: Connection, notices: Iterable[Notice]) -> None:
        """Inside the change's own transaction, so the others hear of it if and only if it is saved."""
        for notice in notices:
            connection.execute(_NOTIFY, {"payload": json.dumps([self._name, *notice.bare])})

    def connected_elsewhere(self, connection: Connection, table_id: str) -> set[str]:
        return presence.elsewhere(connection, self._name, table_id)

    def _keep_at(self, work: Callable[[], None]) -> None:
        while not self._stopped.is_set():
            try:
                work()
                continue
            except Unavailable as error:
                if self._listening.is_set():
                    logger.warning("%s", error)
            except Exception:
                logger.exception("The link to the other processes failed, and starts again.")
            self._stopped.wait(_RETRY_SECONDS)

    def _listen(self) -> None:
        with self._database.listening(CHANNEL, self._name) as payloads:
            self._listening.set()
            self._hub.came_or_went.set()
            for table_id in {listener.seat.table_id for listener in self._hub.listeners()}:
                self._hub.announce(Notice(table_id, "gap"))
            try:
                while not self._stopped.is_set():
                    for sender, *notice in map(json.loads, payloads()):
                        if sender != self._name:
                            self._hub.announce(Notice(*notice))
            except Exception:
                logger.warning("Changes made through other processes are not arriving. Reconnecting.")
                raise
            finally:
                self._listening.clear()

    def _share_presence(self) -> None:
        """Apart from any request, so that opening or closing a stream never waits on a write."""
        self._hub.came_or_went.wait(_SWEEP_SECONDS)
        self._stopped.wait(_GATHER_SECONDS)
        self._hub.came_or_went.clear()
        if self._stopped.is_set() or not self._listening.is_set():
            return
        here = {(each.seat.table_id, each.seat.id) for each in self._hub.listeners() if not each.seat.is_gm}
        with self._database.writing() as connection:
            emptied = [Notice(id, "presence") for id in presence.forget_the_stopped(connection)]
            changed = [Notice(id, "presence") for id in presence.publish(connection, self._name, here)]
            self.send(connection, emptied + changed)
        for notice in emptied:
            self._hub.announce(notice)
