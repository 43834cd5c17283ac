"""Its house rules and harm types, and what it adds to the forms for a foe and an imported character."""

from wtforms import BooleanField

from webapp.engine.sheet import Character
from webapp.engine.steps import titled
from webapp.games.merits.forms.toggles import type_options
from webapp.games.merits.rules.harm_types import HarmBoxes, Level
from webapp.games.merits.rules.house_rules import HouseRules
from webapp.games.merits.rules.making import plain_foe
from webapp.games.merits.rules.part import MAX_BOXES, Merit, Merits
from webapp.store.documents import Document
from webapp.web.forms import characters, importing, table
from webapp.web.forms.fields import (
    Chips,
    Choice,
    Fields,
    Number,
    Pick,
    Stepper,
    name_field,
    options_of,
    phrase_field,
    range_of,
)
from webapp.web.forms.own_types import TypeForm


class HouseRulesForm(table.HouseRules):
    def settings_fields(self) -> dict[str, Fields]:
        boxes = {f"harm_boxes.{level}": Number(titled(level), *range_of(HarmBoxes, level)) for level in Level}
        slots = Stepper("Injury slots", *range_of(HouseRules, "injury_slots"))
        cut = Choice("A cut takes", [("highest", "The highest dice, once rolled"), ("pool", "Dice from the pool")])
        return super().settings_fields() | {Merits.key: boxes | {"injury_slots": slots, "cut_takes": cut}}


class NewFoe(characters.NewFoe):
    def part_fields(self) -> Fields:
        fields = {
            "boxes": Stepper("Boxes of harm it can take", 0, MAX_BOXES, True, default=Merit.boxes),
            "merit_weapon": name_field("Its attack, if it has one", False, hint="Bite"),
        }
        if self.asked("merit_weapon"):
            fields["merit_level"] = Pick("How bad", options_of(Level), default=Level.MEDIUM)
            fields["merit_types"] = Chips("Of what kind", type_options(self))
        return super().part_fields() | (fields if Merits.key in self.parts else {})

    def foe(self) -> Document:
        given = self.values()
        boxes, weapon = given.get("boxes"), given.get("merit_weapon", "")
        attack = {"level": given.get("merit_level") or Level.MEDIUM.value, "types": given.get("merit_types") or []}
        return super().foe() | ({Merits.key: plain_foe(boxes or 1, weapon, attack)} if boxes or weapon else {})


class ImportCharacter(importing.ImportCharacter):
    def counts(self, who: Character) -> dict[str, int]:
        return super().counts(who) | {"merit": len((who.part(Merits) or Merits()).tracks)}


class HarmTypeForm(TypeForm):
    name = "new_harm_type"
    listed_in = "harm_types"
    title = "New harm type or side-effect"
    help = "Name a new type, or one of the game's that has no side-effect yet."
    rule = "M6"

    def type_fields(self) -> Fields:
        return {
            "name": name_field("Harm type"),
            "side_effect.name": name_field("Its side-effect on a 6, if any", False, hint="deafened"),
            "side_effect.text": phrase_field("What that does"),
            "side_effect.lasting": BooleanField("It lasts until shaken off or the scene ends"),
        }

    def values(self) -> Document:
        kind = super().values()
        return kind if any(kind["side_effect"].values()) else kind | {"side_effect": None}
