"""What a game gives the screens. The shared templates and forms ask each game in turn, and name none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from flask import current_app
from markupsafe import Markup

from webapp.web.http.access import host

if TYPE_CHECKING:
    from webapp.web.forms.base import ActionForm
    from webapp.web.forms.victims import HitForm


@dataclass(frozen=True, kw_only=True)
class Screens:
    """Its templates are `games/KEY/`: `sheet.html` is its part of a sheet, and `pieces.html` has the macros."""

    hit: "type[HitForm]"
    forms: "Sequence[type[ActionForm]]" = ()
    """Its other forms. One that subclasses a shared form, and keeps its name, adds to that form."""
    helpers: Mapping[str, Any] = field(default_factory=dict)
    """What its templates may ask of its rules. They find it under the game's key, as `rules.KEY`."""
    clock_hints: Mapping[str, str] = field(default_factory=dict)
    """What each move of the clock does in this game, in a few words."""
    rows: Mapping[str, str] = field(default_factory=dict)
    """For a list on its part, the template that draws a changed item without the rest."""
    needs_rulings: bool = False
    """Whether any change to its part may leave the GM something to rule on."""


def screens_of(key: str) -> Screens:
    return host().book.games[key].adapter(Screens)


def pieces(macro: str, *arguments: Any, among: Any = None, last_first: bool = False) -> Markup:
    """What the games draw at one place in a shared template. `among` holds the keys of those to ask, if not all."""
    keys = [key for key in host().book.games if among is None or key in among]
    modules = (current_app.jinja_env.get_template(f"games/{key}/pieces.html").module for key in keys)
    drawn = [getattr(module, macro)(*arguments) for module in modules if hasattr(module, macro)]
    return Markup().join(reversed(drawn) if last_first else drawn)


def clock_hints(move: str, among: set[str]) -> list[str]:
    hints = (screens_of(key).clock_hints.get(move) for key in reversed(host().book.games) if key in among)
    return list(filter(None, hints))
