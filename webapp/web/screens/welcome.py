"""How a game meets newcomers: its card on Start, its example table, its ready-made heroes and its guided steps."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from webapp.engine.audiences import GRANTS
from webapp.engine.cast import unused_name
from webapp.engine.fields import Audience
from webapp.engine.sheet import Character
from webapp.engine.values import match_key
from webapp.store import files
from webapp.store.documents import Document, read
from webapp.web.http.access import host

if TYPE_CHECKING:
    from webapp.web.forms.building import BuildStep

_HIGHLIGHTS = 3


@dataclass(frozen=True, kw_only=True)
class Welcome:
    """An adapter that a game may do without, in whole or in part."""

    line: str = ""
    """What playing it is like."""
    site: str = ""
    """The address of the game's own pages."""
    picture: str = ""
    """The template of an SVG, 320 by 160, whose middle square can stand alone."""
    example: Path | None = None
    opening: Sequence[Document] = ()
    """The actions that are played when the example is opened, so that its log has the last moments of the fight."""
    heroes: Path | None = None
    """A list of sheets with `names` for a name. A fighter, a scholar and a rogue, in that order, mix well."""
    foes: Path | None = None
    """A table file of stock foes and obstacles, each with an id, for the library."""
    highlights: Callable[[Any], Sequence[str]] = lambda part: ()
    """What stands out on its part of a sheet, the best first, for someone who is choosing a hero."""
    steps: "Sequence[type[BuildStep[Any]]]" = ()


def welcome_of(key: str) -> Welcome:
    return next((each for each in host().book.games[key].adapters if isinstance(each, Welcome)), Welcome())


def title_of(key: str) -> str:
    """A game's title as a heading."""
    title = host().book.games[key].title
    return title[:1].upper() + title[1:]


@dataclass(frozen=True)
class Offer:
    """A hero whom a player may take."""

    value: str
    who: Character
    sheet: Document | None = None
    """A ready-made's, since they are not at the table yet."""

    @property
    def highlights(self) -> list[str]:
        """Each part has an equal share of them."""
        share = max(1, _HIGHLIGHTS // max(1, len(self.who.parts)))
        return [each for key, part in self.who.parts.items() for each in welcome_of(key).highlights(part)[:share]]


def unclaimed(heroes: Iterable[Character]) -> list[Offer]:
    """A portrait is served only to a seat, which the one who is choosing may not have yet."""
    return [Offer(who.id, replace(who.as_seen(GRANTS[Audience.SHEET]), portrait="")) for who in heroes]


@cache
def _heroes_in(path: Path) -> list[Document]:
    return list(files.parse_json(path.read_bytes()))


def _free_name(names: Sequence[str], taken: Sequence[str]) -> str:
    keys = set(map(match_key, taken))
    return next((name for name in names if match_key(name) not in keys), None) or unused_name(names[0], taken)


def ready_made(parts: Sequence[str], taken: Sequence[str]) -> list[Offer]:
    """Each has the first of their names that is not `taken`.

    With several games, a hero is the first game's, with the parts of those at the same place in the other lists.
    """
    book = host().book
    lists = [_heroes_in(path) for key in book.games if key in parts and (path := welcome_of(key).heroes)]
    offers = []
    for place, alike in enumerate(zip(*lists, strict=False)):
        sheet: Document = {key: {} for key in parts}
        for each in reversed(alike):
            sheet |= each
        sheet["name"] = _free_name(sheet.pop("names"), taken)
        offers.append(Offer(f"ready:{place}", replace(read(book.character, sheet), id=""), sheet))
    return offers
