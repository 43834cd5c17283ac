"""G9 and T16: what a weapon adds."""

from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.values import find
from webapp.games.trine.rules.attributes import Aspect
from webapp.games.trine.rules.house_rules import HouseRules
from webapp.games.trine.rules.part import Trine, Weapon


def weapon_of(attacker: Character | None, id: str) -> Weapon:
    if attacker is None:
        raise Refusal("A weapon needs an attacker: say whose it is.", "G9")
    if weapon := find((attacker.part(Trine) or Trine()).weapons, id):
        return weapon
    raise Refusal(f"{attacker.name} has no such weapon.", "G9")


def amounts_in(weapon: Weapon, aspect: Aspect, settings: HouseRules) -> dict[str, int]:
    """Those that belong to the Aspect. A type that is out of play adds nothing."""
    names = {aspect.value, *(kind.name for kind in settings.damage_types if kind.aspect == aspect)}
    return {name: amount for name, amount in weapon.amounts.items() if name in names}


def weapons_for(trine: Trine, aspect: Aspect, settings: HouseRules) -> list[Weapon]:
    """Those that add something in this Aspect, the one that adds most first."""
    useful = (weapon for weapon in trine.weapons if amounts_in(weapon, aspect, settings))
    return sorted(useful, key=lambda weapon: -sum(amounts_in(weapon, aspect, settings).values()))
