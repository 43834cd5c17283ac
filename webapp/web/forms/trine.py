"""Building and healing the Attributes part."""

from functools import cached_property
from typing import ClassVar

from wtforms import BooleanField

from webapp.rules.refusal import Refusal
from webapp.rules.settings import Part
from webapp.rules.trine.attributes import Attribute
from webapp.rules.trine.damage import trine_of
from webapp.rules.trine.part import Gear
from webapp.rules.trine.stat_blocks import GearBlock, read_lines, write_gear, write_sheet
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import Fields, GearValues, Number, Pick, name_field, text_field

_KINDS = [("armor", "Armor"), ("weapons", "Weapon")]


class Attributes(Editor):
    name = template = "attributes"
    part = Part.TRINE
    within = "trine"
    title = "Base values"
    help = "3 is average. Leave one empty for a dash: the character lacks it altogether."
    rule = "T1"

    @property
    def slot(self) -> str:
        return f"{self.own.id}-trine"

    def fields(self) -> Fields:
        return (
            {f"base.{each}": Number(each.label, 0, 100, True, "–") for each in Attribute}
            | {f"damage.{each}": Number(f"{each.label} damage", 0, 100) for each in Attribute}
            | {"rank": name_field("Rank header", False, 40, "R1/1(27/0)")}
        )


class Heal(ActionForm):
    name = do = template = "heal"
    part = Part.TRINE
    previews = True
    verb = "Heal"
    rule = "T9"

    def fields(self) -> Fields:
        self.title = f"Heal {self.own.name}"
        hurt = [each for each, damage in trine_of(self.own).damage.items() if damage]
        return {f"points.{each}": Number(each.label, 0, 999, True, "…") for each in hurt}

    @property
    def ready(self) -> bool:
        return any(field.data for field in self)

    def action(self) -> Document:
        if not self.ready:
            raise Refusal("Tap how many points to heal.")
        points = {name: amount for name, amount in self.values()["points"].items() if amount}
        return {"do": self.do, "who": self.who.id, "points": points}


def _gear_fields(form: ActionForm, kind: str) -> Fields:
    types = form.settings.damage_types
    return {
        "name": name_field("Name"),
        "against" if kind == "armor" else "deals": GearValues(
            "Protects against" if kind == "armor" else "Deals", types
        ),
        "points": Number("Build points paid", 0, 999, True),
    }


class NewGear(ActionForm):
    name = "new_gear"
    template = "gear"
    part = Part.TRINE
    verb = "Add"
    rule = "T12"

    @property
    def kind(self) -> str:
        return "weapons" if self.scope.item == "weapons" else "armor"

    @property
    def slot(self) -> str:
        return f"{self.own.id}-gear"

    def fields(self) -> Fields:
        self.title = "New armor" if self.kind == "armor" else "New weapon"
        return _gear_fields(self, self.kind)

    def action(self) -> Document:
        return {"do": "add", "who": self.who.id, "to": f"trine.{self.kind}", "item": self.values()}


class ArmorEditor(Editor):
    name = "armor"
    template = "gear"
    part = Part.TRINE
    title = "Armor"
    rule = "T12"

    @property
    def gear(self) -> Gear:
        found: Gear = self.item(getattr(trine_of(self.own), self.name))
        return found

    @property
    def within(self) -> str:
        return f"trine.{self.name}.{self.scope.item}"

    @property
    def slot(self) -> str:
        return f"{self.own.id}-{self.name}-{self.gear.id}"

    def fields(self) -> Fields:
        return _gear_fields(self, self.name) | ({"worn": BooleanField("Worn")} if self.name == "armor" else {})


class WeaponEditor(ArmorEditor):
    name = "weapons"
    title = "Weapon"


class StatBlockForm(ActionForm):
    """A box for stat blocks, with a switch between armor and weapon for each piece of gear in it."""

    previews: ClassVar[bool] = True
    box: ClassVar[str]

    def add_stat_block(self, label: str) -> None:
        hint = "M3(3/3/3)-B4(5/3/4)-S3(3/3/3)\nBrigandine (2H/2C/4P)\nWeapon: Sabre (S2)"
        self.add({self.box: text_field(label, 3, hint)}, self.sent)
        for name, block in self._gear.items():
            self.add({name: Pick(block.name, _KINDS, default=block.into or "armor")}, self.sent)

    @cached_property
    def _lines(self) -> list[tuple[str, GearBlock | None]]:
        text = self[self.box].data
        try:
            read_lines(text, self.settings.damage_types)
        except Refusal:
            return []
        lines = [line for line in text.splitlines() if any(letter.isalnum() for letter in line)]
        blocks = (read_lines(line, self.settings.damage_types)[0] for line in lines)
        return [
            (line, block if isinstance(block, GearBlock) else None) for line, block in zip(lines, blocks, strict=True)
        ]

    @property
    def _gear(self) -> dict[str, GearBlock]:
        return {f"into.{n}.{block.into}": block for n, (_, block) in enumerate(self._lines) if block}

    def stat_block(self) -> str:
        """The text, with each line of gear saying what it was switched to."""
        types = self.settings.damage_types
        lines = [
            write_gear(block.name, block.values, self[f"into.{n}.{block.into}"].data, types) if block else line
            for n, (line, block) in enumerate(self._lines)
        ]
        return "\n".join(lines) or str(self[self.box].data)

    def refuse(self, refusal: Refusal) -> None:
        if refusal.rule == "T11":
            self[self.box].errors = [str(refusal)]
        else:
            super().refuse(refusal)


class Paste(StatBlockForm):
    name = do = template = "paste"
    part = Part.TRINE
    box = "text"
    title = "Stat block"
    rule = "T11"

    def fields(self) -> Fields:
        self.written = write_sheet(trine_of(self.own), self.settings.damage_types)
        self.add_stat_block("Paste or type Attributes and gear, one to a line")
        return {}

    @property
    def ready(self) -> bool:
        return bool(self["text"].data.strip())

    def action(self) -> Document:
        return {"do": self.do, "who": self.who.id, "text": self.stat_block()}
