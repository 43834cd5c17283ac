"""Who sits at a table: keys, seats, and which player has which character."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, count

from sqlalchemy import Connection

from webapp.engine.refusal import Overtaken, Refusal
from webapp.engine.sheet import Character
from webapp.engine.table import Table
from webapp.engine.values import MAX_NAME, Ids, Name, find, match_key, record
from webapp.play.errors import Unseated
from webapp.play.host import Host
from webapp.play.hub import Notice
from webapp.play.permissions import refuse_watcher, require_gm
from webapp.play.visibility import View
from webapp.store import seats, tables
from webapp.store.coercion import new_id
from webapp.store.seats import Seat
from webapp.store.tables import Stored

GM_NAME = "GM"
MAX_SEATS = 100
MAX_WATCHERS = 20
JUST_TAKEN = "Someone has just taken that character. Pick another."


@record
class NewSeat:
    name: Name
    plays: Ids = ()
    watch: bool = False


@dataclass(frozen=True)
class Seating:
    players: list[Seat]
    connected: set[str]
    requests: dict[str, Seat]
    """For the GM: the seats that returning players have asked for, by request."""

    def player_of(self, id: str) -> Seat | None:
        return next((seat for seat in self.players if id in seat.plays), None)


def seat_for(host: Host, key: str | None, table_id: str | None = None, granted: bool = True) -> Seat:
    with host.database.reading() as connection:
        seat = seats.with_key(connection, key, granted) if key else None
    if seat is None or table_id not in (None, seat.table_id):
        raise Unseated
    return seat


def revision_for(host: Host, key: str) -> int:
    """The revision of a key's table, so long as the key still opens a seat."""
    with host.database.reading() as connection:
        seat = seats.with_key(connection, key)
        if seat is None:
            raise Unseated
        return tables.revision(connection, seat.table_id)


def unlike(taken: set[str], name: str) -> str:
    """The second Pia is “Pia 2”. `taken` holds each name's match key."""
    numbered = (f"{name[: MAX_NAME - 4]} {n}" for n in count(2))
    return next(each for each in chain([name], numbered) if match_key(each) not in taken)


def players_at(connection: Connection, table_id: str) -> list[Seat]:
    """With names that tell them apart, from each other and from the GM, even if the API was given one name twice."""
    players: list[Seat] = []
    taken: set[str] = set()
    for seat in seats.at_table(connection, table_id):
        if seat.stands_in or seat.watches:
            continue
        name = unlike(taken, seat.name)
        taken.add(match_key(name))
        if not seat.is_gm:
            players.append(seat if name == seat.name else replace(seat, name=name))
    return players


def watchers(connection: Connection, table_id: str) -> list[Seat]:
    return [seat for seat in seats.at_table(connection, table_id) if seat.watches]


def _requests(connection: Connection, table_id: str) -> dict[str, Seat]:
    asked = seats.asked_for(connection, table_id)
    return {request: player_at(connection, table_id, seat.id) for request, seat in asked.items()}


def seating(host: Host, seat: Seat) -> Seating:
    with host.database.reading() as connection:
        players = players_at(connection, seat.table_id)
        requests = _requests(connection, seat.table_id) if seat.is_gm else {}
        return Seating(players, host.connected(connection, seat.table_id), requests)


@contextmanager
def reseating(host: Host, table_id: str, unseat: str | None = None) -> Iterator[tuple[Connection, Stored]]:
    with host.changing_table(table_id) as (connection, stored, notices):
        yield connection, stored
        notices.append(Notice(table_id, "seats"))
        if unseat:
            notices.append(Notice(table_id, "unseated", seat_id=unseat))


def player_at(connection: Connection, table_id: str, seat_id: str) -> Seat:
    if seat := find(players_at(connection, table_id), seat_id):
        return seat
    raise Overtaken("That seat is no longer at the table.")


def _check_playable(stored: Stored, ids: Sequence[str]) -> None:
    for who in map(stored.table.character, ids):
        if not who.is_pc:
            raise Refusal(f"{who.name} is an NPC, and only the GM plays those.")


def add_player(connection: Connection, stored: Stored, new: NewSeat, key: str | None = None) -> tuple[Seat, str]:
    if len(players_at(connection, stored.id)) >= MAX_SEATS:
        raise Refusal(f"A table can have at most {MAX_SEATS} players' seats.")
    _check_playable(stored, new.plays)
    seat = seats.add(connection, stored.id, new.name, dict.fromkeys(new.plays))
    return seat, seats.new_key(connection, seat.id, key=key)


