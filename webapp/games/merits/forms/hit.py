"""Dealing harm, and choosing where it lands."""

from wtforms import BooleanField

from webapp.engine.sheet import Character
from webapp.engine.steps import counted, titled
from webapp.games.merits.rules.harm import Harm
from webapp.games.merits.rules.harm_types import Level
from webapp.games.merits.rules.house_rules import HouseRules
from webapp.games.merits.rules.making import details_wanted
from webapp.games.merits.rules.part import Merits
from webapp.games.merits.rules.placing import HarmOffer
from webapp.games.merits.rules.resistance import types_against
from webapp.store.documents import Document
from webapp.web.forms.choices import Chooser
from webapp.web.forms.fields import (
    Chips,
    Choice,
    Fields,
    Number,
    Options,
    Pick,
    name_field,
    options_of,
    phrase_field,
    range_of,
)
from webapp.web.forms.victims import HitForm, can_be_hit

MOST_TYPES_OFFERED = 300


class Placing(Chooser[HarmOffer]):
    template = "games/merits/placing.html"

    @staticmethod
    def way_out(offer: HarmOffer) -> str:
        return "" if offer.no_injury else "Take an injury instead"

    @staticmethod
    def why_no_choice(offer: HarmOffer) -> str:
        return offer.no_injury or "" if offer.merits else ""

    def basis(self) -> str:
        return f"{self.offer.boxes} {self.offer.target and self.offer.target.id}"

    def fields(self) -> Fields:
        offer = self.offer
        labels = [(each.id, f"{each.name}:\nmark {offer.marks_on(each)} ({each.open} open)") for each in offer.merits]
        return {"merit": Pick("Where it lands", labels, default=offer.suggested.id)}

    def lasting_fields(self) -> Fields:
        injury = name_field("Or spare that merit, and take an injury", False, hint="Name it: cracked ribs")
        return {} if self.offer.no_injury else {"injury": injury}

    def chosen(self) -> Document:
        return {"merit": self.field("merit").data, "injury": self.field("injury") and self.field("injury").data}


class HarmForm(HitForm):
    name = do = "harm"
    template = "games/merits/harm.html"
    part = Merits
    chooser = Placing
    rule = "M3"
    missing = "Tap how bad the harm is."
    rare = ("boxes", "target")

    def fields(self) -> Fields:
        seen = (who for who in self.victims if isinstance(who, Character))
        victim, types = self.only_victim, options_of(types_against(seen, self.view.table)[:MOST_TYPES_OFFERED])
        boxes = HouseRules.of(self.settings).harm_boxes
        fields: Fields = {
            "level": Pick("How bad", [(each, f"{titled(each)}\n{counted(boxes.of(each), 'box')}") for each in Level]),
            "types": Chips("Types and the roll, if they matter", choices=types),
            "six": BooleanField("Best die was a 6"),
            "boxes": Number("Boxes outright, whatever the level", *range_of(Harm, "boxes"), True),
        }
        if victim:
            targets = [(merit.id, merit.name) for merit in Merits.of(victim).harmable]
            fields["target"] = Choice("Aimed at a merit", [("", "None"), *targets])
        fields |= self._side_effect_fields(types)
        self.asks = list(fields)
        return fields

    def _side_effect_fields(self, types: Options) -> Fields:
        near = [who for who in self.view.everyone if who not in self.victims and can_be_hit(who, Merits)]
        fields = {
            "note": phrase_field("What is frozen to what", hint="left boot to the floor"),
            "strip": Choice("The resistance that the acid strips", [("", "None"), *types]),
            "splash": Chips("Bystanders that the blast reaches", choices=[(who.id, who.name) for who in near]),
        }
        self.details = details_wanted(self.sent.getlist("types") if self.sent else [], bool(self.asked("six")))
        return {name: fields[name] for name in self.details}

    def hit(self) -> Document:
        return {name: self[name].data for name in self.asks}

    @property
    def ready(self) -> bool:
        return bool(self["level"].data) or self["boxes"].data is not None
