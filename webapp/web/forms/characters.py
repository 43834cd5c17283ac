"""New foes, and a character's name and notes."""

from collections.abc import Sequence

from wtforms import BooleanField

from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import Chips, Choice, Fields, Options, Pick, name_field
from webapp.web.forms.foes import SHOWN, FoeForm
from webapp.web.forms.story import concept_fields, notes_fields
from webapp.web.http.access import host


def _inert_field() -> Fields:
    return {"inert": BooleanField("Takes no turns, as a door or a goal")}


def part_options() -> Options:
    return [(key, game.part.label) for key, game in host().book.games.items()]


def parts_field(form: ActionForm, label: str) -> Fields:
    """A table of one game has nothing to choose."""
    played = [option for option in part_options() if option[0] in form.view.table.parts_in_play]
    return {"parts": Chips(label, played, default=list(map(str, form.settings.parts)))} if len(played) > 1 else {}


class NewFoe(FoeForm):
    rare = ("concept", "inert", "parts")

    def add_name(self) -> None:
        self.add({"name": name_field("Name")}, self.sent)

    def part_fields(self) -> Fields:
        """What the games ask about a foe who has their part."""
        return {}

    def fields(self) -> Fields:
        choice = parts_field(self, "What goes on the sheet")
        was_asked = choice and ("parts" in self.claimed or self.asked("parts"))
        self.parts: Sequence[str] = self.sent.getlist("parts") if self.sent and was_asked else self.settings.parts
        self.add_name()
        return self.count_field() | self.part_fields() | self.shown_field() | concept_fields() | _inert_field() | choice

    def foe(self) -> Document:
        about = {"name": self["name"].data, "kind": "npc", "concept": self["concept"].data, "inert": self["inert"].data}
        return about | self.placing | {"benched": bool(self.encounter)}

    def action(self) -> Document:
        copies = {"count": self["count"].data, "numbered": True}
        return {"do": "add_character", "character": self.foe(), "parts": list(self.parts)} | copies


class About(Editor):
    name = "about"
    template = "forms/about.html"
    title = "Name and notes"

    @property
    def slot(self) -> str | None:
        return None if self.scope.from_dashboard else f"{self.who.id}-about"

    def fields(self) -> Fields:
        fields: Fields = {"name": name_field("Name")} | concept_fields()
        if self.gm and not self.who.is_pc:
            fields |= {"shown": Pick("Players see", SHOWN)} | _inert_field()
        fields |= notes_fields(self.gm)
        if self.gm:
            fields |= {"kind": Choice("Kind", [("pc", "Player character"), ("npc", "NPC, foe or object")])}
        return fields
