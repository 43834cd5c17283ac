"""The shared screen's side of a table: who watches, as whom, and whether the invitation is there for all to read."""

from dataclasses import dataclass

from webapp.play import seating
from webapp.play.host import Host
from webapp.play.hub import Notice
from webapp.play.permissions import require_gm
from webapp.store import tables
from webapp.store.seats import WATCHER, Seat

SCREEN_NAME = "Shared screen"


@dataclass(frozen=True)
class Posted:
    """An invitation that is on the shared screen."""

    token: str
    since: int
    """The table's revision when it was put there."""


def onlooker(table_id: str) -> Seat:
    """The shared screen is drawn for this seat, whoever opens it. It has no key, and has never done anything."""
    return Seat(WATCHER, table_id, SCREEN_NAME, is_gm=False, plays=())


def watchers(host: Host, gm: Seat) -> list[Seat]:
    require_gm(gm, "see who watches")
    with host.database.reading() as connection:
        return seating.watchers(connection, gm.table_id)


def posted(host: Host, table_id: str) -> Posted | None:
    with host.database.reading() as connection:
        since = tables.invitation_shown(connection, table_id)
        return None if since is None else Posted(tables.invitation(connection, table_id), since)


def post_invitation(host: Host, gm: Seat, shown: bool) -> None:
    require_gm(gm, "put the invitation on the shared screen")
    with host.changing_table(gm.table_id) as (connection, stored, notices):
        tables.show_invitation(connection, stored.id, stored.revision if shown else None)
        notices.append(Notice(stored.id, "seats"))
