"""Foes who come from elsewhere: from the library, or with an encounter's file."""

from dataclasses import replace
from typing import Annotated, ClassVar

from webapp.engine.action import Move
from webapp.engine.cast import Copies, ImportCharacter, as_new, unused_name
from webapp.engine.draft import Draft
from webapp.engine.encounters import MAX_ENCOUNTERS, Encounter, EncounterName
from webapp.engine.refusal import Refusal
from webapp.engine.secret_types import keep_secret
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character, Shown
from webapp.engine.steps import Step, counted
from webapp.engine.table import Clock, Table
from webapp.engine.values import MAX_CHARACTERS, Name, Text, at_most, match_key, record, spelt_as_in


def encounter_in(table: Table, asked: str) -> Table:
    """A table of that name, with only the encounter and its foes, all on the bench."""
    if not (name := spelt_as_in(table.encounter_names, asked)):
        raise Refusal("There is no encounter of that name at this table.", "R1")
    key = match_key(name)
    foes = (who for who in table.characters if not who.is_pc and match_key(who.encounter) == key)
    alone = table.with_only(*(replace(who, benched=True, encounter=name, waiting=()) for who in foes))
    notes = next((each.notes for each in table.encounters if match_key(each.name) == key), "")
    return replace(alone, name=name, encounters=(Encounter(id="encounter", name=name, notes=notes),))


@record
class _FromElsewhere(Move):
    gm_only: ClassVar[bool] = True
    settings: Settings | None = None
    """The house rules that their sheets were kept under, if not this table's."""

    def seat(self, draft: Draft, who: Character, encounter: str, count: int = 1, clock: Clock | None = None) -> None:
        who = replace(who, id=draft.context.new_id(), kind="npc", benched=bool(encounter), encounter=encounter)
        before, first_step = draft.settings, len(draft.steps)
        ImportCharacter(character=who, settings=self.settings, clock=clock, count=count, numbered=True).apply(draft)
        if not who.is_in_sight:
            keep_secret(draft, before, first_step)


@record
class AddFoe(_FromElsewhere):
    do: ClassVar[str] = "add_foe"
    character: Character
    count: Copies = 1
    shown: Shown = "nothing"
    encounter: EncounterName = ""
    """With one, they wait on the bench."""

    def apply(self, draft: Draft) -> None:
        encounter = spelt_as_in(draft.table.encounter_names, self.encounter) or self.encounter
        self.seat(draft, replace(as_new(self.character), shown=self.shown), encounter, self.count)


@record
class ImportEncounter(_FromElsewhere):
    do: ClassVar[str] = "import_encounter"
    name: Name
    notes: Text = ""
    characters: Annotated[tuple[Character, ...], at_most(MAX_CHARACTERS)] = ()
    clock: Clock | None = None
    fresh: bool = True

    def _check_room(self, draft: Draft) -> None:
        if len(draft.table.encounters) >= MAX_ENCOUNTERS:
            raise Refusal(f"A table keeps at most {MAX_ENCOUNTERS} encounters. Delete one first.", "R1")
        if len(draft.characters) + len(self.characters) > MAX_CHARACTERS:
            coming = counted(len(self.characters), "foe")
            raise Refusal(f"There is no room for {coming}: a table holds at most {MAX_CHARACTERS} characters.")

    def apply(self, draft: Draft) -> None:
        self._check_room(draft)
        taken = draft.table.encounter_names
        name = unused_name(self.name, taken) if spelt_as_in(taken, self.name) else self.name
        new = Encounter(id=draft.context.new_id(), name=name, notes=self.notes)
        draft.table = replace(draft.table, encounters=(*draft.table.encounters, new))
        clash = f", since {self.name} is already here" if name != self.name else ""
        draft.steps.append(Step(f"The encounter is put on the bench as {name}{clash}.", "R1"))
        for who in self.characters:
            self.seat(draft, as_new(who) if self.fresh else replace(who, waiting=()), name, clock=self.clock)
