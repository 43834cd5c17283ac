"""One client's connection.

The application never waits for the client: it gets a request that has arrived whole, and its reply is taken whole.
Whatever is large waits in a temporary file.
"""

import errno
import io
import socket
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import gevent
from gevent.pywsgi import WSGIHandler

from webapp.cli.arrivals import MAX_HEAD_BYTES, MAX_HEADERS, HeadTooLarge, read_headers
from webapp.cli.newcomer import READABLE, Newcomer
from webapp.cli.scheduler import Job
from webapp.cli.spool import PIECE_BYTES, Spool
from webapp.web.http.uploads import largest_body
from webapp.web.live.pushing import IN_TURN
from webapp.web.live.stream import ON_HANG_UP

if TYPE_CHECKING:
    from webapp.cli.server import Server

# What a connection costs in memory, as measured: idle, and with a request or a stream.
IDLE_BYTES, BUSY_BYTES = 16 * 1024, 32 * 1024
# A connection that has asked nothing for this long waits for its next request without a greenlet.
LINGER_SECONDS = 2.0


def _refusal(status: str, words: str, *headers: str) -> bytes:
    usual = ("Connection: close", "Content-Type: text/plain", f"Content-Length: {len(words)}")
    return "\r\n".join((f"HTTP/1.1 {status}", *usual, *headers, "", words)).encode()


_REFUSE_HEAD = _refusal(
    "431 Request Header Fields Too Large",
    f"A request can have at most {MAX_HEADERS} headers, of {MAX_HEAD_BYTES // 1024} KB in all.\n",
)
_REFUSE_BODY = _refusal("400 Bad Request", "The request's body is cut short, or its chunks are malformed.\n")
_REFUSE_UPLOAD = _refusal(
    "429 Too Many Requests", "Too many uploads are on their way from you at once. Try again soon.\n", "Retry-After: 10"
)


class _TurnedAway(Exception):
    """With the whole reply, if the client is to get one."""


class _Incoming(io.RawIOBase):
    def __init__(self, sock: socket.socket, on_arrival: Callable[[int], None]) -> None:
        self._socket, self._on_arrival = sock, on_arrival

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._socket.recv_into(buffer)
        self._on_arrival(size)
        return size


