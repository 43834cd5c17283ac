"""Forms with no Save button: each field is stored as it is changed, and no other field with it."""

import json
from contextlib import suppress
from functools import cached_property
from operator import attrgetter
from typing import Any, ClassVar

from wtforms import Field, StringField

from webapp.play.errors import EditedMeanwhile
from webapp.play.paths import Missing, excerpt, reach, value_at
from webapp.play.sight import View
from webapp.rules.refusal import Refusal
from webapp.store.documents import Document
from webapp.store.files import NotJson, parse_json
from webapp.web.forms.base import ActionForm, FormData, Scope
from webapp.web.forms.fields import Chips


def _as_claimed(sent: FormData | None) -> Document:
    """The values that the form had when it was drawn."""
    with suppress(NotJson, Refusal, UnicodeError):
        claimed = parse_json(sent.get("was", "").encode()) if sent else {}
        json.dumps(claimed, ensure_ascii=False).encode()  # It is written back, which half a surrogate pair cannot be.
        return claimed if isinstance(claimed, dict) else {}
    return {}


class Editor(ActionForm):
    """Its fields are named by their paths below `within`."""

    template: ClassVar[str] = "editor"
    verb = "Done"

    def __init__(self, scope: Scope, sent: FormData | None = None) -> None:
        self.was = _as_claimed(sent)
        self.theirs: Document = {}
        super().__init__(scope, sent)
        self.was = {field.name: self.was.get(field.name, self.stored(field.name)) for field in self}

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

    def fill(self, field: Field, sent: FormData | None) -> None:
        # A field that the open form did not have must not be read as having been emptied.
        field.process(sent if field.name in self.was else None, self.stored(field.name))

    def _differs(self, field: Field) -> bool:
        was = self.was[field.name]
        if isinstance(field, Chips):
            return sorted(field.data or ()) != sorted(self._was_ticked(field))
        # A box that shows a text in tidier form, such as on one line, has not changed it.
        for tidied in field.filters if isinstance(was, str | None) else ():
            was = tidied(was)
        return bool(field.data != was)

    @property
    def changed(self) -> list[Field]:
        return [field for field in self if not field.errors and self._differs(field)]

    def to_store(self, field: Field) -> Document:
        """The values that a changed field stands for, by their paths."""
        return {self.path(field.name): self._merged(field) if isinstance(field, Chips) else field.data}

    def _merged(self, chips: Chips) -> list[str]:
        """Only what was ticked or unticked here, since a hit may have added to the list while the form was open."""
        was, ticked = self._was_ticked(chips), chips.data or []
        kept = [each for each in self.stored(chips.name) or () if each in ticked or each not in was]
        return kept + [each for each in ticked if each not in was and each not in kept]

    def _was_ticked(self, chips: Chips) -> list[str]:
        was = self.was[chips.name]
        return list(map(str, was)) if isinstance(was, list) else []

    def action(self) -> Document:
        texts = [field.name for field in self.changed if isinstance(field, StringField)]
        return {
            "do": "edit",
            "who": self.who.id if self.on_own_sheet else None,
            "set": {path: value for field in self.changed for path, value in self.to_store(field).items()},
            "was": {self.path(name): self.was[name] for name in texts if self.stored(name) is not None},
        }

    def saved(self, view: View) -> None:
        """Start afresh with what the save changed, which may reach other fields, and bring or take some."""
        changed, before = self.changed, {field.name: self.stored(field.name) for field in self}
        others = {field.name: field for field in self if field not in changed}
        self.view, self.settings = view, view.table.settings
        del self._root
        self._fields.clear()
        self.add(self.fields(), None)
        for name in list(self._fields):
            if name in others and (others[name].errors or self.stored(name) == before[name]):
                self._fields[name] = others[name]
            else:
                self.was[name] = self.stored(name)

    def field_at_fault(self, refusal: Refusal) -> Field | None:
        return self.changed[0] if len(self.changed) == 1 else super().field_at_fault(refusal)

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, EditedMeanwhile):
            names = {self.path(field.name): field.name for field in self}
            self.theirs = {names[path]: value for path, value in refusal.theirs.items()}
        else:
            super().refuse(refusal)

    def was_as_json(self, overruling: bool = False) -> str:
        return json.dumps(self.was | (self.theirs if overruling else {}), ensure_ascii=False)


class ItemEditor(Editor):
    """For one of a list on a sheet, such as a merit. It opens just below it."""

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
