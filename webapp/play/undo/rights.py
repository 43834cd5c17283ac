"""G7 for one seat: what it may undo, and what it is told when later entries are in the way."""

from sqlalchemy import Connection

from webapp.engine.refusal import Forbidden, Refusal
from webapp.engine.steps import listed
from webapp.engine.table import Table
from webapp.play import permissions
from webapp.play.errors import Blocked
from webapp.play.undo import planning
from webapp.play.visibility import Visibility, playable
from webapp.store import entries
from webapp.store.entries import Entry
from webapp.store.seats import Seat
from webapp.store.tables import Stored

MOST_QUOTED = 5


def _blocked(visibility: Visibility, plan: planning.Plan, all_mine: bool) -> Blocked:
    seen = {
        each.number: steps[0].text.rstrip(".") for each in plan.in_the_way if (steps := visibility.steps(each.steps))
    }
    named = [f"entry {number} ({text})" for number, text in list(seen.items())[:MOST_QUOTED]]
    if rest := list(seen)[MOST_QUOTED:]:
        named.append(f"{'entry' if len(rest) == 1 else 'entries'} {listed(map(str, rest))}")
    which = f": {'; '.join(named)}" if named else ""
    way_out = "They can be undone together." if all_mine else "The GM can undo them together."
    cause = "changed the same values" if plan.same_values else "depend on this one"
    steps = visibility.steps(plan.steps) if all_mine else ()
    return Blocked(f"Later entries {cause}{which}. {way_out}", list(seen), all_mine, steps)


def _reaches_a_closed_sheet(table: Table, entry: Entry) -> bool:
    """G10: a hit that landed while the foe's whole sheet was shown is the GM's too, once only its name is."""
    changed = (each["path"] for each in entry.changes if each["path"][0] == "characters")
    struck = (table.by_id.get(path[1]) for path in changed if path[2:3] not in ([], ["waiting"]))
    return table.settings.foes_take_hits and any(who and who.shown_to_players == "name" for who in struck)


def plan_for(connection: Connection, seat: Seat, stored: Stored, action: planning.Undo) -> planning.Plan:
    target = entries.numbered(connection, stored.id, action.entry) if action.entry <= stored.revision else None
    visibility = Visibility(connection, seat, stored.table)
    if not target or not (target.seat_id == seat.id or visibility.steps(target.steps)):
        raise Refusal(f"The log has no entry {action.entry}.", "G7")
    lost = {who.id for who in stored.table.characters} - playable(seat, stored.table)

    def may_undo(entry: Entry) -> bool:
        return (
            permissions.may_undo(seat, entry)
            and not entry.acted_for & lost
            and visibility.may_change(entry.mentions)
            and (seat.is_gm or not _reaches_a_closed_sheet(stored.table, entry))
        )

    if not seat.is_gm and target.seat_id == seat.id and permissions.THE_GM in target.acted_for:
        raise Forbidden("That has shown something new, so only the GM can undo it.", "G7")
    if not seat.is_gm and target.seat_id == seat.id and _reaches_a_closed_sheet(stored.table, target):
        raise Forbidden("That changed a foe whose sheet you cannot see, so only the GM can undo it.", "G10")
    if not may_undo(target):
        raise Forbidden("You can undo only your own entries, for characters that you still play.", "G7")
    plan = planning.plan(connection, stored, target)
    all_mine = all(map(may_undo, plan.entries))
    if plan.in_the_way and not action.with_later:
        raise _blocked(
            Visibility(connection, seat, stored.table, plan.table) if all_mine else visibility, plan, all_mine
        )
    if not all_mine:
        raise Forbidden("Someone else has changed the same values since, so only the GM can undo this.", "G7")
    return plan
