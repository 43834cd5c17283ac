"""New and resting connections, which have no greenlet. A flood of them costs little, and a table's own go past it."""

import socket
from collections.abc import Callable, Hashable
from contextlib import suppress
from itertools import islice
from typing import Any

import gevent

from webapp.cli.arrivals import Parties
from webapp.cli.ledger import Ledger

READABLE = 1
# Far more than one takes, so that the budget of memory also limits open files.
_BYTES = 8 * 1024
_STRANGERS_AT_A_TIME = 10


class Door:
    def __init__(self, memory: Ledger, parties: Parties, patience: float, admit: Callable[[Any, Any], None]) -> None:
        self.memory, self.parties, self.patience, self.admit = memory, parties, patience, admit
        self.loop: Any = gevent.get_hub().loop
        self.strangers: dict[Newcomer, None] = {}
        self._soon = self.loop.async_(ref=False)
        self._soon.start(self._admit_some)

    def queue(self, newcomer: "Newcomer") -> None:
        self.strangers[newcomer] = None
        self._soon.send()

    def _admit_some(self) -> None:
        for newcomer in list(islice(self.strangers, _STRANGERS_AT_A_TIME)):
            newcomer.enter()
        if self.strangers:
            self._soon.send()


class Newcomer:
    def __init__(self, door: Door, sock: Any, address: Any, party: Hashable = None) -> None:
        """`party` is whose last request it carried."""
        self._door, self._socket, self._address = door, sock, address
        self._watchers = [door.loop.io(sock.fileno(), READABLE), door.loop.timer(door.patience)]
        self._watchers[0].start(self._spoke)
        self._watchers[1].start(self.evict)
        door.memory.hold(self, party or ("visitor", str(address[0])), _BYTES)

    def _stop_watching(self) -> None:
        while self._watchers:
            watcher = self._watchers.pop()
            watcher.stop()
            watcher.close()

    def _spoke(self) -> None:
        self._stop_watching()
        self._socket.setblocking(False)
        line = headers = ""
        with suppress(OSError):
            line, _, headers = self._socket.recv(4096, socket.MSG_PEEK).decode("latin-1").partition("\n")
        if self._door.parties.of(line, headers, "")[0] == "table":
            self.enter()
        else:
            self._door.queue(self)

    def _leave_the_door(self) -> None:
        self._stop_watching()
        self._door.memory.release(self)
        self._door.strangers.pop(self, None)

    def enter(self) -> None:
        self._leave_the_door()
        self._door.admit(self._socket, self._address)

    def evict(self) -> None:
        self._leave_the_door()
        self._socket.close()
