"""The values that follow from a sheet, and are never stored."""

from typing import Any

from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.games.merits.rules.injuries import cut
from webapp.games.pulp.rules.abilities import Ability
from webapp.games.trine.rules.attributes import Aspect, Attribute


def derived_values(who: Character, settings: Settings) -> dict[str, dict[str, Any]]:
    """For each part of the sheet, its derived values under the names that the file format gives them."""
    values: dict[str, dict[str, Any]] = {}
    if trine := who.trine:
        values["trine"] = {
            "current": {attribute: trine.current(attribute) for attribute in Attribute},
            "bids": {attribute: trine.bid(attribute) for attribute in Attribute},
            "scores": {aspect: trine.score(aspect) for aspect in Aspect},
            "incapacitated": trine.incapacitated,
        }
    if who.merits:
        values["merits"] = {"cut": cut(who)}
    if pulp := who.pulp:
        values["pulp"] = {
            "stress_boxes": pulp.stress_boxes(settings.impaired_courage_shrinks_stress),
            "ranks": {ability: pulp.rank(ability) for ability in Ability},
        }
    return values
