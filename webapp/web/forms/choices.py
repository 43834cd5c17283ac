"""The fields in which someone who is hit makes their choice (G3), with the suggested one filled in."""

from dataclasses import dataclass
from typing import Any, TypeGuard

from wtforms import BooleanField, HiddenField

from webapp.engine.sheet import Character
from webapp.games.merits.rules.placing import HarmOffer
from webapp.games.trine.rules.spread import SpreadOffer
from webapp.play.visibility import Glimpse
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Fields, Number, Pick, name_field


@dataclass
class Chooser:
    form: ActionForm
    who: Character | Glimpse
    offer: SpreadOffer | HarmOffer

    def field(self, name: str) -> Any:
        full = f"{self.who.id}.{name}"
        return self.form[full] if full in self.form else None  # noqa: SIM401 (a form has no `get`)

    def add_fields(self, leave: bool | None) -> None:
        """`leave` is whether the choice starts out left to the character's player, or None if it cannot be."""
        offer, prefix, form = self.offer, f"{self.who.id}.", self.form
        if isinstance(offer, SpreadOffer):
            basis, fields = str(list(offer.to_place.items())), _spread_fields(offer)
        else:
            basis, fields = f"{offer.boxes} {offer.target and offer.target.id}", _harm_fields(offer)
        self._add_choice({prefix + name: each for name, each in fields.items()}, basis)
        kept: Fields = {}
        if isinstance(offer, HarmOffer) and not offer.no_injury:
            kept["injury"] = name_field("Or spare that merit, and take an injury", False, hint="Name it: cracked ribs")
        if leave is not None:
            kept["leave"] = BooleanField("Leave the choice to the player", default=leave)
        form.add({prefix + name: each for name, each in kept.items()}, form.sent)

    def _add_choice(self, fields: Fields, basis: str) -> None:
        """Its fields are typed or untouched as one, since half of one spread and half of another would not add up.

        A choice made for another amount no longer means anything, and gives way to the suggestion.
        """
        form, name = self.form, f"{self.who.id}.basis"
        form.add(fields, form.sent if form.asked(name) == basis else None)
        form.add({name: HiddenField(default=basis)}, None)
        if any(each in form.typed for each in fields):
            form.typed += [each for each in (*fields, name) if each not in form.typed]
        else:
            form.add(fields, None)

    @property
    def left_to_player(self) -> bool:
        return bool(self.field("leave") and self.field("leave").data)

    def choice(self) -> Document:
        if self.left_to_player:
            return {}
        if isinstance(self.offer, SpreadOffer):
            fields = {each: self.field(each) for aspect in self.offer.to_place for each in aspect.attributes}
            return {"spread": {each.value: field.data or 0 for each, field in fields.items() if field}}
        return {"merit": self.field("merit").data, "injury": self.field("injury") and self.field("injury").data}


def _spread_fields(offer: SpreadOffer) -> Fields:
    suggested = offer.suggested
    return {
        attribute.value: Number(attribute.label, 0, left, True, default=suggested.get(attribute, 0))
        for aspect in offer.to_place
        for attribute, left in offer.trine.remaining(aspect).items()
    }


def _harm_fields(offer: HarmOffer) -> Fields:
    labels = [(merit.id, f"{merit.name}:\nmark {offer.marks_on(merit)} ({merit.open} open)") for merit in offer.merits]
    return {"merit": Pick("Where it lands", labels, default=offer.suggested.id)}


def has_choice(offer: object) -> TypeGuard[SpreadOffer | HarmOffer]:
    return isinstance(offer, SpreadOffer | HarmOffer) and offer.has_choice
