"""Armor and weapons, picked from the table's types or written in the game's notation."""

from typing import Any, ClassVar

from wtforms import BooleanField

from webapp.engine.steps import titled
from webapp.games.trine.rules import conversion
from webapp.games.trine.rules.armor import made_worse
from webapp.games.trine.rules.attributes import ASPECT_NAMES
from webapp.games.trine.rules.damage_types import known_type, opposite_of
from webapp.games.trine.rules.house_rules import HouseRules
from webapp.games.trine.rules.part import Armor, Trine, Weapon, points_for
from webapp.games.trine.rules.stat_blocks.gear_values import ValueReader
from webapp.store.documents import Document
from webapp.web.forms.adding import Adder
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import ItemEditor
from webapp.web.forms.fields import Fields, Number, TypedText, name_field, range_of

_FEW_TYPES = 8


class GearValues(TypedText):
    """What a piece stops or deals. The picker's buttons rewrite its text, so its form must be one that is redrawn."""

    def __init__(
        self, settings: HouseRules, protects: bool, others: Trine | None = None, whole: bool = True, **kwargs: Any
    ) -> None:
        """`others` is what else is worn, and `whole` is whether a whole Aspect may be picked."""
        render_kw = {"autocomplete": "off", "placeholder": "Slashing 2, Cold 1"}
        super().__init__("Stops" if protects else "Deals", render_kw=render_kw, **kwargs)
        self.settings, self.protects, self.others, self.whole = settings, protects, others, whole

    def read(self, text: str) -> dict[str, int]:
        return ValueReader(self.settings.damage_types).read_all(text.strip().removeprefix("(").removesuffix(")"))

    def written(self) -> str:
        return ", ".join(f"{titled(name)} {amount}" for name, amount in self.picked.items())

    def _value(self) -> str:
        return super()._value() if self.process_errors else self.written()

    @property
    def picked(self) -> dict[str, int]:
        return self.data or {}

    @property
    def points(self) -> int:
        return points_for(self.picked)

    @property
    def worse(self) -> dict[str, int]:
        return made_worse(self.picked, self.settings, self.others) if self.protects else {}

    def opposite(self, name: str) -> str | None:
        kind = known_type(name, self.settings.damage_types)
        return opposite_of(kind, self.settings.damage_types) if kind else None

    def aspect(self, name: str) -> str:
        kind = known_type(name, self.settings.damage_types)
        return kind.aspect if kind else name

    def offered(self) -> tuple[list[str], list[str]]:
        """The names that show at once, and those that are folded away: with many types, the ones with an opposite."""
        names = [kind.name for kind in self.settings.damage_types]
        usual = names if len(names) <= _FEW_TYPES else [name for name in names if not self.opposite(name)][:_FEW_TYPES]
        return usual, [name for name in names if name not in usual]


def _gear_fields(form: ActionForm, kind: str, others: Trine) -> Fields:
    return {
        "name": name_field("Name"),
        "against" if kind == "armor" else "deals": GearValues(HouseRules.of(form.settings), kind == "armor", others),
        "points": Number("Build points paid", *range_of(Weapon, "points"), True),
    }


def _beside(piece: Armor | Weapon, trine: Trine) -> Trine:
    return Trine(armor=tuple(each for each in trine.armor if each is not piece))


class NewGear(Adder):
    name = "new_gear"
    template = "games/trine/gear.html"
    part = Trine
    rule = "T12"
    opens_in = "gear"

    @property
    def kind(self) -> str:
        return "weapons" if self.scope.item == "weapons" else "armor"

    def fields(self) -> Fields:
        self.title = "New armor" if self.kind == "armor" else "New weapon"
        self.among = f"trine.{self.kind}"
        return _gear_fields(self, self.kind, Trine.of(self.who))

    def new_item(self) -> Document:
        return {name: value for name, value in self.values().items() if value is not None}


class ArmorEditor(ItemEditor):
    name = "armor"
    template = "games/trine/gear.html"
    part = Trine
    title = "Armor"
    rule = "T12"
    among = "trine.armor"

    def fields(self) -> Fields:
        fields = _gear_fields(self, self.name, _beside(self.subject, Trine.of(self.who)))
        return fields | ({"worn": BooleanField("Worn")} if self.name == "armor" else {})


class WeaponEditor(ArmorEditor):
    name = "weapons"
    title = "Weapon"
    among = "trine.weapons"


class ConvertArmor(ActionForm):
    name = do = "convert_armor"
    template = "games/trine/convert.html"
    part = Trine
    previews: ClassVar[bool] = True
    verb = "Convert"
    rule = "T12"

    @property
    def armor(self) -> Armor:
        return self.item(Trine.of(self.who).armor)

    def fields(self) -> Fields:
        conversion.check_convertible(self.armor)
        self.title = f"Turn {self.armor.name} into types"
        typed = {name: amount for name, amount in self.armor.against.items() if name not in ASPECT_NAMES}
        others = _beside(self.armor, Trine.of(self.who))
        return {"against": GearValues(HouseRules.of(self.settings), True, others, whole=False, default=typed)}

    @property
    def ready(self) -> bool:
        return bool(self["against"].data)

    def action(self) -> Document:
        return super().action() | {"armor": self.armor.id}
