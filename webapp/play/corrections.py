"""Correcting a slip in an editor, which also gives back what the slip took with it.

Cutting a track from 5 boxes to 2 removes the marks above 2. Typing 5 again in the same editor brings them back.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from webapp.engine import invariants
from webapp.engine.draft import Outcome
from webapp.engine.refusal import Refusal
from webapp.engine.table import Table
from webapp.engine.values import record
from webapp.play import changes
from webapp.play.edit_steps import steps_for
from webapp.play.edits import Edit
from webapp.play.host import Host
from webapp.play.paths import Missing, excerpt, rebuilt, value_at
from webapp.store import entries
from webapp.store.entries import Change
from webapp.store.seats import Seat


def _taken_back(now: Any, before: Any, after: Any) -> Any:
    """Only the values that the slip changed, so that an item renamed since keeps its new name."""
    if before == after:
        return now
    if now == after:
        return before
    if all(isinstance(each, dict) for each in (now, before, after)) and now.keys() == before.keys() == after.keys():
        return {key: _taken_back(now[key], before[key], after[key]) for key in now}
    raise Missing


def _without(table: Table, slips: Sequence[Change]) -> Table:
    """Raises `Missing` if play has moved any of the values since."""
    draft = excerpt(table, changes.characters_in(list(slips)))
    for change in changes.backwards(slips):
        if "after" in change and not changes.is_reordering(change):
            before = _taken_back(value_at(draft, change["path"]), change.get("before"), change["after"])
            if "before" in change:
                change["before"] = before
        changes.put_back(draft, change)
    result = rebuilt(table, draft)
    invariants.check(result)
    return result


@record
class Correction(Edit):
    """An edit that is made as if the editor's earlier saves of the same fields had never been."""

    slips: tuple[Change, ...]
    """What those saves changed, oldest first."""
    restored: frozenset[str]
    """The paths that are only going back to what they held before those saves."""

    def outcome(self, table: Table) -> Outcome:
        plain = Edit.outcome(self, table)
        with suppress(Missing, Refusal):
            result = _without(table, self.slips)
            if rest := {path: value for path, value in self.set.items() if path not in self.restored}:
                result = Edit(who=self.who, set=rest).outcome(result).table
            return replace(plain, table=result, steps=steps_for(changes.between(table, result), table, self.subjects))
        return plain


def correcting(host: Host, seat: Seat, edit: Edit, earlier: Iterable[int], restored: Iterable[str]) -> Edit:
    """The numbers of the earlier entries come from a form, so only this seat's own edits of this subject count."""
    with host.database.reading() as connection:
        found = [entries.numbered(connection, seat.table_id, number) for number in sorted(set(earlier))]
    own = [entry for entry in found if entry.seat_id == seat.id and entry.action == Edit.do]
    # Scars follow from the corrected edit by themselves.
    slips = tuple(change for entry in own for change in entry.changes if change["path"][2:3] != ["scars"])
    strays = edit.who and any(change["path"][:2] != ["characters", edit.who] for change in slips)
    if not slips or strays or len(own) < len(found):
        return edit
    return Correction(who=edit.who, set=edit.set, was=edit.was, slips=slips, restored=frozenset(restored))
