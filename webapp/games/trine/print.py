"""What is printed of the Attributes part."""

from collections.abc import Mapping

from webapp.engine.sheet import Character
from webapp.engine.steps import titled
from webapp.engine.table import Table
from webapp.engine.text import isolated_whole
from webapp.games.trine.rules.armor import made_worse, through_typed_armor, worn_against
from webapp.games.trine.rules.attributes import Aspect
from webapp.games.trine.rules.damage_types import opposite_of
from webapp.games.trine.rules.house_rules import HouseRules, house
from webapp.games.trine.rules.part import Gear, Trine
from webapp.games.trine.rules.stat_blocks.attribute_lines import write_attributes
from webapp.printing.paper import Data, Paper, Reminders
from webapp.resources import TEMPLATES

MOST_BOXES = 10


def _data(who: Character, table: Table) -> Data:
    trine, settings = Trine.of(who), house(table)
    guarded = dict.fromkeys(name for armor in trine.armor for name in armor.against)
    protection = {name: total for name in guarded if (total := worn_against(trine, name).value)}
    # What a blow of nothing comes to is what the armor adds to it.
    added = {kind.name: through_typed_armor(trine, kind, 0, settings).value for kind in settings.damage_types}
    wildcards = ["open" if n < trine.wildcards_left else "marked" for n in range(trine.wildcards)]
    return {
        "stat_block": write_attributes(trine),
        "aspects": [_aspect(trine, aspect) for aspect in Aspect],
        "armor": [
            _gear(armor, made_worse(armor.against, settings, trine if armor.worn else None)) | {"worn": armor.worn}
            for armor in trine.armor
        ],
        "weapons": [_gear(weapon, {}) for weapon in trine.weapons],
        "wildcards": wildcards[:MOST_BOXES],
        "stops": _amounts(protection),
        "worsens": _amounts({name: extra for name, extra in added.items() if extra}, sign="+"),
    }


def _aspect(trine: Trine, aspect: Aspect) -> Data:
    attributes = [
        {
            "name": each.label,
            "short": each,
            "base": trine.base[each],
            "now": trine.current(each),
            "bid": trine.bid(each),
        }
        for each in aspect.attributes
    ]
    return {
        "name": aspect.label,
        "score": trine.score(aspect) if trine.remaining(aspect) else None,
        "incapacitated": aspect in trine.incapacitated,
        "attributes": attributes,
    }


def _gear(gear: Gear, worse: Mapping[str, int]) -> Data:
    points = "" if gear.points is None else f"{gear.points_used} of {gear.points} points{', over' * gear.overspent}"
    hurts = ", ".join(f"{isolated_whole(titled(name))} hurts {more} more" for name, more in worse.items())
    return {"name": gear.name, "values": _amounts(gear.values), "points": points, "worse": hurts}


def _amounts(values: Mapping[str, int], sign: str = "") -> str:
    return ", ".join(
        f"{isolated_whole(titled(name))}\N{NO-BREAK SPACE}{sign}{amount}" for name, amount in values.items()
    )


def _types(aspect: Aspect, settings: HouseRules) -> str:
    pairs: dict[frozenset[str], str] = {}
    for kind in settings.damage_types:
        if kind.aspect == aspect:
            names = list(filter(None, (kind.name, opposite_of(kind, settings.damage_types))))
            pairs.setdefault(frozenset(names), "/".join(isolated_whole(titled(name)) for name in names))
    return ", ".join(pairs.values())


def _reminders(table: Table) -> Reminders:
    settings = house(table)
    rounded = "down" if settings.rounding == "down" else "to the nearest"
    damage = (
        "Subtract armor of its type; with none, add armor of the opposite type. Then subtract Aspect armor. "
        f"Each dash spares a third (round what is left {rounded}, at least 1). Spread it over the Aspect; "
        "all at 0 is Incapacitated."
    )
    types = [(f"{aspect.label}:", f"{names}.") for aspect in Aspect if (names := _types(aspect, settings))]
    hands = (
        "Mind beats Body, Body beats Spirit, and Spirit beats Mind. "
        "Each row of Attributes beats the row below, and the bottom row beats the top."
    )
    return [("Damage.", damage), *types, ("Hands.", hands)]


PAPER = Paper(template=TEMPLATES / "games/trine/print.typ", data=_data, reminders=_reminders, not_in_summary=["armor"])
