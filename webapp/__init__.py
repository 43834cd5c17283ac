"""Scarbook. `create_app` is all that this package offers to other programs; the rest is internal."""

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(data: str | PathLike[str], database: str | None = None) -> "Flask":
    """The WSGI application, keeping all that it stores in the folder `data`, or at the PostgreSQL URL `database`."""
    # Imported late, so that the command can let gevent patch the standard library first.
    from pathlib import Path

    from webapp.web.app import build_app
    from webapp.web.http.options import Options

    return build_app(Options(data=Path(data), database=database))
