"""Telling a scar's story."""

from dataclasses import replace

from webapp.engine.aftermath import is_unhealed, scars_of, wounds_of
from webapp.engine.scars import Scar
from webapp.store.documents import Document, document
from webapp.web.forms.adding import Adder
from webapp.web.forms.editor import ItemEditor
from webapp.web.forms.fields import Fields, name_field, text_field

_HINT = "How did it happen, and what has it left behind?"


class ScarEditor(ItemEditor):
    name = "scar"
    template = "forms/scar.html"
    title = "The story of a scar"
    among = "scars"

    @property
    def slot(self) -> None:  # type: ignore[override]
        return None

    @property
    def is_unhealed(self) -> bool:
        return is_unhealed(self.subject, wounds_of(self.who, self.settings))

    def fields(self) -> Fields:
        return {"story": text_field("Its story", 4, _HINT), "name": name_field("What to call it")}


class OldScar(Adder):
    """For a wound that came with the sheet, and so has no stored scar to edit."""

    name = "old_scar"
    title = ScarEditor.title
    verb = "Save"
    among = "scars"

    @property
    def wound(self) -> Scar:
        listed = (each for each in scars_of(self.who, self.settings) if not each.id)
        return self.item(replace(each, id=each.key) for each in listed)

    def fields(self) -> Fields:
        return {"story": text_field(self.wound.name, 4, _HINT, default=self.wound.story)}

    def new_item(self) -> Document:
        return document(replace(self.wound, id="")) | self.values()
