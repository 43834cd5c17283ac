"""Starting up, saying where, and stopping."""

import errno
import io
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import click
import gevent
import segno
from filelock import FileLock, Timeout
from gevent.event import Event

from webapp.cli.server import GRACE_SECONDS, Server
from webapp.play.host import Host
from webapp.store.errors import Unavailable
from webapp.store.sqlite_file import prepare_folder
from webapp.web.addresses import lan_addresses
from webapp.web.app import build_app
from webapp.web.options import Options

LAST_ADDRESS = "address"
_OPEN_FILES = 65536


def local_address(port: int) -> str:
    return f"http://127.0.0.1:{port}"


def _listen(port: int, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        cause = "is already in use" if in_use else f"cannot be opened ({os.strerror(error.errno or 0)})"
        raise click.ClickException(f"Port {port} {cause}. Choose another with --port.") from None


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Two servers on one SQLite file would each leave the other's screens stale, with no sign of it."""
    prepare_folder(folder)
    try:
        # One that has been told to stop may still be sending its last replies.
        held = FileLock(folder / "serving.lock", timeout=GRACE_SECONDS).acquire()
    except Timeout:
        raise click.ClickException(
            f"The tables in {folder} are in use by another Scarbook. Stop that one, or name another folder with --data."
        ) from None
    with held:
        yield


def _allow_many_streams() -> None:
    """Each is an open file, and a process starts with leave for as few as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def _print_qr_code(url: str) -> None:
    drawn = io.StringIO()
    segno.make(url, micro=False).terminal(drawn, border=2, compact=True)
    # The blocks are the light squares, so the colours are set for a terminal of any theme.
    lines = (click.style(line, fg="bright_white", bg="black") for line in drawn.getvalue().splitlines())
    with suppress(UnicodeEncodeError):
        click.echo("\n".join(lines))


def _say_where(port: int, options: Options) -> None:
    click.echo(f"Scarbook is at {local_address(port)}")
    if options.base_url:
        click.echo(f"Its public address is {options.base_url}")
    elif not options.lan:
        click.echo("Only this computer can reach it. For players' phones, start it with --lan.")
    elif urls := [f"http://{address}:{port}" for address in lan_addresses()]:
        click.echo(f"On this network it is at {' or '.join(urls)}")
        _print_qr_code(urls[0])
    else:
        click.echo("This computer is on no network yet. Join the players' Wi-Fi, then open the invitation.")
    click.echo(f"Tables are kept in {'PostgreSQL' if options.database else options.data}. Ctrl+C stops it.")


def serve(port: int, options: Options) -> None:
    listener = _listen(port, options.lan)
    with nullcontext() if options.database else _alone_in(options.data):
        _run(listener, options)


def _run(listener: socket.socket, options: Options) -> None:
    port = listener.getsockname()[1]
    app = build_app(options)
    host: Host = app.extensions["scarbook.host"]
    # For `scarbook gm-link`. A full or locked database should not stop people reading their sheets.
    with suppress(Unavailable):
        host.database.remember(LAST_ADDRESS, options.base_url or local_address(port))
    _allow_many_streams()
    server, stopping = Server(listener, app), Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(each, stopping.set)
    server.start()
    _say_where(port, options)
    stopping.wait()
    server.close()
    host.hub.close()
    server.finish_requests()
    host.close()
