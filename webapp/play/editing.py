"""A hand edit as one seat makes it: on the sheet as that seat sees it, and with its renames followed on others."""

from dataclasses import replace

from webapp.engine import aftermath, bench, references, secret_types
from webapp.engine.audiences import GRANTS, as_seen, only_gm_may, with_secrets
from webapp.engine.draft import Context, Draft, Outcome
from webapp.engine.fields import Audience
from webapp.engine.headlines import OTHER
from webapp.engine.refusal import only_gm
from webapp.engine.steps import Step, listed
from webapp.engine.table import Table
from webapp.engine.values import swapped
from webapp.play import changes
from webapp.play.edit_steps import games_changed, steps_for
from webapp.play.edits import HandEdit
from webapp.store.coercion import new_id
from webapp.store.seats import Seat


def outcome_of(edit: HandEdit, table: Table, seat: Seat) -> Outcome:
    edited = _keeping_secrets(table, _as_made_by(seat, edit, table))
    draft = Draft(edited.table, Context(new_id))
    if edit.who:
        was, now = table.character(edit.who), edited.table.character(edit.who)
        if now.is_in_sight and not was.is_in_sight:
            draft.headlines.append(bench.entrance([now]))
        aftermath.follow(draft, table.with_only(was))
    for title, text in games_changed(table, table.settings.parts, draft.settings.parts).items():
        draft.headline(None, OTHER, text, title)
    left = draft.outcome()
    return replace(edited, table=left.table, headlines=left.headlines)


def _keeping_secrets(before: Table, edit: Outcome) -> Outcome:
    """R1: of an edit to a secret type, the players are told only what it has changed in their sight."""
    if not (before.secret_types and (after := secret_types.after_edit(before, edit.table))):
        return edit
    was, now = (replace(before, settings=secret_types.without_secret_types(each).settings) for each in (before, after))
    in_sight = changes.between(was, now)
    told = steps_for(in_sight, after, ()) if in_sight else ()
    return replace(edit, table=after, steps=(*secret_types.for_the_gm(edit.steps), *told))


def _as_made_by(seat: Seat, edit: HandEdit, table: Table) -> Outcome:
    """A player edits their sheet without its secrets, so that no reply or refusal can depend on them."""
    if seat.is_gm or not edit.who:
        return _followed(table, edit.outcome(table), edit.subjects, seat.is_gm)
    real, grant = table.character(edit.who), GRANTS[Audience.PLAYER]
    seen = as_seen(real, grant)
    outcome = edit.outcome(replace(table, characters=swapped(table.characters, seen)))
    edited = outcome.table.character(real.id)
    # However the edit was put, it may not have changed what only the GM can.
    for what in only_gm_may(seen, edited):
        raise only_gm(what)
    whole = replace(outcome.table, characters=swapped(outcome.table.characters, with_secrets(edited, real, grant)))
    return _followed(table, replace(outcome, table=whole), edit.subjects, by_gm=False)


def _followed(before: Table, edit: Outcome, subjects: tuple[str, ...], by_gm: bool) -> Outcome:
    """A player's edit never changes an NPC, which could give a hidden one away. The GM is told of those instead."""
    everyone = edit.table.characters
    for who in map(before.character, subjects):
        table = references.followed(who, edit.table, {each.id for each in everyone if by_gm or each.is_pc})
        steps = edit.steps
        if table is not edit.table:
            steps = steps_for(changes.between(before, table), table, subjects)
        if not by_gm:
            whole = references.followed(who, edit.table, {each.id for each in everyone})
            if left := [each.name for each in whole.changed_from(edit.table) if not each.is_pc]:
                text = f"The old name stays on the sheet of {listed(left)}, since a player cannot change an NPC."
                steps = (*steps, Step(text, "G6", Audience.GM))
        edit = replace(edit, table=table, steps=steps)
    return edit
