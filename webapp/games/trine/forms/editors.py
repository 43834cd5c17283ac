"""Building and healing the Attributes part."""

from webapp.engine.refusal import Refusal
from webapp.engine.values import MAX_AMOUNT
from webapp.games.trine.rules.attributes import Attribute
from webapp.games.trine.rules.part import Trine
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import Editor
from webapp.web.forms.fields import Fields, Number, Stepper, name_field, range_of


class Attributes(Editor):
    name = "attributes"
    template = "games/trine/attributes.html"
    part = Trine
    within = "trine"
    title = "Base values"
    help = "Leave one empty if they lack it."
    rule = "T1"
    opens_in = "trine"

    def fields(self) -> Fields:
        return (
            {f"base.{each}": Stepper(each.label, *range_of(Trine, "base"), True, "–") for each in Attribute}
            | {f"damage.{each}": Number(f"{each.label} damage", *range_of(Trine, "damage")) for each in Attribute}
            | {f"spent.{each}": Number(f"{each.label} spent", *range_of(Trine, "spent")) for each in Attribute}
            | {"wildcards": Stepper("Wildcards", *range_of(Trine, "wildcards"))}
            | {"wildcards_used": Number("Wildcards used", *range_of(Trine, "wildcards_used"))}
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
        self.lost = {f"points.{each}": lost for each, lost in hurt.items()}
        return {f"points.{each}": Number(each.label, 0, MAX_AMOUNT, True, "…") for each in hurt}

    @property
    def ready(self) -> bool:
        return any(field.data for field in self)

    def action(self) -> Document:
        if not self.ready:
            raise Refusal("Tap how many points to heal.")
        points = {name: amount for name, amount in self.values()["points"].items() if amount}
        return {"do": self.do, "who": self.who.id, "points": points}
