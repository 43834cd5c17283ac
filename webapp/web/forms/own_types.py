"""The GM's own additions to a list of types in the house rules."""

from typing import Any, ClassVar

from webapp.engine.refusal import Overtaken
from webapp.play.paths import Missing, value_at
from webapp.store.documents import Document, document
from webapp.web.forms.base import ActionForm
from webapp.web.forms.fields import Fields


class TypeForm(ActionForm):
    """Adds a type, or changes the one that `item` names."""

    gm_only: ClassVar[bool] = True
    on_own_sheet: ClassVar[bool] = False
    follows_store: ClassVar[bool] = True
    listed_in: ClassVar[str]
    verb = "Add"

    def type_fields(self) -> Fields:
        raise NotImplementedError

    def fields(self) -> Fields:
        self.old: Document = {}
        if name := self.scope.item:
            try:
                self.old = value_at(document(self.settings), [self.listed_in, name])
            except Missing:
                raise Overtaken("That type is no longer at the table.") from None
            self.title, self.verb, self.help = f"Change “{name}”", "Save", ""
        return self.type_fields()

    def stored(self, name: str) -> Any:
        try:
            return value_at(self.old, name.split("."))
        except Missing:
            return self[name].default

    def action(self) -> Document:
        if self.old:
            return {"do": "edit", "set": {f"settings.{self.listed_in}.{self.scope.item}": self.values()}}
        return {"do": "add", "to": f"settings.{self.listed_in}", "item": self.values()}
