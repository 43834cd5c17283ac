"""Seats, and the keys that open them. Only a key's hash is stored."""

import base64
import hashlib
import hmac
import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from webapp.store.coercion import new_id
from webapp.store.models import keys, seats

STAND_IN = "as-"
"""Before the GM's id, it makes the id of the player's seat that the GM borrows."""
WATCHER = "watch-"
"""The id of a seat that only watches begins with it."""


@dataclass(frozen=True)
class Seat:
    id: str
    table_id: str
    name: str
    is_gm: bool
    plays: tuple[str, ...]

    @property
    def stands_in(self) -> bool:
        return self.id.startswith(STAND_IN)

    @property
    def watches(self) -> bool:
        return self.id.startswith(WATCHER)


_WITH_KEYS = select(seats).join(keys)
_BY_KEY = _WITH_KEYS.where(keys.c.hash == bindparam("hash"), keys.c.granted == bindparam("granted"))
_BY_ID = select(seats).where(seats.c.id == bindparam("id"))
_AT_TABLE = select(seats).where(seats.c.table_id == bindparam("table")).order_by(seats.c.joined_at)
_ASKED_FOR = _WITH_KEYS.add_columns(keys.c.hash).where(seats.c.table_id == bindparam("table")).where(~keys.c.granted)


def _seat(row: Row[Any]) -> Seat:
    return Seat(row.id, row.table_id, row.name, row.is_gm, tuple(row.plays.split()))


def key_hash(key: str) -> str:
    # A key is 192 random bits, so a fast hash is enough.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def key_from(secret: str, once: str) -> str:
    """The same key whenever a request is repeated, so that a lost reply loses no seat. Only the server can make it."""
    signed = hmac.digest(secret.encode(), f"seat {once}".encode(errors="replace"), "sha256")
    return base64.urlsafe_b64encode(signed[:24]).decode()


def with_key(connection: Connection, key: str, granted: bool = True) -> Seat | None:
    row = connection.execute(_BY_KEY, {"hash": key_hash(key), "granted": granted}).first()
    return _seat(row) if row else None


def with_id(connection: Connection, id: str) -> Seat | None:
    row = connection.execute(_BY_ID, {"id": id}).first()
    return _seat(row) if row else None


def at_table(connection: Connection, table_id: str) -> list[Seat]:
    return [_seat(row) for row in connection.execute(_AT_TABLE, {"table": table_id})]


def add(
    connection: Connection, table_id: str, name: str, plays: Iterable[str] = (), is_gm: bool = False, id: str = ""
) -> Seat:
    seat = Seat(id or new_id(), table_id, name, is_gm, tuple(plays))
    connection.execute(insert(seats), vars(seat) | {"plays": " ".join(seat.plays), "joined_at": time.time()})
    return seat


def set_plays(connection: Connection, seat_id: str, plays: Iterable[str]) -> None:
    connection.execute(update(seats).filter_by(id=seat_id).values(plays=" ".join(dict.fromkeys(plays))))


def remove(connection: Connection, seat_id: str) -> None:
    connection.execute(delete(seats).filter_by(id=seat_id))


def new_key(connection: Connection, seat_id: str, granted: bool = True, key: str | None = None) -> str:
    key = key or secrets.token_urlsafe(24)
    connection.execute(insert(keys), {"hash": key_hash(key), "seat_id": seat_id, "granted": granted})
    return key


def revoke_keys(connection: Connection, seat_id: str) -> None:
    connection.execute(delete(keys).filter_by(seat_id=seat_id))


def asked_for(connection: Connection, table_id: str) -> dict[str, Seat]:
    """The seats that returning players have asked for, by the hash of the key that waits."""
    return {row.hash: _seat(row) for row in connection.execute(_ASKED_FOR, {"table": table_id})}


def is_granted(connection: Connection, table_id: str, hash: str) -> bool:
    row = connection.execute(_BY_KEY, {"hash": hash, "granted": True}).first()
    return row is not None and row.table_id == table_id


def withdraw_request(connection: Connection, key: str) -> None:
    connection.execute(delete(keys).filter_by(hash=key_hash(key), granted=False))


def settle_request(connection: Connection, hash: str, grant: bool) -> None:
    statement = update(keys).values(granted=True) if grant else delete(keys)
    connection.execute(statement.where(keys.c.hash == hash))
