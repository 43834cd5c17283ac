"""A player's seat that the GM borrows, to see the table as players do. It is a real seat, which no list shows."""

from webapp.engine.refusal import Refusal
from webapp.engine.values import MAX_NAME
from webapp.play.host import Host
from webapp.play.permissions import require_gm
from webapp.store import seats
from webapp.store.seats import STAND_IN, Seat


def take(host: Host, gm: Seat, who: str) -> tuple[Seat, str]:
    """The seat, playing this hero or nobody, and its only key. Whoever plays the hero goes on doing so."""
    require_gm(gm, "see the table as someone else")
    with host.changing_table(gm.table_id) as (connection, stored, _):
        hero = stored.table.character(who) if who else None
        if hero and not hero.is_pc:
            raise Refusal(f"{hero.name} is an NPC, so no player sees the table as they do.")
        name = f"GM as {hero.name if hero else 'a player'}"[:MAX_NAME]
        seats.remove(connection, STAND_IN + gm.id)
        seat = seats.add(connection, gm.table_id, name, [hero.id] if hero else [], id=STAND_IN + gm.id)
        return seat, seats.new_key(connection, seat.id)


def leave(host: Host, gm: Seat) -> None:
    with host.database.writing() as connection:
        seats.remove(connection, STAND_IN + gm.id)
