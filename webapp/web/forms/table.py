"""House rules, the clock, scene aspects and dice."""

from wtforms import BooleanField

from webapp.engine.dice import Roll
from webapp.engine.steps import titled
from webapp.engine.table import Clock
from webapp.games.merits.forms.merits import defence_fields
from webapp.games.merits.rules.harm_types import HarmBoxes, Level
from webapp.games.pulp.rules.conditions import Condition
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.characters import parts_field
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import Chips, Fields, Number, Pick, name_field, options_of, range_of


class HouseRules(Editor):
    name = template = "house_rules"
    gm_only = True
    on_own_sheet = False
    slot = "house-rules"
    title = "House rules"

    def fields(self) -> Fields:
        settings = {
            "parts": parts_field(self, "What goes on new sheets"),
            "rounding": Pick(
                "With Attributes missing, round damage", [("down", "Down"), ("nearest", "To the nearest")]
            ),
            **{f"harm_boxes.{level}": Number(titled(level), *range_of(HarmBoxes, level)) for level in Level},
            "injury_slots": Number("Injury slots", *range_of(type(self.settings), "injury_slots")),
            **{f"condition_names.{each}": name_field(f"Name for {titled(each)}") for each in Condition},
            "concession_returns": Pick("The Concession returns each", options_of(("chapter", "scene"))),
            "impaired_courage_shrinks_stress": BooleanField("Impaired Courage leaves one Stress box"),
            "sacrifice_penalty": BooleanField("A Sacrifice rolls at −1 for each Condition"),
            "sacrifice_spares_condition": BooleanField("A successful Sacrifice spares the new Condition"),
            "advance_cost": Number("Experience for an Advance", *range_of(type(self.settings), "advance_cost")),
        }
        return {"name": name_field("The table's name")} | {
            f"settings.{name}": field for name, field in settings.items()
        }


class ClockEditor(Editor):
    name = within = "clock"
    gm_only = True
    on_own_sheet = False
    title = "Set the clock by hand"
    help = "This changes only the numbers. Nothing clears or heals."

    def fields(self) -> Fields:
        return {name: Number(titled(name), *range_of(Clock, name)) for name in ("chapter", "session", "scene")}


def _aspect_fields(form: ActionForm) -> Fields:
    everyone = [(who.id, who.name) for who in form.view.table.characters]
    on = Chips("Who it is on", choices=everyone, default=list(form.scope.ids))
    form.rare = ("resists", "vulnerable")
    return {"name": name_field("A fact of the scene", hint="Deep water"), "on": on} | defence_fields(form)


class NewAspect(ActionForm):
    name = "new_aspect"
    gm_only = True
    on_own_sheet = False
    title = "New scene aspect"
    verb = "Add"
    rule = "M7"

    def fields(self) -> Fields:
        return _aspect_fields(self)

    def action(self) -> Document:
        return {"do": "aspect"} | self.values()


class AspectEditor(Editor):
    name = template = "aspect"
    gm_only = True
    on_own_sheet = False
    title = "Scene aspect"
    rule = "M7"

    @property
    def within(self) -> str:
        return f"aspects.{self.item(self.view.table.aspects).id}"

    def fields(self) -> Fields:
        return _aspect_fields(self)


class Dice(ActionForm):
    name = template = "dice"
    on_own_sheet = False
    title = "Roll dice into the log"
    verb = "Roll the pool"

    def fields(self) -> Fields:
        return {"count": Number("A bigger pool", *range_of(Roll, "count"), default=7)}

    def action(self) -> Document:
        return {"do": "roll", "dice": "pool"} | self.values()
