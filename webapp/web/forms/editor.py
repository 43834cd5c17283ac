"""Forms with no Save button: each field is stored as it is changed, and no other field with it."""

import json
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar

from wtforms import Field, StringField

from webapp.play.errors import EditedMeanwhile
from webapp.play.paths import Missing, excerpt, value_at
from webapp.play.sight import View
from webapp.rules.refusal import Refusal
from webapp.store.documents import Document, Invalid
from webapp.store.files import NotJson, parse_json
from webapp.web.forms.base import ActionForm, FormData, Scope
from webapp.web.forms.fields import Chips


class Editor(ActionForm):
    """Its fields are named by their paths below `within`."""

    template: ClassVar[str] = "editor"
    verb = "Done"

    def __init__(self, scope: Scope, sent: FormData | None = None) -> None:
        self.was: Document = {}
        self.theirs: Document = {}
        with suppress(NotJson, Refusal):
            claimed = parse_json(sent.get("was", "").encode()) if sent else {}
            self.was = claimed if isinstance(claimed, dict) else {}
        super().__init__(scope, sent)
        self.was = {field.name: self.was.get(field.name, self.stored(field.name)) for field in self}

    @property
    def within(self) -> str:
        return ""

    def _path(self, name: str) -> str:
        return f"{self.within}.{name}" if self.within else name

    @cached_property
    def _root(self) -> Any:
        ids = [self.own.id] if self.scope.ids else []
        return value_at(excerpt(self.view.table, ids), ["characters", *ids] if ids else [])

    def stored(self, name: str) -> Any:
        try:
            return value_at(self._root, self._path(name).split("."))
        except Missing:
            return None

    def fill(self, field: Field, sent: FormData | None) -> None:
        # A field that the open form did not have must not be read as having been emptied.
        field.process(sent if field.name in self.was else None, self.stored(field.name))

    def _differs(self, field: Field) -> bool:
        was = self.was[field.name]
        if isinstance(field, Chips):
            return sorted(field.data or ()) != sorted(map(str, was) if isinstance(was, list) else ())
        return bool(field.data != was and (field.data, was) != ("", None))

    @property
    def changed(self) -> list[Field]:
        return [field for field in self if not field.errors and self._differs(field)]

    def action(self) -> Document:
        texts = [
            field for field in self.changed if isinstance(field, StringField) and self.stored(field.name) is not None
        ]
        return {
            "do": "edit",
            "who": self.own.id if self.scope.ids else None,
            "set": {self._path(field.name): field.data for field in self.changed},
            "was": {self._path(field.name): self.was[field.name] for field in texts},
        }

    def saved(self, view: View) -> None:
        """Take what was just stored as the new starting point of the fields that changed."""
        changed, self.view = self.changed, view
        del self._root
        for field in changed:
            field.process(None, self.stored(field.name))
            field.raw_data = None
            self.was[field.name] = field.data

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, EditedMeanwhile):
            paths = {self._path(field.name): field.name for field in self}
            self.theirs = {paths[path]: value for path, value in refusal.theirs.items()}
        elif len(self.changed) == 1 and not isinstance(refusal, Invalid):
            self.changed[0].errors = [str(refusal)]
        else:
            super().refuse(refusal)

    def was_as_json(self, overruling: bool = False) -> str:
        return json.dumps(self.was | (self.theirs if overruling else {}), ensure_ascii=False)
