"""An encounter's name and notes, and putting characters on the bench."""

from webapp.engine.refusal import Overtaken, Refusal
from webapp.engine.values import spelt_as_in
from webapp.store.documents import Document
from webapp.web.forms.base import ActionForm, names_or_count
from webapp.web.forms.fields import Chips, Choice, Fields, name_field, text_field


def _encounter_fields(name: str = "", notes: str = "") -> Fields:
    return {
        "name": name_field("Name", hint="The bell tower", default=name),
        "notes": text_field("Your notes", 6, "Tactics, terrain, treasure", default=notes),
    }


class NewEncounter(ActionForm):
    name = "new_encounter"
    gm_only = True
    on_own_sheet = False
    title = "New encounter"
    verb = "Add"
    help = "The players never see its name or your notes."

    def fields(self) -> Fields:
        return _encounter_fields()

    def action(self) -> Document:
        if other := spelt_as_in(self.view.table.encounter_names, self["name"].data):
            raise Refusal(f"There is already an encounter called {other}.")
        return {"do": "prepare", "encounter": self["name"].data, "notes": self["notes"].data}


class ChangeEncounter(ActionForm):
    """Its item is the encounter's name. It sends only what was typed, so it overwrites nothing else."""

    name = "encounter"
    gm_only = True
    on_own_sheet = False
    title = "Name and notes"
    verb = "Save"

    def fields(self) -> Fields:
        table = self.view.table
        if not (name := spelt_as_in(table.encounter_names, self.scope.item)):
            raise Overtaken("That encounter is no longer there: it has been renamed or deleted.")
        kept = table.encounter(name)
        return _encounter_fields(name, kept.notes if kept else "")

    def action(self) -> Document:
        typed = {name: self[name].data for name in self.typed}
        return {"do": "prepare", "encounter": self.scope.item, "clear_notes": "notes" in typed} | typed


class ToBench(ActionForm):
    """For one who is there already, it moves them, and offers to take the rest of their encounter along."""

    name = do = "bench"
    gm_only = True
    on_own_sheet = False
    rule = "R1"

    def fields(self) -> Fields:
        table = self.view.table
        self.going = [table.character(who.id) for who in self.scope.present()]
        if not self.going:
            raise Refusal("Tick the characters to bench first.")
        first, is_move = self.going[0], all(who.benched for who in self.going)
        self.verb = "Move" if is_move else "Bench"
        self.title = f"{self.verb} {names_or_count(self.going)}"
        if not is_move and all(who.is_pc for who in self.going):
            self.help = "The clock and the turns pass them by until you bring them on again."
            return {}
        choices = [("", "No encounter"), *((name, name) for name in table.encounter_names)]
        fields: Fields = {
            "encounter": Choice("To", choices, default=spelt_as_in(table.encounter_names, first.encounter)),
            "new": name_field("Or to a new encounter", required=False),
        }
        others = [(who.id, who.name) for who in table.members_of(first.encounter) if who.is_backstage and who != first]
        return fields | ({"also": Chips("Along with", others)} if is_move and others else {})

    def action(self) -> Document:
        given = self.values()
        action: Document = {"do": self.do, "who": [*(who.id for who in self.going), *(given.get("also") or ())]}
        return action | ({"encounter": given["new"] or given["encounter"] or "", "loose": True} if given else {})
