"""What every form has: who it is about, its fields, and the action that it builds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from flask import request, url_for
from wtforms import Field
from wtforms.form import BaseForm

from webapp.engine.refusal import Overtaken, Refusal
from webapp.engine.sheet import Character, Part
from webapp.engine.steps import counted, listed
from webapp.engine.values import Item, find
from webapp.play import tables
from webapp.play.actions import read_action
from webapp.play.perform import Preview, preview
from webapp.play.visibility import Glimpse, View
from webapp.store.coercion import new_id
from webapp.store.documents import Document, Invalid
from webapp.store.seats import Seat
from webapp.web.forms.fields import Fields, as_sentence
from webapp.web.forms.typed import FormData as FormData
from webapp.web.forms.typed import claimed, differs
from webapp.web.http.access import host


@dataclass(frozen=True)
class Scope:
    view: View
    ids: tuple[str, ...] = ()
    item: str = ""
    """The item of a list that the form is about."""
    from_dashboard: bool = False
    target: str = ""
    """The character whom an attack starts out aimed at."""
    replaces: str = ""
    """The waiting hit that a Hit form changes."""

    @classmethod
    def of_request(cls, seat: Seat) -> "Scope":
        ids, item = tuple(dict.fromkeys(request.args.getlist("who"))), request.args.get("item", "")
        target, replaces = request.args.get("target", ""), request.args.get("replaces", "")
        return cls(tables.look(host(), seat), ids, item, "dashboard" in request.args, target, replaces)

    @property
    def arguments(self) -> dict[str, Any]:
        more = {"dashboard": int(self.from_dashboard), "target": self.target, "replaces": self.replaces}
        return {"who": self.ids, "item": self.item} | {name: value for name, value in more.items() if value}

    def address(self, name: str, **more: Any) -> str:
        """Of a form that is about the same things."""
        return url_for("forms.open_form", name=name, **self.arguments, **more)

    def present(self) -> list[Character | Glimpse]:
        """Those whom it is about, less any who have left since the form was opened. Refuses if they all have."""
        found = [who for id in self.ids if (who := self.view.find(id))]
        return found or [self.view.known(id) for id in self.ids]

    def ticked_or_heroes(self) -> list[Character | Glimpse]:
        """Whom a move for a group is for: those who are ticked, or else the heroes in the scene."""
        return self.present() or [who for who in self.view.everyone if who.is_pc]

    def sheets(self, *also: str) -> list[Character]:
        """Those to offer: the sheets in the scene, and of the benched only those whom it is about."""
        return [who for who in self.view.table.characters if not who.benched or who.id in (*self.ids, *also)]

    def who(self, part: type[Part] | None) -> Character:
        """The one character that it is about, whose sheet the seat may read."""
        if len(self.ids) != 1:
            raise Refusal("Select one character first.")
        who = self.view.table.character(self.ids[0])
        if part and not who.part(part):
            raise Overtaken(f"{who.name}'s sheet has no {part.label}.", "G1")
        return who


def names_or_count(everyone: Sequence[Character | Glimpse]) -> str:
    """For a title, which has room for three names."""
    return counted(len(everyone), "character") if len(everyone) > 3 else listed(who.name for who in everyone)


def nested(flat: Iterable[tuple[str, Any]]) -> Document:
    """`clock.scene` becomes `scene` inside `clock`."""
    root: Document = {}
    for dotted, value in flat:
        *above, key = dotted.split(".")
        parent = root
        for name in above:
            parent = parent.setdefault(name, {})
        parent[key] = value
    return root


class ActionForm(BaseForm):
    name: ClassVar[str]
    do: ClassVar[str] = ""
    template: ClassVar[str] = "forms/plain.html"
    part: ClassVar[type[Part] | None] = None
    gm_only: ClassVar[bool] = False
    on_own_sheet: ClassVar[bool] = True
    """Whether it is about one character, whom the seat must play."""
    opens_in: ClassVar[str] = ""
    """Where it opens on its character's sheet, which has a `slot-ID-NAME` for it. Without one, it is a dialog."""
    previews: ClassVar[bool] = False
    """Whether the steps show while it is filled in."""
    follows_store: ClassVar[bool] = False
    """Whether its fields stand for stored values, which `stored` gives."""
    title = ""
    verb = "Apply"
    help = ""
    rule = ""
    rare: tuple[str, ...] = ()
    """Fields that stay folded away until they are wanted."""
    missing = ""
    """What to say while there is nothing to preview."""
    dropped: tuple[str, ...] = ()
    """Fields that it has put away on purpose. What was typed in any other comes back when that field does."""
    focus = ""
    """The field that the last tap brought, where the keyboard should go on."""

    def __init__(self, scope: Scope, sent: FormData | None = None) -> None:
        self.scope, self.view, self.sent = scope, scope.view, sent
        self.settings, self.gm = scope.view.table.settings, scope.view.seat.is_gm
        once = sent.get("once", "") if sent else ""
        self.once = once if re.fullmatch("[0-9a-f]{10}", once) else new_id()
        self.result: Preview | None = None
        self.claimed = claimed(sent, "was", dict)
        self.was: Document = {}
        self.typed: list[str] = []
        self.theirs: Document = {}
        """What someone else has meanwhile stored in a field that was typed in here."""
        super().__init__({})
        self.add(self.fields(), sent)

    def fields(self) -> Fields:
        return {}

    def offer_choices(self) -> None:
        """Adds the fields that only a preview can tell it to ask for."""

    def add(self, fields: Fields, sent: FormData | None) -> None:
        for name, field in fields.items():
            self[name] = field
            self.fill(self[name], sent)
            self[name].id = self[name].label.field_id = f"{self.once}-{name}"

    def stored(self, name: str) -> Any:
        raise NotImplementedError

    def _untouched(self, field: Field) -> Any:
        """Gives the field its stored value, or else its default, and returns that."""
        field.raw_data = None
        if not self.follows_store:
            field.process(None)
            return field.data
        field.process(None, value := self.stored(field.name))
        return value

    def fill(self, field: Field, sent: FormData | None) -> None:
        name = field.name
        self.was[name] = now = self._untouched(field)
        # A field that the open form did not have must not be read as having been emptied.
        if sent is None or not (name in self.claimed or name in sent):
            return
        field.process(sent)
        was = self.claimed.get(name, now)
        if field.process_errors or differs(field, was):
            self.was[name] = was
            self.typed.append(name)
        elif self.follows_store:
            self._untouched(field)

    @property
    def label(self) -> str:
        """What it is called while it waits to be sent."""
        named = not self.on_own_sheet or self.who.name in self.title
        return self.title if named else f"{self.who.name}: {self.title}"

    @property
    def family(self) -> str:
        """Forms of one family are tabs of one dialog, so finishing one forgets what was typed in the others."""
        return self.name

    def asked(self, name: str) -> str:
        """A value as it was sent, for deciding which other fields to show."""
        return self.sent.get(name, "") if self.sent else ""

    @property
    def who(self) -> Character:
        return self.scope.who(self.part)

    def item(self, items: Iterable[Item]) -> Item:
        if found := find(items, self.scope.item):
            return found
        raise Overtaken("That is no longer there: someone has removed or answered it.")

    @property
    def slot(self) -> str | None:
        """The place on the screen in which it opens, if not over it."""
        return f"{self.who.id}-{self.opens_in}" if self.opens_in else None

    @property
    def ready(self) -> bool:
        """Whether enough has been filled in for a preview."""
        return True

    def values(self) -> Document:
        return nested((field.name, field.data) for field in self)

    def action(self) -> Document:
        return {"do": self.do, "who": self.who.id} | self.values()

    def foresee(self, action: Document) -> Preview:
        return preview(host(), self.view.seat, read_action(host().book, action))

    def before_applying(self) -> None:
        """Stores whatever its action will name, which a preview must not."""

    def next_screen(self, view: View) -> str | None:
        """Where to go once it is applied, if anywhere."""
        return None

    def field_at_fault(self, refusal: Refusal) -> Field | None:
        keys = refusal.place if isinstance(refusal, Invalid) else ()
        place = "".join(f".{key}" for key in keys if isinstance(key, str))
        fitting = (field for field in self if place.endswith(f".{field.name}"))
        return max(fitting, key=lambda field: len(field.name), default=None)

    def refuse(self, refusal: Refusal) -> None:
        """Put the reason beside its field, if it has one."""
        if (field := self.field_at_fault(refusal)) is None:
            self.rule = refusal.rule or self.rule
            self.form_errors.append(str(refusal))
        else:
            self.refuse_field(field, refusal)

    def refuse_field(self, field: Field, refusal: Refusal) -> None:
        self.rule = refusal.rule or self.rule
        field.errors = [as_sentence(refusal.cause) if isinstance(refusal, Invalid) else str(refusal)]
