"""Adding something to one of a sheet's lists."""

from typing import Any

from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm


class Adder(ActionForm):
    """An `ItemEditor` changes the item afterwards."""

    among: str
    """The list's path."""
    verb = "Add"

    def new_item(self) -> Any:
        return self.values()

    def action(self) -> Document:
        return {"do": "add", "who": self.who.id, "to": self.among, "item": self.new_item()}
