"""Injuries, and the lost words that they earn."""

from webapp.games.merits.rules.injuries import cut
from webapp.games.merits.rules.part import MAX_BOXES, Merits
from webapp.store.documents import Document
from webapp.web.forms.adding import Adder
from webapp.web.forms.base import ActionForm
from webapp.web.forms.editor import ItemEditor
from webapp.web.forms.fields import Choice, Fields, Stepper, name_field


def _injury_fields() -> Fields:
    return {"name": name_field("The wound, in a phrase"), "severity": Stepper("Severity", 1, MAX_BOXES, default=1)}


class NewInjury(Adder):
    name = "new_injury"
    part = Merits
    title = "Write in an injury"
    help = "An injury is usually taken in the Hit form, to spare a merit. This one is written in by hand."
    rule = "M8"
    among = "merits.injuries"

    def fields(self) -> Fields:
        return _injury_fields()


class InjuryEditor(ItemEditor):
    name = "injury"
    template = "games/merits/injury.html"
    part = Merits
    title = "Injury"
    rule = "M8"
    among = "merits.injuries"

    def fields(self) -> Fields:
        invoked = [("", "No"), ("other", "By another player"), ("own", "By its owner")]
        return _injury_fields() | {"invoked": Choice("Invoked", invoked)}


class NewWord(Adder):
    name = "new_word"
    part = Merits
    title = "Write in a lost word"
    rule = "M9"
    among = "merits.lost_words"

    def fields(self) -> Fields:
        return {"word": name_field("The word")}

    def new_item(self) -> str:
        return str(self["word"].data)


class Success(ActionForm):
    name = "success"
    part = Merits
    title = "A lost word"
    verb = "Record the success"
    rule = "M9"

    def fields(self) -> Fields:
        self.help = (
            f"{self.who.name} invoked their own injury and succeeded with {cut(self.who)} cut, which earns a word."
        )
        return {"word": name_field("The word")}

    def action(self) -> Document:
        return {"do": "check", "who": self.who.id, "success": True, "word": self["word"].data}