class Connection(WSGIHandler):
    server: "Server"
    # gevent's type stubs have these wrong, or as they are between requests.
    application: Any
    environ: Any
    response_headers: Any
    result: Any
    rfile: Any
    socket: Any
    wsgi_input: Any

    _watcher: Any = None
    _job: Job | None = None

    def __init__(self, sock: Any, address: Any, server: "Server") -> None:
        incoming = io.BufferedReader(_Incoming(sock, self._arrived), 4096)
        super().__init__(sock, address, server, incoming)  # type: ignore[call-arg]
        self._socket, self._address = sock, str(address[0])
        self._party: Hashable = ("visitor", self._address)
        self._head_bytes = 0
        self._evicted = False
        self._scheduled = ExitStack()

    def evict(self) -> None:
        self._evicted = True
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _weigh(self, size: int) -> None:
        """Raises if the connection has been closed to make room, so that no more is done for it."""
        if not self._evicted:
            self.server.memory.hold(self, self._party, size)
        if self._evicted:
            raise ConnectionResetError(errno.ECONNRESET, "Closed to make room.")

    def _arrived(self, size: int) -> None:
        if self._job:
            self.server.scheduler.take_turn(self._job)
        else:
            self._head_bytes += size
            self._weigh(IDLE_BYTES + 2 * self._head_bytes)

    def handle(self) -> None:
        try:
            with suppress(OSError):
                super().handle()
        finally:
            self.server.memory.release(self)

    def _speaks_soon(self) -> bool:
        patience = self._socket.gettimeout()
        self._socket.settimeout(LINGER_SECONDS)
        try:
            self.rfile.peek(1)
        except TimeoutError:
            return False
        self._socket.settimeout(patience)
        return True

    def _go_back_to_the_door(self) -> None:
        self.server.memory.release(self)
        self.socket = None  # Or gevent would read from it, and close it.
        Newcomer(self.server.door, socket.socket(fileno=self._socket.detach()), self.client_address, self._party)

    def handle_one_request(self) -> Any:
        self._head_bytes = 0
        self._weigh(IDLE_BYTES)
        if not self._speaks_soon():
            return self._go_back_to_the_door()
        self._line = super().read_requestline()
        try:
            self._raw_headers = read_headers(self.rfile) if self._line.endswith("\n") else b""
        except HeadTooLarge:
            return "431", _REFUSE_HEAD
        self._head_bytes = len(self._line) + len(self._raw_headers)
        self._party = self._whose()
        self._weigh_request()
        job = self.server.scheduler.job(self._party, reads=self._line.startswith("GET "))
        self._job = self._scheduled.enter_context(job)
        try:
            self.server.scheduler.take_turn(self._job)
            return None if self._evicted else super().handle_one_request()
        finally:
            self._end_job()
            for name in ("_line", "_raw_headers", "requestline", "path", "headers", "environ", "response_headers"):
                vars(self).pop(name, None)

    def _whose(self) -> Hashable:
        return self.server.parties.of(self._line, self._raw_headers.decode("latin-1"), self._address)

    def _end_job(self) -> None:
        self._job = None
        self._scheduled.close()

    def _weigh_request(self, buffered: int = 0) -> None:
        # A head is held as it came, parsed, and in the WSGI environment.
        self._weigh(BUSY_BYTES + 4 * self._head_bytes + buffered)

    def read_requestline(self) -> str:
        return self._line

    def MessageClass(self, *_source: Any) -> Any:
        return super().MessageClass(io.BytesIO(self._raw_headers))

    def _fill(self, spool: Spool, pieces: Iterable[bytes], reserved: int = 0) -> None:
        for piece in pieces:
            spool.add(piece)
            if spool.on_disk and spool.size > reserved:
                self.server.disk.hold(self, self._party, spool.size)
            self._weigh_request(PIECE_BYTES if spool.on_disk else spool.size)

    def _take_body(self, body: Spool) -> None:
        """Enough of it for the application to tell whether it is past the limit."""
        promised, most = self.content_length or 0, largest_body(self.environ["PATH_INFO"])
        if promised > most:
            return
        if promised > PIECE_BYTES:
            if not self.server.disk.has_room(self._party, promised):
                deque(self._pieces(promised), maxlen=0)  # A client listens only once it has sent everything.
                raise _TurnedAway(_REFUSE_UPLOAD)
            self.server.disk.hold(self, self._party, promised)
        self._fill(body, self._pieces(most + 1), promised)

    def _pieces(self, left: int) -> Iterable[bytes]:
        # In small reads, because gevent keeps each chunk of one apart.
        try:
            while left and (piece := self.wsgi_input.read(min(left, 512 if self.wsgi_input.chunked_input else 16384))):
                left -= len(piece)
                yield piece
        except OSError as error:
            # A client that was only slow gets no answer, so that it sends the request again.
            raise _TurnedAway(b"" if isinstance(error, TimeoutError) else _REFUSE_BODY) from error

    def run_application(self) -> None:
        try:
            with closing(Spool()) as reply:
                with closing(Spool()) as body:
                    self._take_body(body)
                    self._answer(body, reply)
                self.process_result()
        except _TurnedAway as refusal:
            self.close_connection = True
            self.socket.sendall(*refusal.args)
            self.evict()
        finally:
            self.server.disk.release(self)
            self._close_result()

    def _answer(self, body: Spool, reply: Spool) -> None:
        assert self._job
        self.environ |= {"wsgi.input": body.rewound(), "wsgi.input_terminated": True, ON_HANG_UP: self._on_hang_up}
        self.environ[IN_TURN] = self._in_turn
        if self.wsgi_input.chunked_input:
            self.environ["CONTENT_LENGTH"] = str(body.size)
            del self.environ["HTTP_TRANSFER_ENCODING"]
        with self.server.scheduler.working(self._job):
            # Its key may have opened a seat while it waited.
            self.server.scheduler.move(self._job, self._whose())
            self._weigh_request(min(body.size, PIECE_BYTES))
            if body.size > 2 * PIECE_BYTES:
                self._job.heavy()
            self.result = self.application(self.environ, self.start_response)
            self._party = self._job.lane.party
            if self._watcher is None:
                self._take_reply(reply)
        if self._watcher is not None:
            self._end_job()  # A stream takes a turn of its own for each thing that it draws.

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        with self.server.scheduler.job(self._party, reads=True) as job, self.server.scheduler.working(job):
            yield

    def _take_reply(self, reply: Spool) -> None:
        self._fill(reply, self.result)
        self._close_result()
        if self.provided_content_length is None and self.command != "HEAD" and self.code not in (204, 304):
            self.provided_content_length = str(reply.size)
            self.response_headers.append((b"Content-Length", b"%d" % reply.size))
        self.result = iter(partial(reply.rewound().read, PIECE_BYTES), b"")

    def _close_result(self) -> None:
        result, self.result = self.result, None
        if close := getattr(result, "close", None):
            close()

    def write(self, data: bytes) -> None:
        if self._watcher is not None:
            self._weigh_request()  # A stream is in use, so idle connections make room before it does.
        elif self.headers_sent and self._job:
            self.server.scheduler.take_turn(self._job)
        super().write(data)

    def _on_hang_up(self, then: Callable[[], None]) -> None:
        """The client of a stream has nothing more to send, so its socket turns readable only by closing."""
        self.close_connection = True
        self._watcher = self.server.loop.io(self.socket.fileno(), READABLE)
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
        if not (gone or self._evicted):
            super().handle_error(t, v, tb)

    def log_error(self, msg: str, *args: object) -> None:
        """A malformed request gets its 400 and no more: gevent would log what was sent, keys and all."""

    def log_request(self) -> None:
        """There is no access log, so no line is put together for one."""
