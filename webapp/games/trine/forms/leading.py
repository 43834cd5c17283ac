"""The few weapons and damage types with which the Hit form leads."""

from collections.abc import Iterable
from dataclasses import dataclass

from webapp.engine.sheet import Character
from webapp.games.trine.rules.armor import through_typed_armor
from webapp.games.trine.rules.damage_types import DamageType
from webapp.games.trine.rules.house_rules import HouseRules
from webapp.games.trine.rules.part import Trine, Weapon

PLACES = 7
"""Two rows of chips, less the one that unfolds the rest. A weapon takes two places."""
MOST_WEAPONS = 2


@dataclass(frozen=True)
class Wielded:
    owner: Character
    weapon: Weapon

    @property
    def key(self) -> str:
        return f"{self.owner.id} {self.weapon.id}"


def leading_weapons(hostile: Iterable[Wielded]) -> list[Wielded]:
    """Three eels with the same bite count once."""
    unlike: dict[tuple[str, str], Wielded] = {}
    for each in hostile:
        unlike.setdefault((each.weapon.name, str(each.weapon.deals)), each)
    return list(unlike.values())[:MOST_WEAPONS]


def _shift(trine: Trine, kind: DamageType, settings: HouseRules) -> int:
    """What the worn armor adds to a blow of this type, or takes from one too great to stop."""
    blow = 1 + sum(sum(armor.against.values()) for armor in trine.armor)
    return through_typed_armor(trine, kind, blow, settings).value - blow


def armor_shifts(victim: Character | None, settings: HouseRules) -> dict[str, int]:
    """The types that the victim's armor answers to, with what it adds to each."""
    if not victim:
        return {}
    trine = Trine.of(victim)
    return {kind.name: by for kind in settings.damage_types if (by := _shift(trine, kind, settings))}


def types_dealt(weapons: Iterable[Wielded]) -> list[str]:
    return [name for each in weapons for name, amount in each.weapon.deals.items() if amount]


def leading_types(wanted: Iterable[str], settings: HouseRules, places: int) -> list[DamageType]:
    """The first few that are in play, in the table's own order so that each keeps its neighbours."""
    in_play = {kind.name for kind in settings.damage_types}
    first = [name for name in dict.fromkeys(wanted) if name in in_play][:places]
    return [kind for kind in settings.damage_types if kind.name in first]
