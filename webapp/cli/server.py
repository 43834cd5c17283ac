"""gevent's WSGI server, made fair between tables, bounded in memory, and quick to notice clients that have gone."""

import gc
import socket
import time
from contextlib import suppress
from typing import Any

import gevent
from flask import Flask
from gevent.pywsgi import WSGIServer

from webapp.cli.arrivals import Parties
from webapp.cli.connection import Connection
from webapp.cli.ledger import Ledger
from webapp.cli.newcomer import Door, Newcomer
from webapp.cli.preemption import Preemption
from webapp.cli.scheduler import Scheduler

# A connection that neither sends nor reads for this long is closed. It outlasts nginx's 60 seconds of keep-alive.
IDLE_SECONDS = 75
# A phone that has left the Wi-Fi says nothing, but it stops acknowledging heartbeats.
UNACKNOWLEDGED_SECONDS = 20
GRACE_SECONDS = 2
# Each for all parties together, and for one. The first holds 1,200 screens that are all fetching at once.
CONNECTIONS_BYTES = (96 * 2**20, 64 * 2**20)
# The temporary files of bodies and replies. If the system writes them out, every commit waits behind them.
SPOOLED_BYTES = (512 * 2**20, 128 * 2**20)
# In collections of the middle generation. Python's own is 10.
FULL_COLLECTION_AFTER = 100


class Server(WSGIServer):
    handler_class = Connection

    def __init__(self, listener: Any, app: Flask) -> None:
        # Without a name, gevent asks DNS for one, which takes long where there is no internet.
        super().__init__(listener, app, log=None, environ={"SERVER_NAME": "localhost"})
        self.answering = 0
        self.memory, self.disk = Ledger(*CONNECTIONS_BYTES), Ledger(*SPOOLED_BYTES)
        self.parties = Parties(app.extensions["scarbook.options"].proxies)
        self.scheduler = Scheduler(self.parties.note_seat)
        self._preemption = Preemption(self.scheduler)
        self.door = Door(self.memory, self.parties, IDLE_SECONDS, self._admit)
        gevent.config.track_greenlet_tree = False  # Or each greenlet would keep the stack that spawned it.
        # The collector cannot be interrupted, so spare it all that the imports have made.
        gc.freeze()
        # A full collection takes half a second with 1,200 screens open, and finds little. Heavy requests get one.
        gc.set_threshold(*gc.get_threshold()[:2], FULL_COLLECTION_AFTER)

    def do_handle(self, *accepted: Any) -> None:
        Newcomer(self.door, *accepted)

    def _admit(self, sock: Any, address: Any) -> None:
        if self.closed:
            sock.close()
        else:
            super().do_handle(sock, address)

    def handle(self, sock: Any, address: Any) -> None:
        sock.settimeout(IDLE_SECONDS)
        # macOS refuses these once the client has reset the connection.
        with suppress(OSError):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if hasattr(socket, "TCP_USER_TIMEOUT"):
                sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_SECONDS * 1000)
        super().handle(sock, address)

    def finish_requests(self) -> None:
        """Give those under way a moment to send their replies."""
        deadline = time.monotonic() + GRACE_SECONDS
        while self.answering and time.monotonic() < deadline:
            time.sleep(0.01)
