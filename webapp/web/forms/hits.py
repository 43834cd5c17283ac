"""The three Hit forms."""

from functools import cached_property
from itertools import islice

from wtforms import BooleanField, HiddenField

from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import counted, titled
from webapp.engine.values import MAX_AMOUNT
from webapp.games.merits.rules.harm import Harm
from webapp.games.merits.rules.harm_types import Level
from webapp.games.merits.rules.resistance import types_against
from webapp.games.parts import Part
from webapp.games.pulp.rules.defeat import DEFEATS, Defeat
from webapp.games.trine.rules.attributes import Aspect
from webapp.games.trine.rules.damage_types import DamageType, check_in_play, in_words
from webapp.games.trine.rules.part import Weapon
from webapp.store.documents import Document
from webapp.web.forms.base import FormData
from webapp.web.forms.fields import Chips, Choice, Fields, Number, Options, Pick, options_of, phrase_field, range_of
from webapp.web.forms.victims import HitForm, can_be_hit

MOST_TYPES_OFFERED = 300
MOST_WEAPONS_OFFERED = 200


class DamageForm(HitForm):
    name = do = template = "damage"
    part = Part.TRINE
    rule = "T3"
    missing = "Tap an amount, or first a type."

    @cached_property
    def weapons(self) -> dict[str, tuple[str, Weapon]]:
        """Every weapon in sight that deals something, with its owner's name."""
        armed = (
            (f"{who.id} {weapon.id}", (who.name, weapon))
            for who in self.view.table.characters
            for weapon in (who.trine.weapons if who.trine else ())
            if any(weapon.deals.values())
        )
        return dict(islice(armed, MOST_WEAPONS_OFFERED))

    def _wield(self, weapon: Weapon) -> None:
        """Its amounts take the place of those that were sent."""
        deals = {name: amount for name, amount in weapon.deals.items() if amount}
        try:
            for name in deals:
                check_in_play(name, self.settings.damage_types)
        except Refusal as refusal:
            self.refuse(refusal)
            return
        self.dropped = tuple(key for key in self.sent or () if key.startswith("deals."))
        self.focus = f"deals.{next(iter(deals))}"
        kept = {key: value for key, value in (self.sent or {}).items() if key not in self.dropped}
        self.sent = FormData(kept | {f"deals.{name}": str(amount) for name, amount in deals.items()})

    def _give_type(self, kind: DamageType) -> None:
        """“Three slashing” may be tapped in the order spoken: a lone amount of the type's Aspect becomes the type's."""
        sent = dict((self.sent or {}).items())
        untyped = f"deals.{kind.aspect}"
        if [key for key, value in sent.items() if key.startswith("deals.") and value.strip()] == [untyped]:
            self.sent = FormData(sent | {f"deals.{kind.name}": sent[untyped], untyped: ""})

    def _is_wanted(self, type: str) -> bool:
        return type == self.asked("type") or f"deals.{type}" in (self.sent or ())

    def fields(self) -> Fields:
        if wielded := self.weapons.get(self.asked("weapon")):
            self._wield(wielded[1])
        types = {kind.name: kind for kind in self.settings.damage_types}
        if picked := types.get(self.asked("type")):
            self._give_type(picked)
            self.focus = f"deals.{picked.name}"
        self.rows = [*map(str, Aspect), *filter(self._is_wanted, types)]
        self.add({f"deals.{name}": Number(titled(name), 0, MAX_AMOUNT, True, "…") for name in self.rows}, self.sent)
        # A row that was asked for stays, even while it is empty.
        self.typed += [name for row in self.rows[len(Aspect) :] if (name := f"deals.{row}") not in self.typed]
        self.weapon_labels = {
            key: (f"{owner}: {w.name}", in_words(w.deals)) for key, (owner, w) in self.weapons.items()
        }
        # These two act once, and come back empty.
        self.add({"weapon": HiddenField(), "type": HiddenField()}, None)
        return {}

    def hit(self) -> Document:
        return {"deals": {name: amount for name in self.rows if (amount := self[f"deals.{name}"].data)}}

    @property
    def ready(self) -> bool:
        return bool(self.hit()["deals"])


class HarmForm(HitForm):
    name = do = template = "harm"
    part = Part.MERITS
    rule = "M3"
    missing = "Tap how bad the harm is."
    rare = ("boxes", "target")

    def fields(self) -> Fields:
        seen = (who for who in self.victims if isinstance(who, Character))
        victim, types = self.only_victim, options_of(types_against(seen, self.view.table)[:MOST_TYPES_OFFERED])
        boxes = self.settings.harm_boxes
        fields: Fields = {
            "level": Pick("How bad", [(each, f"{titled(each)}\n{counted(boxes.of(each), 'box')}") for each in Level]),
            "types": Chips("Types and the roll, if they matter", choices=types),
            "six": BooleanField("Best die was a 6"),
            "boxes": Number("Boxes outright, whatever the level", *range_of(Harm, "boxes"), True),
        }
        if victim and victim.merits:
            targets = [(merit.id, merit.name) for merit in victim.merits.harmable]
            fields["target"] = Choice("Aimed at a merit", [("", "None"), *targets])
        fields |= self._side_effect_fields(types)
        self.asks = list(fields)
        return fields

    def _side_effect_fields(self, types: Options) -> Fields:
        fields: Fields = {}
        on_a_six = self.sent.getlist("types") if self.sent and self.asked("six") else []
        if "cold" in on_a_six:
            fields["note"] = phrase_field("What is frozen to what", hint="left boot to the floor")
        if "acidic" in on_a_six:
            fields["strip"] = Choice("The resistance that the acid strips", [("", "None"), *types])
        if "blast" in on_a_six:
            near = [who for who in self.view.everyone if who not in self.victims and can_be_hit(who, self.part)]
            fields["splash"] = Chips("Bystanders that the blast reaches", choices=[(who.id, who.name) for who in near])
        return fields

    def hit(self) -> Document:
        return {name: self[name].data for name in self.asks}

    @property
    def ready(self) -> bool:
        return bool(self["level"].data) or self["boxes"].data is not None


class DefeatForm(HitForm):
    name = do = template = "defeat"
    part = Part.PULP
    rule = "P3"
    missing = "Tap how much they lost by."
    rare = ("stress", "story")

    def fields(self) -> Fields:
        return {
            "margin": Pick("Lost by", [(f"{rank} {n}", f"{titled(rank)}: {n} Stress") for rank, n in DEFEATS]),
            "stress": Number("Stress outright, whatever the margin", *range_of(Defeat, "stress"), True),
            "story": phrase_field("How they narrowly got away"),
        }

    def offer_choices(self) -> None:
        offers = self.foresee(self.action()).offers
        if self.gm and self.only_victim and (abilities := offers.get(self.only_victim.id)):
            impair = Choice("The Ability that it impairs", [("", "Pick later"), *options_of(abilities)])
            self.add({"impair": impair}, self.sent)

    def hit(self) -> Document:
        margin, _, cost = (self["margin"].data or "").partition(" ")
        given = self["stress"].data
        size = {"margin": margin, "stress": cost} if given is None else {"stress": given}
        return size | {"story": self["story"].data, "impair": self["impair"].data if "impair" in self else None}

    @property
    def ready(self) -> bool:
        return bool(self["margin"].data) or self["stress"].data is not None


HIT_FORMS: dict[Part, type[HitForm]] = {form.part: form for form in (DamageForm, HarmForm, DefeatForm)}
