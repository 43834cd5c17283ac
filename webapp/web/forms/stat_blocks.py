"""Pasting stat blocks (T11)."""

from typing import ClassVar

from wtforms import Field

from webapp.rules.refusal import Refusal
from webapp.rules.settings import Part
from webapp.rules.trine.damage import trine_of
from webapp.rules.trine.stat_blocks import GearBlock, read_lines, with_gear_as, write_sheet
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Fields, Pick, text_field

_KINDS = [("armor", "Armor"), ("weapons", "Weapon")]
_EXAMPLE = "M3(3/3/3)-B4(5/3/4)-S3(3/3/3)\nBrigandine (2H/2C/4P)\nWeapon: Sabre (S2)"


class StatBlockForm(ActionForm):
    """A box for stat blocks, with a switch between armor and weapon for each piece of gear in it."""

    previews: ClassVar[bool] = True
    box: ClassVar[str]

    def add_stat_block(self, label: str) -> None:
        self.add({self.box: text_field(label, 3, _EXAMPLE)}, self.sent)
        # What the line says is in the name, so that typing a label in front of it resets its switch.
        self._switches = {
            f"into.{n}.{gear.into}": Pick(gear.name, _KINDS, default=gear.into or "armor")
            for n, gear in enumerate(self._gear())
        }
        self.add(self._switches, self.sent)

    def _gear(self) -> list[GearBlock]:
        try:
            blocks = read_lines(self[self.box].data, self.settings.damage_types)
        except Refusal:  # The action meets it again, and shows it.
            return []
        return [block for block in blocks if isinstance(block, GearBlock)]

    def stat_block(self) -> str:
        """The text, with each piece of gear saying what it was switched to."""
        text, kinds = str(self[self.box].data), [self[name].data for name in self._switches]
        return with_gear_as(text, kinds, self.settings.damage_types) if kinds else text

    def field_at_fault(self, refusal: Refusal) -> Field | None:
        return self[self.box] if refusal.rule == "T11" else super().field_at_fault(refusal)


class Paste(StatBlockForm):
    name = do = template = "paste"
    part = Part.TRINE
    box = "text"
    title = "Stat block"
    rule = "T11"

    def fields(self) -> Fields:
        self.written = write_sheet(trine_of(self.who), self.settings.damage_types)
        self.add_stat_block("Paste or type Attributes and gear, one to a line")
        return {}

    @property
    def ready(self) -> bool:
        return bool(self["text"].data.strip())

    def action(self) -> Document:
        return {"do": self.do, "who": self.who.id, "text": self.stat_block()}
