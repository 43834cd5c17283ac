"""Poisoning someone, and curing them."""

from typing import get_args

from wtforms import DataList

from webapp.engine.refusal import Refusal
from webapp.engine.steps import listed
from webapp.games.merits.rules.harm_types import harm_type_names
from webapp.games.merits.rules.house_rules import HouseRules
from webapp.games.merits.rules.making import check_poison
from webapp.games.merits.rules.part import MAX_BOXES, Felt, Merits, Pattern
from webapp.games.merits.rules.poisons import antidotes_for, treatable
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import ItemEditor
from webapp.web.forms.fields import Choice, Fields, Pick, Stepper, name_field, options_of, phrase_field
from webapp.web.forms.victims import can_be_hit

_EFFECTS = ["Truth serum", "Sickness", "Hallucinations", "Drowsiness", "Paralysis", "Fear", "Blindness"]
_PATTERNS = {
    Pattern.PERSISTENT: "Persistent: steady throughout",
    Pattern.DIMINISHING: "Diminishing: worst at first",
    Pattern.WORSENING: "Worsening: builds up",
    Pattern.COUNTDOWN: "Countdown: all at the end",
}


def poison_fields(form: ActionForm, prefix: str) -> Fields:
    harms = [
        ("", "None: it has an effect instead"),
        *options_of(harm_type_names(HouseRules.of(form.settings).harm_types)),
    ]
    fields = {
        "name": name_field("The poison's name"),
        "pattern": Choice("Pattern", [(str(key), label) for key, label in _PATTERNS.items()], default="persistent"),
        "boxes": Stepper("Ticks", 2, MAX_BOXES, default=4),
        "harm": Choice("Harm", harms),
        "effect": phrase_field("Effect, if it does no harm", datalist=DataList(_EFFECTS)),
        "trigger": name_field(
            "Trigger", default="night", description="The clock ticks it if this is “night”. Otherwise you do."
        ),
    }
    return {prefix + name: field for name, field in fields.items()}


class NewPoison(ActionForm):
    name = do = "poison"
    gm_only = True
    on_own_sheet = False
    verb = "Poison"
    rule = "M10"

    def fields(self) -> Fields:
        self.victims = [who for who in self.scope.present() if self.view.table.character(who.id).part(Merits)]
        if not self.victims:
            raise Refusal("Tick someone who has Merits first.")
        self.title = f"Poison {listed(who.name for who in self.victims)}"
        return poison_fields(self, "poison.")

    def action(self) -> Document:
        values = self.values()
        check_poison(values["poison"])
        return {"do": self.do, "who": [who.id for who in self.victims]} | values


class Dose(ActionForm):
    name = "dose"
    part = Merits
    previews = True
    verb = "Give the dose"
    rule = "M11"

    def fields(self) -> Fields:
        self.title = f"A dose of {self.item(Merits.of(self.who).tracks).name}"
        able = [who for who in self.view.everyone if can_be_hit(who, Merits)]
        return {"victim": Pick("For whom", [(who.id, who.name) for who in able])}

    @property
    def ready(self) -> bool:
        return bool(self["victim"].data)

    def action(self) -> Document:
        if not self.ready:
            raise Refusal("Tap who gets the dose.")
        return {"do": "poison", "who": self["victim"].data, "holder": self.who.id, "merit": self.scope.item}


class Antidote(ActionForm):
    """Opened from an antidote: every poison in sight that it could negate."""

    name = do = "antidote"
    part = Merits
    previews = True
    verb = "Give the dose"
    rule = "M11"

    def fields(self) -> Fields:
        remedy = self.item(Merits.of(self.who).tracks)
        self.title = f"A dose of {remedy.name}"
        cases = [
            (f"{who.id} {poison.id}", f"{who.name}: {poison.name}")
            for who in sorted(self.scope.sheets(), key=lambda who: who.id != self.who.id)
            if can_be_hit(who, Merits)
            for poison in treatable(who)
            if remedy in antidotes_for(self.who, poison)
        ]
        if not cases:
            raise Refusal(f"Nobody has a poison that {remedy.name} would help with.", "M11")
        return {"case": Pick("Against", cases, default=cases[0][0])}

    def action(self) -> Document:
        who, poison = self["case"].data.split()
        return {"do": self.do, "who": who, "poison": poison, "holder": self.who.id, "merit": self.scope.item}


class PoisonEditor(ItemEditor):
    name = "poison_track"
    template = "games/merits/poison_track.html"
    part = Merits
    title = "Poison"
    rule = "M10"
    among = "merits.poisons"

    def fields(self) -> Fields:
        levels = [("", "None yet"), *options_of(get_args(Felt))]
        rare = poison_fields(self, "") | {"latest": Choice("Its latest tick", levels)}
        self.rare = tuple(rare)
        return {
            "ticks": Stepper("Ticks so far", 0, MAX_BOXES),
            "blocked": Stepper("Ticks negated ahead", 0, MAX_BOXES),
        } | rare
