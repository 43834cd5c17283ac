"""A connection that has sent nothing yet. It gets no greenlet until it does, so a flood of them costs little."""

from collections.abc import Callable
from typing import Any

import gevent

from webapp.cli.ledger import Ledger

# Far more than it takes, so that the budget of memory also limits open files.
_BYTES = 8 * 1024
READABLE = 1


class Newcomer:
    def __init__(self, sock: Any, address: str, memory: Ledger, patience: float, then: Callable[[], None]) -> None:
        self._socket, self._memory, self._then = sock, memory, then
        loop: Any = gevent.get_hub().loop
        self._watchers = loop.io(sock.fileno(), READABLE), loop.timer(patience)
        self._watchers[0].start(self._spoke)
        self._watchers[1].start(self.evict)
        memory.hold(self, ("visitor", address), _BYTES)

    def _stop_waiting(self) -> None:
        self._memory.release(self)
        for watcher in self._watchers:
            watcher.stop()
            watcher.close()

    def _spoke(self) -> None:
        self._stop_waiting()
        self._then()

    def evict(self) -> None:
        self._stop_waiting()
        self._socket.close()
