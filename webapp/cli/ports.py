"""Opening the port that was asked for, or choosing one."""

import errno
import os
import socket
from contextlib import suppress

import click

DEFAULT_PORT = 5000
# A Mac's AirPlay holds 5000, and Windows may reserve a hundred ports in a row.
_OTHERS = (*range(DEFAULT_PORT + 1, DEFAULT_PORT + 10), *range(8500, 8510))


def _open(port: int, lan: bool) -> socket.socket:
    if not lan:
        return socket.create_server(("127.0.0.1", port), backlog=2048)
    # macOS and Windows let every address be taken while another program holds this one, which the GM browses.
    socket.create_server(("127.0.0.1", port)).close()
    return socket.create_server(("0.0.0.0", port), backlog=2048)


def listen_on(port: int, lan: bool) -> socket.socket:
    try:
        return _open(port, lan)
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        cause = "is already in use" if in_use else f"cannot be opened ({os.strerror(error.errno or 0)})"
        raise click.ClickException(f"Port {port} {cause}. Choose another with --port.") from None


def listen_on_any(usual: int, lan: bool) -> socket.socket:
    for port in (usual, DEFAULT_PORT, *_OTHERS):
        with suppress(OSError):
            return _open(port, lan)
    return listen_on(0, lan)
