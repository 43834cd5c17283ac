"""New characters, and a character's name and notes."""

from webapp.engine.cast import AddCharacter
from webapp.games.merits.rules.part import MAX_BOXES
from webapp.games.parts import Part
from webapp.games.pulp.forms.editors import RANKS
from webapp.games.trine.forms.stat_blocks import StatBlockForm
from webapp.games.trine.rules.part import Trine
from webapp.games.trine.rules.stat_blocks.reader import read_block
from webapp.play.visibility import View
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import Chips, Choice, Fields, Number, Pick, name_field, range_of, text_field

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
        parts = self.sent.getlist("parts") if self.sent else self.settings.parts
        block = self.read_box()
        pasted_name = block.name if block else ""
        # A stat block that cannot be read may hold the name, so its fault is the one to show.
        unread = block is None and bool(self.asked(self.box).strip())
        name = name_field("Name", required=not (pasted_name or unread), hint=pasted_name)
        self.add({"name": name}, self.sent)
        if Part.TRINE in parts or self.asked(self.box).strip():
            self.add_stat_block("Stat block, if you have one", block, Trine())
        self.add({"count": Number("How many", *range_of(AddCharacter, "count"), default=1)}, self.sent)
        by_part = {
            Part.MERITS: ("boxes", Number("Boxes of Toughness", 0, MAX_BOXES, True, default=5)),
            Part.PULP: ("courage", Choice("Courage, which sets its Stress boxes", RANKS, default="poor")),
        }
        self.add(dict(asked for part, asked in by_part.items() if part in parts), self.sent)
        self.add({"shown": Pick("Players see", _SHOWN, default="nothing")}, self.sent)
        self.rare = ("parts",)
        if block and not (self["name"].data or pasted_name or self.missing):
            self.missing = "Name the foe to see what the stat block makes."
        return {"parts": parts_field(self, "What goes on the sheet")}

    @property
    def ready(self) -> bool:
        return bool(self.asked(self.box).strip())

    def action(self) -> Document:
        text = self[self.box].data.strip() if self.box in self else ""
        name = self["name"].data or read_block(text, self.settings.damage_types).name
        foe, parts = {"name": name, "kind": "npc", "shown": self["shown"].data}, self["parts"].data
        if "boxes" in self and self["boxes"].data:
            foe["merits"] = {"tracks": [{"name": "Toughness", "boxes": self["boxes"].data}]}
        if "courage" in self:
            foe["pulp"] = {"abilities": {"courage": self["courage"].data}}
        if text:
            foe["trine"] = {}
        return {
            "do": "add_character",
            "character": foe,
            "parts": parts,
            "stat_block": text,
            "gear_kinds": self.gear_kinds(),
            "count": self["count"].data,
            "numbered": True,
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
