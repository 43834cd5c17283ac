"""Putting a portrait on a sheet, and showing it to whoever sees the name."""

from collections.abc import Iterable
from dataclasses import replace
from typing import IO, ClassVar

from webapp.engine.action import OnOne
from webapp.engine.draft import Draft
from webapp.engine.values import record
from webapp.play import tables
from webapp.play.host import Host
from webapp.play.perform import Done, perform
from webapp.play.portraits.developing import developed
from webapp.play.visibility import View
from webapp.store import portraits
from webapp.store.portraits import Pictures
from webapp.store.seats import Seat


@record
class _Portray(OnOne):
    """It is in no rulebook, so nobody can send it with the digest of a picture that they have not brought."""

    do: ClassVar[str] = "portrait"
    digest: str

    def apply(self, draft: Draft) -> None:
        who = draft.characters[self.who] = replace(draft.character(self.who), portrait=self.digest)
        draft.mention(who, f"{who.name} has a new portrait.")


def keep(host: Host, seat: Seat, picture: bytes) -> None:
    with host.changing_table(seat.table_id) as (connection, stored, _):
        portraits.make_room(connection, stored)
        portraits.add(connection, stored.id, [picture], stored.revision)


def portray(host: Host, seat: Seat, who: str, photo: IO[bytes], key: str | None = None) -> Done:
    tables.look(host, seat).require_own([who])
    picture = developed(photo, seat)
    keep(host, seat, picture)
    return perform(host, seat, _Portray(who=who, digest=portraits.digest_of(picture)), key)


def seen_in(host: Host, view: View, digests: Iterable[str]) -> Pictures:
    """Those of them that belong to someone whose name the seat sees."""
    if not (wanted := view.portraits.intersection(digests)):
        return {}
    with host.database.reading() as connection:
        return portraits.load(connection, view.seat.table_id, wanted)
