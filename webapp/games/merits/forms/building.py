"""The guided step of a new character's merits."""

from typing import Any

from webapp.engine.steps import counted
from webapp.games.merits.rules.part import MAX_BOXES, Merit, Merits
from webapp.web.forms.building import BuildStep, Total
from webapp.web.forms.fields import Fields, Number, name_field

_EXAMPLES = ("Second sight", "Iron lantern", "Moth, a lurcher", "", "")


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
        return fields

    def values(self) -> dict[str, Any]:
        data = [field.data for field in self]
        rows = zip(data[::2], data[1::2], strict=True)
        return {"merits.tracks": [{"name": name, "boxes": boxes} for name, boxes in rows if name]}

    def total(self, part: Merits) -> Total:
        words = f"{'box' if part.all_boxes == 1 else 'boxes'} in {counted(len(part.tracks), 'merit')}"
        return Total(part.all_boxes, words, f"A merit usually has {Merit.boxes}")
