"""What is printed of the Attributes part."""

from collections.abc import Mapping

from webapp.engine.settings import Settings
from webapp.engine.steps import titled
from webapp.engine.text import isolated_whole
from webapp.games.trine.rules.armor import through_typed_armor, worn_against
from webapp.games.trine.rules.attributes import Aspect
from webapp.games.trine.rules.part import Gear, Trine
from webapp.games.trine.rules.stat_blocks.writer import write_attributes
from webapp.printing.pdf import Data


def attributes_data(trine: Trine, settings: Settings) -> Data:
    guarded = dict.fromkeys(name for armor in trine.armor for name in armor.against)
    protection = {name: total for name in guarded if (total := worn_against(trine, name).value)}
    # What a blow of nothing comes to is what the armor adds to it.
    added = {kind.name: through_typed_armor(trine, kind, 0, settings).value for kind in settings.damage_types}
    return {
        "stat_block": write_attributes(trine),
        "aspects": [_aspect(trine, aspect) for aspect in Aspect],
        "armor": [_gear(armor) | {"worn": armor.worn} for armor in trine.armor],
        "weapons": [_gear(weapon) for weapon in trine.weapons],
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


def _gear(gear: Gear) -> Data:
    points = "" if gear.points is None else f"{gear.points_used} of {gear.points} points{', over' * gear.overspent}"
    return {"name": gear.name, "values": _amounts(gear.values), "points": points}


def _amounts(values: Mapping[str, int], sign: str = "") -> str:
    return ", ".join(
        f"{isolated_whole(titled(name))}\N{NO-BREAK SPACE}{sign}{amount}" for name, amount in values.items()
    )
