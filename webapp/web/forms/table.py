"""House rules, types, the clock, scene aspects and dice."""

from wtforms import BooleanField

from webapp.rules.merits.harm_types import Level
from webapp.rules.merits.side_effects import WITH_SIDE_EFFECT
from webapp.rules.pulp.part import Condition
from webapp.rules.refusal import Refusal
from webapp.rules.steps import titled
from webapp.rules.trine.attributes import Aspect
from webapp.rules.trine.damage_types import STANDARD_TYPES
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.characters import parts_field
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import Chips, Choice, Fields, Number, Pick, name_field, options_of, phrase_field
from webapp.web.forms.merits import defence_fields


class HouseRules(Editor):
    name = template = "house_rules"
    gm_only = True
    slot = "house-rules"

    def fields(self) -> Fields:
        settings = {
            "parts": parts_field(self, "What goes on new sheets"),
            "rounding": Pick(
                "With Attributes missing, round damage", [("down", "Down"), ("nearest", "To the nearest")]
            ),
            **{f"harm_boxes.{level}": Number(titled(level), 0, 99) for level in Level},
            "injury_slots": Number("Injury slots", 0, 30),
            **{f"condition_names.{each}": name_field(f"Name for {titled(each)}") for each in Condition},
            "concession_returns": Pick("The Concession returns each", options_of(("chapter", "scene"))),
            "impaired_courage_shrinks_stress": BooleanField("Impaired Courage leaves one Stress box"),
            "sacrifice_penalty": BooleanField("A Sacrifice rolls at −1 for each Condition"),
            "sacrifice_spares_condition": BooleanField("A successful Sacrifice spares the new Condition"),
            "advance_cost": Number("Experience for an Advance", 0, 999),
        }
        return {"name": name_field("The table's name")} | {
            f"settings.{name}": field for name, field in settings.items()
        }


class ClockEditor(Editor):
    name = within = "clock"
    gm_only = True
    title = "Set the clock by hand"
    help = "This changes only the numbers. Nothing clears or heals."

    def fields(self) -> Fields:
        return {name: Number(titled(name), 1, 99_999) for name in ("chapter", "session", "scene")}


class NewDamageType(ActionForm):
    name = "new_damage_type"
    gm_only = True
    title = "New damage type"
    verb = "Add"
    rule = "T10"

    def fields(self) -> Fields:
        standard = {kind.name for kind in STANDARD_TYPES if kind.opposite}
        free = [kind.name for kind in self.settings.damage_types if not kind.opposite and kind.name not in standard]
        return {
            "name": name_field("Name", most=40),
            "aspect": Pick("It damages", options_of(Aspect), default="body"),
            "short": name_field("Short form for stat blocks", False, 4, "Li"),
            "opposite": Choice("Its opposite", [("", "None"), *options_of(free)]),
        }

    def action(self) -> Document:
        return {"do": "add", "to": "settings.damage_types", "item": self.values()}


class NewHarmType(ActionForm):
    name = "new_harm_type"
    gm_only = True
    title = "New harm type or side-effect"
    verb = "Add"
    help = "Name a new type, or one of the game's that has no side-effect yet."
    rule = "M6"

    def fields(self) -> Fields:
        return {
            "name": name_field("Harm type"),
            "side_effect.name": name_field("Its side-effect on a 6, if any", False, hint="deafened"),
            "side_effect.text": phrase_field("What that does"),
            "side_effect.lasting": BooleanField("It lasts until shaken off or the scene ends"),
        }

    def action(self) -> Document:
        kind = self.values()
        if kind["name"].lower() in WITH_SIDE_EFFECT:
            raise Refusal(f"{titled(kind['name'])} already has the game's own side-effect.", "M6")
        effect = kind["side_effect"] if kind["side_effect"]["name"] else None
        return {"do": "add", "to": "settings.harm_types", "item": kind | {"side_effect": effect}}


def _aspect_fields(form: ActionForm) -> Fields:
    everyone = [(who.id, who.name) for who in form.view.table.characters]
    on = Chips("Who it is on", choices=everyone, default=list(form.scope.ids))
    form.rare = ("resists", "vulnerable")
    return {"name": name_field("A fact of the scene", hint="Deep water"), "on": on} | defence_fields(form)


class NewAspect(ActionForm):
    name = "new_aspect"
    gm_only = True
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
    title = "Scene aspect"
    rule = "M7"

    @property
    def within(self) -> str:
        return f"aspects.{self.item(self.view.table.aspects).id}"

    def fields(self) -> Fields:
        return _aspect_fields(self)


class Dice(ActionForm):
    name = template = "dice"
    title = "Roll dice into the log"
    verb = "Roll the pool"

    def fields(self) -> Fields:
        return {"count": Number("A bigger pool", 1, 20, default=7)}

    def action(self) -> Document:
        return {"do": "roll", "dice": "pool"} | self.values()
