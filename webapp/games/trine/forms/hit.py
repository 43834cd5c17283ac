"""Dealing damage, and choosing where it goes."""

from itertools import islice

from wtforms import HiddenField

from webapp.engine.cached import cached_property
from webapp.engine.refusal import Refusal
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.engine.steps import listed, titled
from webapp.engine.text import isolated
from webapp.engine.values import MAX_AMOUNT
from webapp.games.trine.forms.leading import PLACES, Wielded, armor_shifts, leading_types, leading_weapons, types_dealt
from webapp.games.trine.rules.attributes import ASPECT_NAMES, Aspect, Attribute
from webapp.games.trine.rules.damage_types import DamageType, check_in_play
from webapp.games.trine.rules.house_rules import HouseRules
from webapp.games.trine.rules.part import Trine, Weapon
from webapp.games.trine.rules.spread import SpreadOffer
from webapp.play.prompts import Prompt
from webapp.store.documents import Document
from webapp.web.forms.base import FormData
from webapp.web.forms.choices import Chooser
from webapp.web.forms.fields import Fields, Number
from webapp.web.forms.victims import HitForm
from webapp.web.forms.waiting import Foretold, Way

MOST_WEAPONS_OFFERED = 200


class Spread(Chooser[SpreadOffer]):
    template = "games/trine/spread.html"

    def basis(self) -> str:
        return str(list(self.offer.to_place.items()))

    def fields(self) -> Fields:
        suggested = self.offer.suggested
        return {
            attribute.value: Number(attribute.label, 0, left, True, default=suggested.get(attribute, 0))
            for aspect in self.offer.to_place
            for attribute, left in self.offer.trine.remaining(aspect).items()
        }

    def chosen(self) -> Document:
        fields = {each: self.field(each) for aspect in self.offer.to_place for each in aspect.attributes}
        return {"spread": {each.value: field.data or 0 for each, field in fields.items() if field}}


class DamageForm(HitForm):
    name = do = "damage"
    template = "games/trine/damage.html"
    part = Trine
    chooser = Spread
    rule = "T3"
    missing = "Tap an amount, a type or a weapon."

    @classmethod
    def foretell(cls, who: Character, after: Character, settings: Settings) -> Foretold:
        was, now = Trine.of(who), Trine.of(after)
        lost = [f"{points} {each.label}" for each in Attribute if (points := now.damage[each] - was.damage[each])]
        falls = f"and leave {isolated(who.name)} Incapacitated" if now.state != was.state else ""
        return Foretold("cost", listed(lost), falls) if lost else Foretold("do", "no damage")

    @classmethod
    def ways(cls, who: Character, prompt: Prompt, settings: Settings) -> list[Way]:
        offer: SpreadOffer = prompt.offer
        reason = None if offer.has_choice else "There is only one way to spread it"
        return [Way("Spread it", form="answer", reason=reason)] if offer.to_place else []

    @cached_property
    def weapons(self) -> dict[str, Wielded]:
        """Every weapon in sight that deals something."""
        armed = (
            Wielded(who, weapon)
            for who in self.view.table.on_stage
            for weapon in (who.part(Trine) or Trine()).weapons
            if any(weapon.deals.values())
        )
        return {each.key: each for each in islice(armed, MOST_WEAPONS_OFFERED)}

    def _choose_what_leads(self) -> None:
        rules, hit_ids = HouseRules.of(self.settings), {who.id for who in self.victims}
        others = [each for each in self.weapons.values() if each.owner.id not in hit_ids and not each.owner.beaten]
        hostile = [each for each in others if each.owner.is_pc != self.victims[0].is_pc]
        self.shifts = armor_shifts(self.only_victim, rules)
        self.leading_weapons = leading_weapons(hostile)
        places = PLACES - 2 * len(self.leading_weapons)
        worse = [name for name, by in self.shifts.items() if by > 0]
        wanted = (*self.lately, *worse, *types_dealt(hostile), *self.shifts, *types_dealt(self.weapons.values()))
        self.leading_types = leading_types(wanted, rules, places)

    def _wield(self, weapon: Weapon) -> None:
        """Its amounts take the place of those that were sent."""
        deals = weapon.amounts
        try:
            for name in deals:
                check_in_play(name, HouseRules.of(self.settings).damage_types)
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
            self._wield(wielded.weapon)
        types = {kind.name: kind for kind in HouseRules.of(self.settings).damage_types}
        if picked := types.get(self.asked("type")):
            self._give_type(picked)
            self.focus = f"deals.{picked.name}"
        self.rows = [*map(str, Aspect), *filter(self._is_wanted, types)]
        self.add({f"deals.{name}": Number(titled(name), 0, MAX_AMOUNT, True, "…") for name in self.rows}, self.sent)
        # A row that was asked for stays, even while it is empty.
        self.typed += [name for row in self.rows[len(Aspect) :] if (name := f"deals.{row}") not in self.typed]
        self._choose_what_leads()
        # These two act once, and come back empty.
        self.add({"weapon": HiddenField(), "type": HiddenField()}, None)
        return {}

    def hit(self) -> Document:
        return {"deals": {name: amount for name in self.rows if (amount := self[f"deals.{name}"].data)}}

    @property
    def types_used(self) -> list[str]:
        return [name for name in self.hit()["deals"] if name not in ASPECT_NAMES]

    @property
    def ready(self) -> bool:
        return bool(self.hit()["deals"])
