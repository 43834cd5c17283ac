"""Speaking HTTP to a test's own server by hand, as no polite client would."""

import json
import socket
from contextlib import suppress
from http.client import HTTPResponse


def head(method, path, headers=None):
    fields = "".join(f"{name}: {value}\r\n" for name, value in (headers or {}).items())
    return f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{fields}\r\n".encode()


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def post(path, body, headers=None):
    body = body if isinstance(body, bytes) else compact(body)
    return head("POST", path, {"Content-Length": len(body)} | (headers or {})) + body


def api(seat, path=""):
    return f"/api/tables/{seat.table_id}{path}"


def bearer(seat):
    return {"Authorization": f"Bearer {seat.key}"}


def connect(server, sending=b""):
    """What is sent may be cut short, if the server closes the connection first."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=120)
    with suppress(ConnectionError):
        connection.sendall(sending)
    return connection


def reply_on(connection):
    reply = HTTPResponse(connection)
    reply.begin()
    reply.data = reply.read()
    return reply


def in_tiny_chunks(body):
    return b"".join(b"1\r\n%c\r\n" % byte for byte in body) + b"0\r\n\r\n"
