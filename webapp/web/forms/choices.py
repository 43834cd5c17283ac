"""The fields in which someone who is hit makes their choice (G3), with the suggested one filled in."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from wtforms import BooleanField, HiddenField

from webapp.engine.sheet import Character
from webapp.play.visibility import Glimpse
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Fields

Offer = TypeVar("Offer")


@dataclass
class Chooser(Generic[Offer]):
    """A game has one for what its rules offer. The offer's `has_choice` says whether there is anything to ask."""

    template: ClassVar[str]
    form: ActionForm
    who: Character | Glimpse
    offer: Offer

    @staticmethod
    def why_no_choice(offer: Offer) -> str:
        return ""

    def basis(self) -> str:
        """What the choice is a choice about, such as the amount."""
        raise NotImplementedError

    def fields(self) -> Fields:
        raise NotImplementedError

    def lasting_fields(self) -> Fields:
        """Those that keep what was typed in them when the basis changes."""
        return {}

    def chosen(self) -> Document:
        raise NotImplementedError

    def field(self, name: str) -> Any:
        full = f"{self.who.id}.{name}"
        return self.form[full] if full in self.form else None  # noqa: SIM401 (a form has no `get`)

    def _named(self, fields: Fields) -> Fields:
        return {f"{self.who.id}.{name}": each for name, each in fields.items()}

    def add_fields(self, leave: bool | None) -> None:
        """`leave` is whether the choice starts out left to the character's player, or None if it cannot be."""
        self._add_choice(self._named(self.fields()), self.basis())
        leaving = {} if leave is None else {"leave": BooleanField("Leave the choice to the player", default=leave)}
        self.form.add(self._named(self.lasting_fields() | leaving), self.form.sent)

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
        return {} if self.left_to_player else self.chosen()
