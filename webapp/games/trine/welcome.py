"""The No-Dice RPG, for someone who has just arrived."""

from pathlib import Path

from webapp.games.trine.forms import building
from webapp.games.trine.rules.attributes import Attribute
from webapp.games.trine.rules.part import Trine
from webapp.web.screens.welcome import Welcome

_FOLDER = Path(__file__).parent


def _highlights(trine: Trine) -> list[str]:
    best = sorted(Attribute, key=lambda each: -(trine.base[each] or 0))[:2]
    weapons = [weapon.name for weapon in trine.weapons]
    return [f"{each.label} {trine.base[each]}" for each in best if trine.base[each]] + weapons


WELCOME = Welcome(
    line="No luck, only nerve. Stake your Mind, Body and Spirit.",
    site="https://joshuaderoos.com/nodice",
    picture="games/trine/picture.svg",
    example=_FOLDER / "example.json",
    opening=(
        {"do": "damage", "who": "warden", "deals": {"holy": 2}, "auto": True},
        {"do": "damage", "who": "corva", "deals": {"spirit": 1}, "auto": True},
    ),
    heroes=_FOLDER / "heroes.json",
    foes=_FOLDER / "foes.json",
    highlights=_highlights,
    steps=(building.Attributes, building.Weapon, building.Armor),
)
