"""Forms with no Save button: each typed field is stored by itself, and the others show what is stored."""

import json
from operator import attrgetter
from typing import Any, ClassVar
from zlib import crc32

from wtforms import Field, StringField

from webapp.engine.cached import cached_property
from webapp.engine.refusal import Refusal
from webapp.play.corrections import correcting
from webapp.play.edits import Edit
from webapp.play.errors import EditedMeanwhile
from webapp.play.paths import Missing, excerpt, reach, value_at
from webapp.play.perform import preview
from webapp.store.documents import Document, read
from webapp.web.forms.base import ActionForm, FormData, Scope
from webapp.web.forms.fields import Chips
from webapp.web.forms.typed import claimed, differs, ticked
from webapp.web.http.access import host

LONGEST_TRAIL = 20


def _is_save(step: Any, revision: int) -> bool:
    return isinstance(step, list) and len(step) == 3 and type(step[1]) is int and 0 < step[1] <= revision


def _checksum(text: Any) -> int:
    return crc32(ascii(text).encode())


class Editor(ActionForm):
    """Its fields are named by their paths below `within`."""

    template: ClassVar[str] = "forms/editor.html"
    follows_store: ClassVar[bool] = True
    verb = "Done"

    def __init__(self, scope: Scope, sent: FormData | None = None) -> None:
        self.refusal: Refusal | None = None
        steps = claimed(sent, "trail", list)[-LONGEST_TRAIL:]
        self.trail = [step for step in steps if _is_save(step, scope.view.revision)]
        """This editor's saves so far, each as a field's name, the entry, and the value that it replaced.

        For a text, it is the first entry of the run of saves that is under way, and a checksum of the latest.
        """
        super().__init__(scope, sent)
        self.typed = [
            name for name in self.typed if self[name].process_errors or differs(self[name], self.stored(name))
        ]
        self.was |= {field.name: self.stored(field.name) for field in self if field.name not in self.typed}

    @property
    def within(self) -> str:
        return ""

    def path(self, name: str) -> str:
        return f"{self.within}.{name}" if self.within else name

    @cached_property
    def _root(self) -> Any:
        ids = [self.who.id] if self.on_own_sheet else []
        return value_at(excerpt(self.view.table, ids), ["characters", *ids] if ids else [])

    def stored(self, name: str) -> Any:
        try:
            parent, key = reach(self._root, self.path(name))
            return value_at(parent, [key])
        except Missing:
            return None

    def to_store(self, field: Field) -> Document:
        """The values that a typed field stands for, by their paths."""
        return {self.path(field.name): self._merged(field) if isinstance(field, Chips) else field.data}

    def _merged(self, chips: Chips) -> list[str]:
        """Only what was ticked or unticked here, since a hit may have added to the list while the form was open."""
        was, now = ticked(self.was[chips.name]), chips.data or []
        kept = [each for each in self.stored(chips.name) or () if each in now or each not in was]
        return kept + [each for each in now if each not in was and each not in kept]

    def edit(self, fields: list[Field]) -> Edit:
        texts = [field.name for field in fields if isinstance(field, StringField)]
        values = {path: value for field in fields for path, value in self.to_store(field).items()}
        seen = {self.path(name): self.was[name] for name in texts if self.stored(name) is not None}
        edit = read(Edit, {"who": self.who.id if self.on_own_sheet else None, "set": values, "was": seen})
        earlier: list[int] = []
        restored: list[str] = []
        for field in (field for field in fields if field.name not in texts):
            saves = [(entry, replaced) for name, entry, replaced in self.trail if name == field.name]
            back = next((n for n, (_, replaced) in enumerate(saves) if not differs(field, replaced)), None)
            earlier += [entry for entry, _ in saves[back or 0 :]]
            restored += self.to_store(field) if back is not None else ()
        return correcting(host(), self.view.seat, edit, earlier, restored) if earlier else edit

    def _refusal_of(self, fields: list[Field]) -> Refusal | None:
        try:
            preview(host(), self.view.seat, self.edit(fields))
        except Refusal as refusal:
            return refusal
        return None

    def storable(self) -> list[Field]:
        """The typed fields that can be stored together. Each of the others is given its reason, and holds up none."""
        readable = [self[name] for name in self.typed if self[name].validate(self)]
        if not readable or not self._refusal_of(readable):
            return readable
        fitting: list[Field] = []
        # One field may make room for another, as fewer marks do for fewer boxes.
        for field in readable * 2:
            if field not in fitting and not self._refusal_of([*fitting, field]):
                fitting.append(field)
        for field in readable:
            if field not in fitting and (refusal := self._refusal_of([*fitting, field])):
                self.refuse_field(field, refusal)
        return fitting

    def refuse_field(self, field: Field, refusal: Refusal) -> None:
        self.refusal = refusal
        if isinstance(refusal, EditedMeanwhile):
            self.theirs[field.name] = refusal.theirs[self.path(field.name)]
        else:
            super().refuse_field(field, refusal)

    def run_began(self, fields: list[Field]) -> int | None:
        """A text is saved at each pause. If this save only goes on from the last, the first entry of the run."""
        if len(fields) != 1 or not isinstance(fields[0], StringField) or not self.trail:
            return None
        name, entry, checksum = self.trail[-1]
        return entry if (name, checksum) == (fields[0].name, _checksum(self.was[fields[0].name])) else None

    def _trail_after(self, fields: list[Field], entry: int) -> list[list[Any]]:
        began = self.run_began(fields)
        return self.trail[: -1 if began else None] + [
            [each.name, began or entry, _checksum(each.data) if isinstance(each, StringField) else self.was[each.name]]
            for each in fields
        ]

    def after_saving(self, fields: list[Field], entry: int | None, scope: Scope) -> "Editor":
        """The form again, with only what could not be stored still typed."""
        saved = {field.name for field in fields}
        trail = self._trail_after(fields, entry) if entry else self.trail
        was = {name: self.was[name] for name in self.typed if name not in saved}
        sent = FormData({name: self[name].raw_data or [] for name in was})
        sent.update({"once": self.once, "was": json.dumps(was), "trail": json.dumps(trail)})
        return type(self)(scope, sent)


class ItemEditor(Editor):
    """For one of a list on a sheet. It opens just below that item."""

    among: ClassVar[str]
    """The list's path."""

    @property
    def subject(self) -> Any:
        return self.item(attrgetter(self.among)(self.who))

    @property
    def within(self) -> str:
        return f"{self.among}.{self.subject.id}"

    @property
    def slot(self) -> str:
        return f"{self.who.id}-{self.name}-{self.subject.id}"
