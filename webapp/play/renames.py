"""What follows on other sheets when something on one sheet is renamed by hand."""

from dataclasses import replace

from webapp.engine import references
from webapp.engine.draft import Outcome
from webapp.engine.steps import Step, listed
from webapp.engine.table import Table
from webapp.play import changes
from webapp.play.edit_steps import steps_for
from webapp.store.tables import changed_characters


def followed(before: Table, edit: Outcome, subjects: tuple[str, ...], by_gm: bool) -> Outcome:
    """A player's edit never changes an NPC, which could give a hidden one away. The GM is told of those instead."""
    everyone = edit.table.characters
    for who in map(before.character, subjects):
        table = references.followed(who, edit.table, {each.id for each in everyone if by_gm or each.is_pc})
        steps = edit.steps
        if table is not edit.table:
            steps = steps_for(changes.between(before, table), table, subjects)
        if not by_gm:
            whole = references.followed(who, edit.table, {each.id for each in everyone})
            if left := [each.name for each in changed_characters(edit.table, whole) if not each.is_pc]:
                text = f"The old name stays on the sheet of {listed(left)}, since a player cannot change an NPC."
                steps = (*steps, Step(text, "G6", gm_only=True))
        edit = replace(edit, table=table, steps=steps)
    return edit
