"""New characters, and a character's name and notes."""

from webapp.play.sight import View
from webapp.rules.merits.part import MAX_BOXES
from webapp.rules.settings import Part
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import Chips, Choice, Fields, Number, Pick, name_field, text_field
from webapp.web.forms.stat_blocks import StatBlockForm

_SHOWN = [("nothing", "Nothing"), ("name", "Name only"), ("everything", "Everything")]


def parts_field(form: ActionForm, label: str) -> Chips:
    return Chips(
        label, choices=[(part.value, part.label) for part in Part], default=list(map(str, form.settings.parts))
    )


class NewHero(ActionForm):
    name = "new_hero"
    on_own_sheet = False
    title = "New character"
    verb = "Make the sheet"

    def fields(self) -> Fields:
        return {"name": name_field("Name"), "parts": parts_field(self, "What goes on the sheet")}

    def action(self) -> Document:
        return {"do": "add_character", "character": {"name": self["name"].data}, "parts": self["parts"].data}

    def next_screen(self, view: View) -> str:
        return f"/sheet/{view.table.characters[-1].id}"


class NewFoe(StatBlockForm):
    name = "new_foe"
    gm_only = True
    on_own_sheet = False
    box = "stat_block"
    title = "New foe"
    verb = "Add"
    rule = "T11"

    def fields(self) -> Fields:
        first = {
            "name": name_field("Name"),
            "count": Number("How many", 1, 50, default=1),
            "boxes": Number(
                "Boxes of Toughness", 0, MAX_BOXES, True, default=5 if Part.MERITS in self.settings.parts else None
            ),
            "shown": Pick("Players see", _SHOWN, default="nothing"),
        }
        self.add(first, self.sent)
        self.add_stat_block("Stat block, if you have one")
        self.rare = ("parts",)
        if self["stat_block"].data.strip() and not self["name"].data:
            self.missing = "Name the foe to see what the stat block makes."
        return {"parts": parts_field(self, "What goes on the sheet")}

    @property
    def ready(self) -> bool:
        return bool(self["name"].data and self["stat_block"].data.strip())

    def action(self) -> Document:
        foe, parts = {"name": self["name"].data, "kind": "npc", "shown": self["shown"].data}, self["parts"].data
        if self["boxes"].data and Part.MERITS in parts:
            foe["merits"] = {"tracks": [{"name": "Toughness", "boxes": self["boxes"].data}]}
        if text := self.stat_block().strip():
            foe["trine"] = {}
        return {
            "do": "add_character",
            "character": foe,
            "parts": parts,
            "stat_block": text,
            "count": self["count"].data,
        }


class About(Editor):
    name = template = "about"
    title = "Name and notes"

    @property
    def slot(self) -> str | None:
        return None if self.scope.from_dashboard else f"{self.who.id}-about"

    def fields(self) -> Fields:
        fields: Fields = {"name": name_field("Name")}
        if self.gm and not self.who.is_pc:
            fields |= {"shown": Pick("Players see", _SHOWN)}
        fields |= {"notes": text_field("Notes")}
        if self.gm:
            fields |= {"gm_notes": text_field("GM's notes, which players never see")}
            fields |= {"kind": Choice("Kind", [("pc", "Player character"), ("npc", "NPC, foe or object")])}
        return fields
