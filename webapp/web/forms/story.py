"""The story tab's forms: the concept, the items and the notes."""

from webapp.engine.items import Belonging
from webapp.web.forms.adding import Adder
from webapp.web.forms.editor import Editor, ItemEditor
from webapp.web.forms.fields import Fields, Number, name_field, phrase_field, range_of, text_field


def concept_fields() -> Fields:
    return {"concept": phrase_field("Concept", hint="Who they are, in a line")}


def notes_fields(gm: bool, rows: int = 3) -> Fields:
    secret = {"gm_notes": text_field("GM's notes, which players never see", rows)}
    return {"notes": text_field("Notes", rows)} | (secret if gm else {})


def _item_fields() -> Fields:
    count = Number("How many", *range_of(Belonging, "count"), default=1)
    return {"name": name_field("Name"), "count": count, "text": text_field("What it is or does", 2)}


class ConceptEditor(Editor):
    name = "concept"
    title = "In one line"
    opens_in = "concept"

    def fields(self) -> Fields:
        return concept_fields()


class NotesEditor(Editor):
    name = "notes"
    title = "Edit notes"
    opens_in = "notes"

    def fields(self) -> Fields:
        return notes_fields(self.gm, rows=6)


class NewItem(Adder):
    name = "new_item"
    title = "New item"
    opens_in = "new_item"
    among = "items"

    def fields(self) -> Fields:
        return _item_fields()


class BelongingEditor(ItemEditor):
    name = "item"
    template = "forms/item.html"
    title = "Item"
    among = "items"

    def fields(self) -> Fields:
        return _item_fields()
