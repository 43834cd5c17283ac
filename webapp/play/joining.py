"""Coming to a table by its invitation: as a new player, or by asking for an old seat back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from webapp.engine.refusal import Overtaken, Refusal
from webapp.engine.sheet import Character
from webapp.engine.values import match_key
from webapp.play import seating
from webapp.play.actions import read_action
from webapp.play.errors import Unseated
from webapp.play.host import Host
from webapp.play.hub import Notice
from webapp.play.perform import perform_within
from webapp.play.permissions import require_gm
from webapp.play.seating import NewSeat
from webapp.store import seats, tables
from webapp.store.documents import Document
from webapp.store.seats import Seat
from webapp.store.tables import Stored

MAX_REQUESTS = 20


@dataclass(frozen=True)
class Invitation:
    table_id: str
    table_name: str
    parts: Sequence[str]
    heroes: list[str]
    """The names of the player characters."""
    free: list[Character]
    """Those in play whom nobody plays."""
    players: dict[str, str]


def invitation_token(host: Host, gm: Seat) -> str:
    require_gm(gm, "invite players")
    with host.database.reading() as connection:
        return tables.invitation(connection, gm.table_id)


def replace_invitation(host: Host, gm: Seat) -> None:
    require_gm(gm, "replace the invitation")
    with seating.reseating(host, gm.table_id) as (connection, stored):
        tables.replace_invitation(connection, stored.id)


def _invitation(connection: Connection, stored: Stored) -> Invitation:
    players, table = seating.players_at(connection, stored.id), stored.table
    heroes, names = [who.name for who in table.characters if who.is_pc], {seat.id: seat.name for seat in players}
    return Invitation(stored.id, table.name, table.settings.parts, heroes, seating.unclaimed(table, players), names)


def open_invitation(host: Host, token: str) -> Invitation:
    with host.database.reading() as connection:
        table_id = tables.invited_to(connection, token) if token.isprintable() else None
        if table_id is None:
            raise Unseated
        return _invitation(connection, tables.load(connection, host.book, table_id))


def join(host: Host, invitation: Invitation, key: str, new: NewSeat, sheet: Document | None = None) -> Seat:
    """Sit down with a free character, a new one with this sheet, or none. The same key again gives the same seat."""
    with host.changing_table(invitation.table_id) as (connection, stored, notices):
        if seat := seats.with_key(connection, key):
            return seat
        notices.append(Notice(stored.id, "seats"))
        now = _invitation(connection, stored)
        if not set(new.plays).issubset(who.id for who in now.free):
            raise Overtaken(seating.JUST_TAKEN)
        seats.withdraw_request(connection, key)
        name = seating.unlike({match_key(each) for each in (seating.GM_NAME, *now.players.values())}, new.name)
        seat, _ = seating.add_player(connection, stored, replace(new, name=name), key)
        if not sheet:
            return seat
        done = perform_within(
            connection,
            seat,
            stored,
            read_action(host.book, {"do": "add_character", "character": sheet, "numbered": True}),
        )
        notices.append(Notice(stored.id, "change", done.entry))
    return done.view.seat


def ask_for_seat(host: Host, invitation: Invitation, key: str, seat_id: str) -> None:
    """The key opens a player's old seat once the GM grants it. Asking again replaces the earlier request."""
    with seating.reseating(host, invitation.table_id) as (connection, stored):
        if seats.with_key(connection, key):
            return
        seats.withdraw_request(connection, key)
        if len(seats.asked_for(connection, stored.id)) >= MAX_REQUESTS:
            raise Refusal(f"{MAX_REQUESTS} requests already wait for the GM, which is the limit.")
        seats.new_key(connection, seating.player_at(connection, stored.id, seat_id).id, granted=False, key=key)


def settle_request(host: Host, gm: Seat, request: str, grant: bool) -> None:
    require_gm(gm, "give a seat back")
    with seating.reseating(host, gm.table_id) as (connection, stored):
        if request in seats.asked_for(connection, stored.id):
            seats.settle_request(connection, request, grant)
        elif grant != seats.is_granted(connection, stored.id, request):  # The same answer again is no news.
            raise Overtaken("That request has already been answered, or withdrawn.")
