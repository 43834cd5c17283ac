"""The flags. Each may come before or after the subcommand, or from a SCARBOOK_ variable."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click
from click.core import ParameterSource

from webapp import resources
from webapp.cli.ports import DEFAULT_PORT

F = TypeVar("F", bound=Callable[..., Any])


def _folder(_context: click.Context, _flag: click.Parameter, given: str) -> Path:
    # No shell has expanded a ~ that comes from a service's environment.
    return Path(given).expanduser().absolute()


def _origin(_context: click.Context, _flag: click.Parameter, given: str | None) -> str | None:
    if not given:
        return None
    try:
        url = urlsplit(given.strip())
        sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        sound = False
    if not sound or url.path.strip("/") or url.query or url.fragment:
        raise click.BadParameter("give a scheme and a host with no path, such as https://scarbook.example.org")
    return f"{url.scheme}://{url.netloc}"


_FLAGS: dict[str, dict[str, Any]] = {
    "port": {
        "type": click.IntRange(0, 65535),
        "metavar": "N",
        "help": f"The port, or 0 for any that is free. By default {DEFAULT_PORT}, or another if that is taken.",
    },
    "lan": {"is_flag": True, "help": "Let phones on the home network connect, and not only this computer."},
    "data": {
        "default": str(resources.default_data_folder()),
        "show_default": True,
        "callback": _folder,
        "metavar": "DIR",
        "help": "The folder for the database and its backups.",
    },
    "database": {"metavar": "URL", "help": "Keep everything in PostgreSQL: postgresql://user:password@host/name."},
    "base_url": {"callback": _origin, "metavar": "URL", "help": "The public address, for links and invitations."},
    "proxies": {
        "type": click.IntRange(0),
        "default": 0,
        "metavar": "N",
        "help": "Trust the X-Forwarded headers of this many proxies in front.",
    },
    "table_password": {"metavar": "TEXT", "help": "Ask for this password before making a table."},
    "tables_per_hour": {
        "type": click.IntRange(1),
        "metavar": "N",
        "help": "Let one address make this many tables an hour at most.",
    },
}


def flags(*names: str) -> Callable[[F], F]:
    """All of them, unless some are named."""

    def decorate(command: F) -> F:
        for name in reversed(names or _FLAGS):
            variable = f"SCARBOOK_{name.upper()}"
            click.option(f"--{name.replace('_', '-')}", envvar=variable, show_envvar=True, **_FLAGS[name])(command)
        return command

    return decorate


def with_earlier(own: dict[str, Any]) -> dict[str, Any]:
    """A subcommand's flags, with those that were typed before its name."""
    context = click.get_current_context()
    outer = context.find_root()

    def typed(where: click.Context, name: str) -> bool:
        return where.get_parameter_source(name) is ParameterSource.COMMANDLINE

    return own | {name: outer.params[name] for name in own if typed(outer, name) and not typed(context, name)}
