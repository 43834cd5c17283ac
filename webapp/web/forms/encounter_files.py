"""Bringing an encounter into a table from a file."""

from dataclasses import replace

from wtforms import BooleanField

from webapp.engine.cast import as_new
from webapp.engine.encounters import Encounter
from webapp.engine.foes import encounter_in
from webapp.engine.steps import counted, listed
from webapp.engine.table import Table
from webapp.store.documents import Document, document
from webapp.web.forms.fields import Choice, Fields
from webapp.web.forms.importing import FileForm
from webapp.web.http.access import host


def _all_foes(table: Table) -> Table:
    foes = table.with_only(*(who for who in table.characters if not who.is_pc))
    return replace(foes, encounters=(Encounter(name=table.name),))


class ImportEncounter(FileForm):
    name = "import_encounter"
    title = "Import an encounter"
    help = "It goes on the bench with its foes and your notes."
    asks_for = "An encounter's file, or a table's"
    obstacle = "That file holds no encounter and no foe."

    def read(self, home: Table) -> Table | None:
        """In a file that has no encounter, the foes make one."""
        names = home.encounter_names
        if not names and all(who.is_pc for who in home.characters):
            return None
        choices = {str(n): name for n, name in enumerate(names or [home.name])}
        which = self.asked("which") if self.asked("which") in choices else "0"
        chosen = encounter_in(home, choices[which]) if names else _all_foes(home)
        field = Choice("Which encounter", list(choices.items()), default=which, description=self._contents(chosen))
        self.add({"which": field}, None)
        self.add(self._fresh_field(chosen), self.sent)
        return chosen

    def _fresh_field(self, chosen: Table) -> Fields:
        if all(as_new(who) == who for who in chosen.characters):
            return {}
        return {"fresh": BooleanField("They arrive unhurt, and with no scars", default=True)}

    def _contents(self, chosen: Table) -> str:
        about = f"It has {counted(len(chosen.characters), 'foe')}{' and notes' if chosen.encounters[0].notes else ''}."
        parts = {key for who in chosen.characters for key in who.parts} - self.view.table.parts_in_play
        labels = [game.part.label for key, game in host().book.games.items() if key in parts]
        return about + (f" Their sheets have {listed(labels)}, which this table does not use yet." if parts else "")

    def importing(self, chosen: Table) -> Document:
        fresh = self["fresh"].data if "fresh" in self else True
        foes = [document(who) for who in chosen.characters]
        return {"name": chosen.name, "notes": chosen.encounters[0].notes, "characters": foes, "fresh": fresh}
