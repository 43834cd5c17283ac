"""What a game gives the screens. The shared templates and forms ask each game in turn, and name none."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

from jinja2 import Environment, pass_environment
from jinja2.runtime import Macro
from markupsafe import Markup

from webapp.engine.headlines import Headline
from webapp.engine.sheet import Character
from webapp.engine.table import Table
from webapp.play.visibility import View
from webapp.web.http.access import host

if TYPE_CHECKING:
    from webapp.web.forms.base import ActionForm
    from webapp.web.forms.victims import HitForm


@dataclass(frozen=True, kw_only=True)
class Screens:
    """Its templates are `games/KEY/`: `sheet.html` is its part of a sheet, and `pieces.html` has the macros."""

    hit: "type[HitForm]"
    attack: "type[ActionForm] | None" = None
    """The form, among its `forms`, that a tap on a foe opens. It is about the attacker, and its scope has a target."""
    foe_attack: "Callable[[Character], type[ActionForm] | None] | None" = None
    """The form for a foe who attacks, if that differs. With None for this foe, it is a plain hit."""
    forms: "Sequence[type[ActionForm]]" = ()
    """Its other forms. One that subclasses a shared form, and keeps its name, adds to that form."""
    rules: ModuleType | None = None
    """Its rules' package, which its templates may question as `rules.KEY`."""
    clock_hints: Mapping[str, str] = field(default_factory=dict)
    """What each move of the clock does in this game, in a few words."""
    dice: Sequence[str] = ()
    """The kinds of dice that the Dice form offers at its tables."""
    needs: Callable[[View], Iterable[tuple[str, str]]] = lambda view: ()
    """While it has something under way on the table, each character it waits for, with a key. An empty id is the GM."""

    def attack_by(self, who: Character) -> "type[ActionForm] | None":
        return self.foe_attack(who) if self.foe_attack and not who.is_pc else self.attack


def screens_of(key: str) -> Screens:
    return host().book.games[key].adapter(Screens)


@cache
def _macros(environment: Environment, name: str) -> list[tuple[str, Macro]]:
    games = cast(Iterable[str], environment.globals["games"])
    modules = ((key, environment.get_template(f"games/{key}/pieces.html").module) for key in games)
    return [(key, getattr(module, name)) for key, module in modules if hasattr(module, name)]


@pass_environment
def pieces(environment: Environment, name: str, *given: Any, among: Any = None, last_first: bool = False) -> Markup:
    """What the games draw at one place in a shared template. `among` holds the keys of those to ask, if not all."""
    drawn = [macro(*given) for key, macro in _macros(environment, name) if among is None or key in among]
    return Markup("".join(reversed(drawn) if last_first else drawn))


@pass_environment
def drawn(environment: Environment, headline: Headline) -> Markup:
    """A roll's dice, or whatever else a game draws for one of its headlines."""
    return pieces(environment, "drawn", headline.data, among=[headline.data["game"]])


def clock_hints(move: str, among: set[str]) -> list[str]:
    hints = (screens_of(key).clock_hints.get(move) for key in reversed(host().book.games) if key in among)
    return list(filter(None, hints))


def dice_at(table: Table) -> set[str]:
    return {kind for key in table.parts_in_play for kind in screens_of(key).dice}
