"""gevent's WSGI server, made to notice clients that have gone."""

import errno
import socket
import time
from collections.abc import Callable
from typing import Any

import gevent
from flask import Flask
from gevent.pywsgi import WSGIHandler, WSGIServer

from webapp.web.stream import ON_HANG_UP

# A connection that neither sends nor reads for this long is closed. It outlasts nginx's 60 seconds of keep-alive.
IDLE_SECONDS = 75
# A phone that has left the Wi-Fi says nothing, but it stops acknowledging heartbeats.
UNACKNOWLEDGED_SECONDS = 20
GRACE_SECONDS = 2
_READABLE = 1


class _Handler(WSGIHandler):
    server: "Server"
    _watcher: Any = None

    def get_environ(self) -> Any:
        environ = super().get_environ()
        environ[ON_HANG_UP] = self._on_hang_up
        return environ

    def _on_hang_up(self, then: Callable[[], None]) -> None:
        """The client of a stream has nothing more to send, so its socket turns readable only by closing."""
        self.close_connection = True
        self._watcher = self.server.loop.io(self.socket.fileno(), _READABLE)
        self._watcher.start(self._hung_up, then)

    def _hung_up(self, then: Callable[[], None]) -> None:
        self._watcher.stop()
        gevent.spawn(then)

    def handle_one_response(self) -> None:
        self.server.answering += 1
        try:
            super().handle_one_response()
        finally:
            self.server.answering -= 1
            if self._watcher is not None:
                self._watcher.stop()
                self._watcher.close()
                self._watcher = None

    def handle_error(self, t: Any, v: Any, tb: Any) -> None:
        self.close_connection = True
        gone = isinstance(v, ConnectionError | TimeoutError) or getattr(v, "errno", None) == errno.EHOSTUNREACH
        if not gone:
            super().handle_error(t, v, tb)

    def log_error(self, msg: str, *args: object) -> None:
        """A malformed request gets its 400 and no more: gevent would log what was sent, keys and all."""

    def log_request(self) -> None:
        """There is no access log, so no line is put together for one."""


class Server(WSGIServer):
    handler_class = _Handler

    def __init__(self, listener: Any, app: Flask) -> None:
        # Without a name, gevent asks DNS for one, which takes long where there is no internet.
        super().__init__(listener, app, log=None, environ={"SERVER_NAME": "localhost"})
        self.answering = 0

    def handle(self, sock: Any, address: Any) -> None:
        sock.settimeout(IDLE_SECONDS)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_SECONDS * 1000)
        super().handle(sock, address)

    def finish_requests(self) -> None:
        """Give those under way a moment to send their replies."""
        deadline = time.monotonic() + GRACE_SECONDS
        while self.answering and time.monotonic() < deadline:
            time.sleep(0.01)
