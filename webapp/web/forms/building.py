"""A new character: one who is ready to play, or one built a step at a time."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from flask import url_for
from wtforms import Field, HiddenField
from wtforms.validators import InputRequired

from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Part, SomePart
from webapp.play import seating
from webapp.play.visibility import View
from webapp.store.documents import Document, read
from webapp.web.forms.base import ActionForm, nested
from webapp.web.forms.fields import Chips, Fields, name_field, phrase_field
from webapp.web.http.access import host
from webapp.web.screens.welcome import Offer, ready_made, unclaimed, welcome_of


@dataclass(frozen=True)
class Total:
    """A running total. It informs, and never refuses: the table decides how strong a hero may be."""

    amount: int
    words: str
    verdict: str = ""


@dataclass
class BuildStep(Generic[SomePart]):
    """One screenful of questions. A field's name is the path of its value on the sheet, unless `values` says more."""

    title: ClassVar[str]
    part: ClassVar[type[Part] | None] = None
    help: ClassVar[str] = ""
    template: ClassVar[str] = "join/step.html"
    form: ActionForm
    names: tuple[str, ...] = ()

    def fields(self) -> Fields:
        raise NotImplementedError

    def __iter__(self) -> Any:
        return (self.form[name] for name in self.names)

    def values(self) -> dict[str, Any]:
        """What it puts on the sheet, by dotted path."""
        return {field.name: field.data for field in self}

    def total(self, part: SomePart) -> Total | None:
        return None


class Naming(BuildStep[Part]):
    title = "Name"

    def fields(self) -> Fields:
        fields = {"name": name_field("Name"), "concept": phrase_field("Who they are, in a few words")}
        parts = [(str(key), host().book.games[key].part.label) for key in self.form.settings.parts]
        if len(parts) < 2:
            return fields
        some = [InputRequired("Choose at least one part.")]
        return fields | {"parts": Chips("What goes on the sheet", parts, default=list(dict(parts)), validators=some)}

    def values(self) -> dict[str, Any]:
        return {name: value for name, value in super().values().items() if name != "parts"}


def offers_for(view: View) -> tuple[list[Offer], list[Offer]]:
    """The heroes at the table whom this seat may take, and the ready-made ones."""
    names = [who.name for who in view.cast]
    return unclaimed(seating.open_to(host(), view)), ready_made(view.table.settings.parts, names)


class NewHero(ActionForm):
    """Every step's fields are always in the form, so nothing typed is lost. Step 0 is the choice of a ready hero."""

    name = "new_hero"
    template = "join/new_hero.html"
    on_own_sheet = False
    title = "New character"
    verb = "Make the sheet"

    def _add_step(self, kind: type[BuildStep[Any]]) -> None:
        step = kind(self)
        fields = step.fields()
        self.add(fields, self.sent)
        step.names = tuple(fields)
        self.steps.append(step)

    @property
    def parts(self) -> list[str]:
        chosen = self["parts"].data if "parts" in self else self.settings.parts
        return [key for key in host().book.games if key in chosen]

    def fields(self) -> Fields:
        self.steps: list[BuildStep[Any]] = []
        self._add_step(Naming)
        for key in self.parts:
            for kind in welcome_of(key).steps:
                self._add_step(kind)
        self.free, self.ready_made = offers_for(self.view)
        self.first = 0 if self.free or self.ready_made else 1
        return {"step": HiddenField(default="1" if self.scope.item == "build" else str(self.first))}

    @property
    def at(self) -> int:
        numbers = map(str, range(self.first, len(self.steps) + 1))
        return int(self["step"].data) if self["step"].data in numbers else self.first

    def _go_back_to(self, field: Field) -> None:
        """If it is in a step that has been left, or the whole form is being sent."""
        number = next(number for number, step in enumerate(self.steps, 1) if field.name in step.names)
        if number < self.at or not self.asked("preview"):
            self["step"].data = str(number)
            field.raw_data = [*(field.raw_data or ()), "passed"]  # So it is at fault even if it is empty.

    def validate(self, extra_validators: Any = None) -> bool:
        valid = super().validate(extra_validators)
        if self.sent and (faulty := next((field for field in self if field.errors), None)):
            self._go_back_to(faulty)
        return valid

    def refuse_field(self, field: Field, refusal: Refusal) -> None:
        super().refuse_field(field, refusal)
        self._go_back_to(field)

    def _sheet(self) -> Document:
        return nested(pair for step in self.steps for pair in step.values().items())

    def total_of(self, step: BuildStep[Any]) -> Total | None:
        """None while the part cannot be read, as when a number is mistyped."""
        if step.part is None or any(field.process_errors for field in step):
            return None
        try:
            return step.total(read(step.part, nested(step.values().items()).get(step.part.key, {})))
        except Refusal:
            return None

    def action(self) -> Document:
        return {"do": "add_character", "character": self._sheet(), "parts": self.parts, "numbered": True}

    def next_screen(self, view: View) -> str:
        return url_for("sheet.show", who=view.table.characters[-1].id)
