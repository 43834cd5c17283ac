"""G7 for one seat: what it may undo, and what it is told when later entries are in the way."""

from collections.abc import Sequence

from sqlalchemy import Connection

from webapp.play import permissions, undo
from webapp.play.errors import Blocked, Forbidden
from webapp.play.sight import Sight, playable
from webapp.rules.refusal import Refusal
from webapp.store import entries
from webapp.store.entries import Entry
from webapp.store.seats import Seat
from webapp.store.tables import Stored

MOST_NAMED = 5


def _blocked(sight: Sight, blockers: Sequence[Entry], all_mine: bool) -> Blocked:
    seen = {entry.number: steps[0].text.rstrip(".") for entry in blockers if (steps := sight.steps(entry.steps))}
    named = [f"entry {number} ({text})" for number, text in list(seen.items())[:MOST_NAMED]]
    if len(seen) > MOST_NAMED:
        named.append(f"{len(seen) - MOST_NAMED} more")
    which = f": {'; '.join(named)}" if named else ""
    way_out = "They can be undone together." if all_mine else "The GM can undo them together."
    return Blocked(f"Later entries changed the same values{which}. {way_out}", list(seen), all_mine)


def plan_for(connection: Connection, seat: Seat, stored: Stored, action: undo.Undo) -> undo.Plan:
    found = entries.page(connection, stored.id, action.entry + 1, 1) if action.entry <= stored.revision else []
    sight = Sight(connection, seat, stored.table)
    if not found or not (found[0].seat_id == seat.id or sight.steps(found[0].steps)):
        raise Refusal(f"The log has no entry {action.entry}.", "G7")
    lost = {who.id for who in stored.table.characters} - playable(seat, stored.table)

    def may_undo(entry: Entry) -> bool:
        return permissions.may_undo(seat, entry) and not entry.acted_for & lost and sight.knows_of(entry.mentions)

    if not may_undo(found[0]):
        raise Forbidden("You can undo only your own entries, for characters that you still play.", "G7")
    plan = undo.plan(stored.table, found[0], entries.since(connection, stored.id, action.entry))
    blockers = plan.entries[1:]
    all_mine = all(map(may_undo, blockers))
    if blockers and not action.with_later:
        raise _blocked(sight, blockers, all_mine)
    if not all_mine:
        raise Forbidden("Someone else has changed the same values since, so only the GM can undo this.", "G7")
    return plan
