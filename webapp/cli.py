"""The `scarbook` command."""

# ruff: noqa: E402
from gevent import monkey

monkey.patch_all()

import socket
from pathlib import Path

import click
from gevent.pywsgi import WSGIServer

from webapp import resources
from webapp.web.app import build_app
from webapp.web.options import Options


@click.command()
@click.argument("command", required=False)
@click.option("--port", default=5000)
@click.option("--lan", is_flag=True)
@click.option("--data", type=Path, default=resources.default_data_folder)
def main(command: str, port: int, lan: bool, data: Path) -> None:
    """Serve."""
    listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server = WSGIServer(listener, build_app(Options(data, lan)), log=None)
    click.echo(f"Scarbook is at http://127.0.0.1:{listener.getsockname()[1]}/")
    server.serve_forever()
