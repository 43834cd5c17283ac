"""The guided steps of a new character's merits and skills."""

from typing import Any

from webapp.engine.steps import counted
from webapp.engine.values import MAX_NAME
from webapp.games.merits.forms.skills import attribute_fields
from webapp.games.merits.forms.toggles import type_options
from webapp.games.merits.rules.part import MAX_BOXES, Merit, Merits
from webapp.games.merits.rules.skills import MAX_SKILL, Skill
from webapp.web.forms.building import BuildStep, Total
from webapp.web.forms.fields import Choice, Fields, Number, name_field

_EXAMPLES = ("Second sight", "Iron lantern", "Moth, a lurcher", "", "")
_SKILLS = ("Brawl", "Sway", "Old lore", "", "", "")


class Tracks(BuildStep[Merits]):
    title = "Merits"
    part = Merits
    help = "Name the gifts, things and friends that you count on. Harm marks their boxes."
    template = "games/merits/build.html"

    def fields(self) -> Fields:
        fields: Fields = {}
        for number, example in enumerate(_EXAMPLES, 1):
            fields[f"merits.{number}.name"] = name_field(f"Merit {number}", number == 1, hint=example)
            fields[f"merits.{number}.boxes"] = Number(f"Boxes of merit {number}", 1, MAX_BOXES, default=Merit.boxes)
        typed = {str(n): self.form.asked(f"merits.{n}.name").strip() for n in range(1, len(_EXAMPLES) + 1)}
        named = [(number, name[:MAX_NAME]) for number, name in typed.items() if name]
        return fields | {
            "merits.weapon": Choice("One that attacks", [("", "None"), *named]),
            "merits.deals": Choice("Its harm", [("", "Untyped"), *type_options(self.form)]),
        }

    def values(self) -> dict[str, Any]:
        *data, weapon, deals = (field.data for field in self)
        tracks = [{"name": name, "boxes": boxes} for name, boxes in zip(data[::2], data[1::2], strict=True)]
        for number, track in enumerate(tracks, 1):
            track["attack"] = {"types": [deals] if deals else []} if str(number) == weapon else None
        return {"merits.tracks": [track for track in tracks if track["name"]]}

    def total(self, part: Merits) -> Total:
        words = f"{'box' if part.all_boxes == 1 else 'boxes'} in {counted(len(part.tracks), 'merit')}"
        return Total(part.all_boxes, words, f"A merit usually has {Merit.boxes}")


class Skills(BuildStep[Merits]):
    title = "Skills"
    part = Merits
    help = "Name what you are good at. Each level is a die."
    template = "games/merits/build_skills.html"

    def fields(self) -> Fields:
        fields: Fields = {}
        for number, example in enumerate(_SKILLS, 1):
            fields[f"skills.{number}.name"] = name_field(f"Skill {number}", False, hint=example)
            fields[f"skills.{number}.level"] = Number(f"Level of skill {number}", 0, MAX_SKILL, default=Skill.level)
        return fields | attribute_fields("merits.")

    def values(self) -> dict[str, Any]:
        given = super().values()
        rows = [(given.pop(f"skills.{n}.name"), given.pop(f"skills.{n}.level")) for n in range(1, len(_SKILLS) + 1)]
        return given | {"merits.skills": [{"name": name, "level": level} for name, level in rows if name]}

    def total(self, part: Merits) -> Total:
        levels = sum(each.level for each in part.skills)
        return Total(levels, f"{'level' if levels == 1 else 'levels'} in {counted(len(part.skills), 'skill')}")
