"""Pasting stat blocks (T11)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar
from zlib import crc32

from wtforms import Field, HiddenField
from wtforms.validators import ValidationError

from webapp.engine.refusal import Refusal
from webapp.engine.steps import listed
from webapp.engine.values import MAX_TEXT, match_key
from webapp.games.trine.rules.attributes import Attribute
from webapp.games.trine.rules.house_rules import HouseRules
from webapp.games.trine.rules.part import AVERAGE, Trine
from webapp.games.trine.rules.paste import kind_of
from webapp.games.trine.rules.stat_blocks.copied_text import excerpt
from webapp.games.trine.rules.stat_blocks.pieces import GearBlock
from webapp.games.trine.rules.stat_blocks.reader import MAX_PIECES, StatBlock, read_block
from webapp.games.trine.rules.stat_blocks.writer import write_sheet
from webapp.store.documents import Document
from webapp.web.forms import characters
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Fields, Pick, Stepper, name_field, range_of, text_field

_KINDS = [("armor", "Armor"), ("weapons", "Weapon")]
_SKIPS_SHOWN = 4
_EXAMPLE = "M3(3/3/3)-B4(5/3/4)-S3(3/3/3)\nArmor: Brigandine (2H/2C/4P)\nWeapon: Sabre (S2)"


def _chosen(_form: Any, field: Field) -> None:
    if field.data is None:
        raise ValidationError("Say whether this is armor or a weapon.")


def _skipped(block: StatBlock | None) -> str:
    """The steps say this too, but on a phone their end is out of sight."""
    if not (block and block.skipped):
        return ""
    more = [f"{len(block.skipped) - _SKIPS_SHOWN} more"] if len(block.skipped) > _SKIPS_SHOWN else []
    return f"Skipped: {listed([*(excerpt(text, 30) for text in block.skipped[:_SKIPS_SHOWN]), *more])}."


def _switch_names(gear: Sequence[GearBlock]) -> Iterator[str]:
    """A switch is named for its piece, so that it moves with it, and for its label, so that a new label resets it."""
    seen = Counter[str]()
    for each in gear:
        name, values = (crc32(ascii(part).encode()) for part in (match_key(each.name), sorted(each.values.items())))
        key = f"into.{each.into or 'any'}.{name:x}.{values:x}"
        seen[key] += 1
        yield f"{key}.{seen[key]}"


def _inherited(name: str, orphans: dict[str, str]) -> str | None:
    """What a piece was switched to before either its name or its values were corrected."""
    _, label, called, values, _ = name.split(".")
    for old in orphans:
        if old.startswith(f"into.{label}.") and (f".{called}." in old or f".{values}." in old):
            return orphans.pop(old)
    return None


class StatBlockForm(ActionForm):
    """A box for a stat block, with a switch between armor and weapon for each piece of gear in it."""

    previews: ClassVar[bool] = True
    box: ClassVar[str]
    switches: tuple[str, ...] = ()

    def read(self, text: str) -> StatBlock:
        return read_block(text, HouseRules.of(self.settings).damage_types, True)

    def read_box(self) -> StatBlock | None:
        try:
            text = self.asked(self.box).replace("\r\n", "\n")
            return self.read(text) if len(text) <= MAX_TEXT else None
        except Refusal:  # The action meets it again, and shows it.
            return None

    def add_stat_block(self, label: str, block: StatBlock | None, on_sheet: Trine) -> None:
        self.add({self.box: text_field(label, 3, _EXAMPLE, description=_skipped(block))}, self.sent)
        names = [name for name in self.sent or () if name.startswith("into.") and self.asked(name) in dict(_KINDS)]
        sent = {name: self.asked(name) for name in names[: 2 * MAX_PIECES]}
        if block is None:
            # Half-typed text has no pieces to show, and the choices wait for them to come back.
            self.add({name: HiddenField(default=kind) for name, kind in sent.items()}, self.sent)
            return
        self.switches = tuple(_switch_names(block.gear))
        orphans = {name: kind for name, kind in sent.items() if name not in self.switches}
        for name, gear in zip(self.switches, block.gear, strict=True):
            default = (name not in sent and _inherited(name, orphans)) or kind_of(gear, on_sheet)
            self.add({name: Pick(gear.name, _KINDS, default=default, validators=[_chosen])}, self.sent)
        self.add({name: HiddenField(default=kind) for name, kind in orphans.items()}, self.sent)
        if unchosen := [str(self[name].label.text) for name in self.switches if self[name].data is None]:
            self.missing = f"Choose Armor or Weapon for {listed(unchosen)}."

    def reading(self) -> Document:
        """How the action is to read the text."""
        return {"gear_kinds": [self[name].data for name in self.switches], "lenient": True}

    def field_at_fault(self, refusal: Refusal) -> Field | None:
        return self[self.box] if refusal.rule == "T11" else super().field_at_fault(refusal)


class Paste(StatBlockForm):
    name = do = "paste"
    template = "games/trine/paste.html"
    part = Trine
    box = "text"
    title = "Stat block"
    rule = "T11"

    def fields(self) -> Fields:
        trine = Trine.of(self.who)
        self.written = write_sheet(trine, HouseRules.of(self.settings).damage_types)
        self.add_stat_block("Paste or type Attributes and gear", self.read_box(), trine)
        return {}

    @property
    def ready(self) -> bool:
        return bool(self["text"].data.strip())

    def action(self) -> Document:
        return {"do": self.do, "who": self.who.id, "text": self["text"].data, "replace": True} | self.reading()


class NewFoe(StatBlockForm, characters.NewFoe):
    box = "stat_block"

    def add_name(self) -> None:
        block = self.read_box()
        self.has_attributes = bool(block and block.character)
        pasted_name = block.name if block else ""
        # A stat block that cannot be read may hold the name, so its fault is the one to show.
        unread = block is None and self.ready
        self.add({"name": name_field("Name", required=not (pasted_name or unread), hint=pasted_name)}, self.sent)
        if Trine.key in self.parts or self.ready:
            self.rule = "T11"
            self.add_stat_block("Stat block, if you have one", block, Trine())
        if block and not (self["name"].data or pasted_name or self.missing):
            self.missing = "Name the foe to see what the stat block makes."

    def part_fields(self) -> Fields:
        every = Stepper("Every Attribute", *range_of(Trine, "base"), default=AVERAGE)
        return super().part_fields() | ({"every": every} if Trine.key in self.parts and not self.has_attributes else {})

    @property
    def ready(self) -> bool:
        return bool(self.asked(self.box).strip())

    @property
    def text(self) -> str:
        return str(self[self.box].data).strip() if self.box in self else ""

    def foe(self) -> Document:
        name = self["name"].data or self.read(self.text).name
        part = {"base": dict.fromkeys(Attribute, self["every"].data)} if "every" in self else {}
        return super().foe() | {"name": name} | ({Trine.key: part | {"wildcards": 0}} if part or self.text else {})

    def action(self) -> Document:
        return super().action() | {"stat_block": self.text} | self.reading()
