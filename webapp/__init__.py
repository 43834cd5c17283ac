"""Scarbook. `create_app` is all that this package offers to other programs; the rest is internal."""

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

    from webapp.engine.game import Game

__all__ = ["create_app"]


def create_app(
    data: str | PathLike[str], database: str | None = None, games: "Sequence[Game] | None" = None
) -> "Flask":
    """The WSGI application, keeping all that it stores in the folder `data`, or at the PostgreSQL URL `database`.

    `games` is internal: it takes the place of the list of games.
    """
    # Imported late, so that the command can let gevent patch the standard library first.
    from pathlib import Path

    from webapp.engine.book import Rulebook
    from webapp.games import BOOK
    from webapp.web.app import build_app
    from webapp.web.http.options import Options

    return build_app(BOOK if games is None else Rulebook(games), Options(data=Path(data), database=database))
