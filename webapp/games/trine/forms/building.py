"""The guided steps of a new character's Attributes and gear."""

from typing import Any

from webapp.engine.steps import counted
from webapp.games.trine.forms.gear import GearValues
from webapp.games.trine.rules import building
from webapp.games.trine.rules.attributes import Attribute
from webapp.games.trine.rules.house_rules import HouseRules
from webapp.games.trine.rules.part import AVERAGE, Trine
from webapp.web.forms.building import BuildStep, Total
from webapp.web.forms.fields import Fields, Number, name_field, range_of


class Attributes(BuildStep[Trine]):
    title = "Attributes"
    part = Trine
    template = "games/trine/build_attributes.html"

    def fields(self) -> Fields:
        limits = range_of(Trine, "base")
        return {f"trine.base.{each}": Number(each.label, *limits, True, "–", default=AVERAGE) for each in Attribute}

    def total(self, part: Trine) -> Total:
        points = building.attribute_points(part)
        over = points - building.ORDINARY
        verdict = f"{abs(over)} {'more' if over > 0 else 'fewer'} than an ordinary human"
        return Total(points, f"of {building.ORDINARY} points", verdict if over else "An ordinary human")


class Weapon(BuildStep[Trine]):
    title = "Weapon"
    part = Trine
    help = "Pick what it deals, or go on without one."
    template = "games/trine/build_gear.html"
    among, values_in, example = "weapons", "deals", "Sabre"

    def fields(self) -> Fields:
        return {
            f"trine.{self.among}.name": name_field("Its name", False, hint=self.example),
            f"trine.{self.among}.{self.values_in}": GearValues(
                HouseRules.of(self.form.settings), self.among == "armor"
            ),
        }

    def values(self) -> dict[str, Any]:
        name, values = (field.data for field in self)
        piece = {"name": name or self.title, self.values_in: values or {}}
        return {f"trine.{self.among}": [piece] if name or values else []}

    def total(self, part: Trine) -> Total:
        points = building.gear_points(part)
        words = counted(points, "build point").partition(" ")[2]
        return Total(
            points, words, "One buys 3 points of a type such as Slashing, or 1 point of all Body, Mind or Spirit"
        )


class Armor(Weapon):
    title = "Armor"
    help = "Pick what it stops, or go on without any."
    among, values_in, example = "armor", "against", "Quilted coat"
