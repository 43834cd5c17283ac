"""Starting up, saying where, and stopping."""

import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import click
import gevent
from filelock import FileLock, Timeout
from flask import Flask
from gevent.event import Event

from webapp.cli.console import print_qr_code
from webapp.cli.ports import DEFAULT_PORT, listen_on, listen_on_any
from webapp.cli.server import GRACE_SECONDS, Server
from webapp.games import BOOK
from webapp.play.host import Host
from webapp.store.errors import Unavailable
from webapp.store.sqlite_file import prepare_folder
from webapp.web.app import build_app
from webapp.web.http.addresses import lan_addresses
from webapp.web.http.options import Options

LAST_ADDRESS = "address"
_USUAL_PORT = "port"
# macOS may report no ceiling, and then refuse more than the second of these.
_OPEN_FILES = (65536, 10240)


def local_address(port: int) -> str:
    return f"http://127.0.0.1:{port}"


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


def allow_many_streams() -> None:
    """Each is an open file, and a process starts with leave for as few as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in _OPEN_FILES:
            with suppress(ValueError, OSError):
                most = wanted if hard == resource.RLIM_INFINITY else min(hard, wanted)
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
                return


def _stop_signals() -> list[int]:
    """Closing a terminal sends SIGHUP, unless `nohup` has set it aside, and Windows' Ctrl+Break sends SIGBREAK."""
    others = (getattr(signal, name) for name in ("SIGHUP", "SIGBREAK") if hasattr(signal, name))
    return [signal.SIGINT, signal.SIGTERM, *(each for each in others if signal.getsignal(each) != signal.SIG_IGN)]


def _say_where(port: int, taken: int | None, options: Options) -> None:
    click.echo(f"Scarbook is at {local_address(port)}")
    if taken:
        click.echo(
            f"Another program has port {taken}, so Scarbook will use {port} from now on. Older links need it too."
        )
    if options.base_url:
        click.echo(f"Its public address is {options.base_url}")
    elif not options.lan:
        click.echo("Only this computer can reach it. For players' phones, start it with --lan.")
    elif urls := [f"http://{address}:{port}" for address in lan_addresses()]:
        click.echo(f"On this network it is at {' or '.join(urls)}")
        print_qr_code(urls[0])
    else:
        click.echo("This computer is on no network yet. Join the players' Wi-Fi, then open the invitation.")
    click.echo(f"Tables are kept in {'PostgreSQL' if options.database else options.data}. Ctrl+C stops it.")


def serve(port: int | None, options: Options) -> None:
    """With no port, it keeps to the one that it last chose, since players' bookmarks hold it."""
    if port is None and (options.base_url or options.proxies):
        port = DEFAULT_PORT  # The proxy in front would not follow it to another.
    listener = None if port is None else listen_on(port, options.lan)
    with nullcontext() if options.database else _alone_in(options.data):
        app = build_app(BOOK, options)
        database = app.extensions["scarbook.host"].database
        usual = int(database.recall(_USUAL_PORT) or DEFAULT_PORT)
        listener = listener or listen_on_any(usual, options.lan)
        opened = listener.getsockname()[1]
        # A full or locked database should not stop people reading their sheets.
        with suppress(Unavailable):
            database.remember(LAST_ADDRESS, options.base_url or local_address(opened))  # For `scarbook gm-link`.
            if port in (None, DEFAULT_PORT) and opened != usual:
                database.remember(_USUAL_PORT, str(opened))
        _run(listener, app, options, taken=usual if port is None and opened != usual else None)


def _run(listener: socket.socket, app: Flask, options: Options, taken: int | None) -> None:
    host: Host = app.extensions["scarbook.host"]
    allow_many_streams()
    server, stopping = Server(listener, app), Event()
    for each in _stop_signals():
        gevent.signal_handler(each, stopping.set)
    server.start()
    _say_where(listener.getsockname()[1], taken, options)
    stopping.wait()
    server.close()
    host.hub.close()
    server.finish_requests()
    host.close()
