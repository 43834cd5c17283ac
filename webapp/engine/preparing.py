"""R1: making, renaming and deleting an encounter. Only the GM reads any step of it."""

from dataclasses import replace
from typing import ClassVar

from webapp.engine.action import Move
from webapp.engine.cast import Delete
from webapp.engine.draft import Draft
from webapp.engine.encounters import Encounter
from webapp.engine.refusal import Overtaken, Refusal
from webapp.engine.steps import Step, counted
from webapp.engine.values import Name, Text, match_key, record, spelt_as_in, swapped, without


@record
class Prepare(Move):
    """Makes the encounter, if there is none of that name."""

    do: ClassVar[str] = "prepare"
    gm_only: ClassVar[bool] = True
    encounter: Name
    name: Name | None = None
    notes: Text = ""
    clear_notes: bool = False

    def apply(self, draft: Draft) -> None:
        table = draft.table
        old = spelt_as_in(table.encounter_names, self.encounter)
        name = self.name or old or self.encounter
        if (other := spelt_as_in(table.encounter_names, name)) not in (None, old):
            raise Refusal(f"There is already an encounter called {other}.", "R1")
        listed = table.encounter(self.encounter)
        kept = listed or Encounter(id=draft.context.new_id())
        kept = replace(kept, name=name, notes=self.notes if self.notes or self.clear_notes else kept.notes)
        draft.table = replace(
            table, encounters=swapped(table.encounters, kept) if listed else (*table.encounters, kept)
        )
        for who in table.members_of(self.encounter):
            draft.change(who, encounter=name)
        what = "is made" if not old else "is changed" if name == old else f"is now called {name}"
        draft.steps.append(Step(f"The encounter “{old or name}” {what}.", "R1"))


@record
class DeleteEncounter(Move):
    """Its foes on the bench go with it. Anyone else only leaves it."""

    do: ClassVar[str] = "delete_encounter"
    gm_only: ClassVar[bool] = True
    encounter: Name

    def apply(self, draft: Draft) -> None:
        table = draft.table
        if match_key(self.encounter) not in map(match_key, table.encounter_names):
            raise Overtaken(f"There is no encounter called {self.encounter}.", "R1")
        if listed := table.encounter(self.encounter):
            draft.table = replace(table, encounters=without(table.encounters, listed.id))
        draft.steps.append(Step(f"The encounter “{self.encounter}” is deleted.", "R1"))
        members = table.members_of(self.encounter)
        for who in (who for who in members if not who.is_backstage):
            draft.change(who, encounter="")
        if foes := tuple(who.id for who in members if who.is_backstage):
            Delete(who=foes).apply(draft)
        along = f", with {counted(len(foes), 'foe')} on the bench" if foes else ""
        draft.warnings = [f"This deletes {self.encounter}{along}. The log can undo it."]
