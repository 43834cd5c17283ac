"""Building and healing the Attributes part."""

from webapp.engine.refusal import Refusal
from webapp.engine.values import MAX_AMOUNT
from webapp.games.trine.rules.attributes import Attribute
<<<<<<< Updated upstream
from webapp.games.trine.rules.part import Trine
=======
from webapp.games.trine.rules.damage_types import DamageType
from webapp.games.trine.rules.house_rules import HouseRules
from webapp.games.trine.rules.part import Trine, Weapon
from webapp.games.trine.rules.stat_blocks.gear_values import ValueReader
>>>>>>> Stashed changes
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import Fields, Number, name_field, range_of


class Attributes(Editor):
    name = "attributes"
    template = "games/trine/attributes.html"
    part = Trine
    within = "trine"
    title = "Base values"
    help = "3 is average. Leave one empty for a dash: the character lacks it altogether."
    rule = "T1"

    @property
    def slot(self) -> str:
        return f"{self.who.id}-trine"

    def fields(self) -> Fields:
        return (
            {f"base.{each}": Number(each.label, *range_of(Trine, "base"), True, "–") for each in Attribute}
            | {f"damage.{each}": Number(f"{each.label} damage", *range_of(Trine, "damage")) for each in Attribute}
            | {"rank": name_field("Rank header", False, 40, "R1/1(27/0)")}
        )


class Heal(ActionForm):
    name = do = "heal"
    template = "games/trine/heal.html"
    part = Trine
    previews = True
    verb = "Heal"
    rule = "T9"

    def fields(self) -> Fields:
        self.title = f"Heal {self.who.name}"
        hurt = {each: lost for each, lost in Trine.of(self.who).damage.items() if lost}
        return {
            f"points.{each}": Number(each.label, 0, MAX_AMOUNT, True, "…", description=f"{lost} lost")
            for each, lost in hurt.items()
        }

    @property
    def ready(self) -> bool:
        return any(field.data for field in self)

    def action(self) -> Document:
        if not self.ready:
            raise Refusal("Tap how many points to heal.")
        points = {name: amount for name, amount in self.values()["points"].items() if amount}
        return {"do": self.do, "who": self.who.id, "points": points}
<<<<<<< Updated upstream
=======


class GearValues(TypedText):
    def __init__(self, label: str, types: Sequence[DamageType], **kwargs: Any) -> None:
        super().__init__(label, render_kw={"autocomplete": "off", "placeholder": "Slashing 2, Cold 1"}, **kwargs)
        self.types = types

    def read(self, text: str) -> dict[str, int]:
        return ValueReader(self.types).read_all(text.strip().removeprefix("(").removesuffix(")"))

    def written(self) -> str:
        values: Mapping[str, int] = self.data or {}
        return ", ".join(f"{titled(name)} {amount}" for name, amount in values.items())


def _gear_fields(form: ActionForm, kind: str) -> Fields:
    values, label = ("against", "Protects against") if kind == "armor" else ("deals", "Deals")
    return {
        "name": name_field("Name"),
        values: GearValues(label, HouseRules.of(form.settings).damage_types),
        "points": Number("Build points paid", *range_of(Weapon, "points"), True),
    }


class NewGear(ActionForm):
    name = "new_gear"
    template = "games/trine/gear.html"
    part = Trine
    verb = "Add"
    rule = "T12"

    @property
    def kind(self) -> str:
        return "weapons" if self.scope.item == "weapons" else "armor"

    @property
    def slot(self) -> str:
        return f"{self.who.id}-gear"

    def fields(self) -> Fields:
        self.title = "New armor" if self.kind == "armor" else "New weapon"
        return _gear_fields(self, self.kind)

    def action(self) -> Document:
        return {"do": "add", "who": self.who.id, "to": f"trine.{self.kind}", "item": self.values()}


class ArmorEditor(ItemEditor):
    name = "armor"
    template = "games/trine/gear.html"
    part = Trine
    title = "Armor"
    rule = "T12"
    among = "trine.armor"

    def fields(self) -> Fields:
        return _gear_fields(self, self.name) | ({"worn": BooleanField("Worn")} if self.name == "armor" else {})


class WeaponEditor(ArmorEditor):
    name = "weapons"
    title = "Weapon"
    among = "trine.weapons"
>>>>>>> Stashed changes