def _add_watcher(connection: Connection, stored: Stored, new: NewSeat, key: str | None) -> tuple[Seat, str]:
    if new.plays:
        raise Refusal("A seat that only watches cannot play a character.")
    names = {match_key(seat.name) for seat in watchers(connection, stored.id)}
    if len(names) >= MAX_WATCHERS:
        raise Refusal(f"A table can have at most {MAX_WATCHERS} seats that watch. Revoke one on the Table screen.")
    seat = seats.add(connection, stored.id, unlike(names, new.name), id=seats.WATCHER + new_id())
    return seat, seats.new_key(connection, seat.id, key=key)


def add_seat(host: Host, gm: Seat, new: NewSeat, key: str | None = None) -> tuple[Seat, str]:
    """The same key again gives the same seat."""
    require_gm(gm, "add a seat")
    with reseating(host, gm.table_id) as (connection, stored):
        if key and (seat := seats.with_key(connection, key)):
            return seat, key
        return (_add_watcher if new.watch else add_player)(connection, stored, new, key)


def assign(host: Host, gm: Seat, who: str, seat_id: str | None) -> None:
    """Give a character to one player, or to nobody, taking it from whoever had it."""
    require_gm(gm, "reassign a character")
    with reseating(host, gm.table_id) as (connection, stored):
        _check_playable(stored, [who])
        if watcher := find(watchers(connection, stored.id), seat_id):
            refuse_watcher(watcher)
        chosen = seat_id and player_at(connection, stored.id, seat_id).id
        for seat in players_at(connection, stored.id):
            if (who in seat.plays) != (seat.id == chosen):
                plays = (*seat.plays, who) if seat.id == chosen else (id for id in seat.plays if id != who)
                seats.set_plays(connection, seat.id, plays)


def unclaimed(table: Table, players: list[Seat]) -> list[Character]:
    taken = {id for seat in players for id in seat.plays}
    return [who for who in table.characters if who.is_pc and who.id not in taken and not who.out_of_play]


def _needs_a_hero(seat: Seat, table: Table) -> bool:
    playing = (who for who in table.characters if who.is_pc and who.id in seat.plays and not who.out_of_play)
    return not (seat.is_gm or seat.watches or any(playing))


def open_to(host: Host, view: View) -> list[Character]:
    """The heroes whom this seat may claim."""
    if not _needs_a_hero(view.seat, view.table):
        return []
    with host.database.reading() as connection:
        return unclaimed(view.table, players_at(connection, view.seat.table_id))


def claim(host: Host, player: Seat, who: str) -> None:
    """A player with nobody in play takes a hero whom nobody plays. Asking twice is no fault."""
    with reseating(host, player.table_id) as (connection, stored):
        seat = find(seats.at_table(connection, stored.id), player.id)
        if seat is None:
            raise Unseated
        if who in seat.plays:
            return
        if not _needs_a_hero(seat, stored.table):
            raise Refusal("You have a character already. The GM can give you another on the Table screen.")
        if not find(unclaimed(stored.table, players_at(connection, stored.id)), who):
            raise Overtaken(JUST_TAKEN)
        seats.set_plays(connection, seat.id, (who, *seat.plays))


def new_link(host: Host, gm: Seat, seat_id: str) -> tuple[Seat, str]:
    """A fresh key for a player, whose old ones stop working."""
    require_gm(gm, "give out a new link")
    with reseating(host, gm.table_id, unseat=seat_id) as (connection, stored):
        seat = player_at(connection, stored.id, seat_id)
        seats.revoke_keys(connection, seat.id)
        key = seats.new_key(connection, seat.id)
    return seat, key


def remove_seat(host: Host, gm: Seat, seat_id: str) -> None:
    require_gm(gm, "remove a seat")
    with reseating(host, gm.table_id, unseat=seat_id) as (connection, stored):
        # It may be gone already, if the first reply was lost.
        if find(players_at(connection, stored.id) + watchers(connection, stored.id), seat_id):
            seats.remove(connection, seat_id)


def new_gm_key(host: Host, table_id: str) -> str:
    """For whoever can run commands on the host. The GM's other keys go on working."""
    with host.database.writing() as connection:
        for seat in seats.at_table(connection, table_id):
            if seat.is_gm:
                return seats.new_key(connection, seat.id)
    raise tables.NoSuchTable
