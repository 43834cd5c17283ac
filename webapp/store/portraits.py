"""A table's pictures, each stored once under its digest, however many sheets name it."""

import hashlib
from collections.abc import Collection, Iterable

from sqlalchemy import Connection, delete, insert, select, update

from webapp.store.models import portraits
from webapp.store.tables import Stored

# More than a table can show at once. The rest are those last shown, which an undo may want again.
MAX_KEPT = 300

Pictures = dict[str, bytes]
"""By their digests."""


def digest_of(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:32]


def load(connection: Connection, table_id: str, digests: Collection[str]) -> Pictures:
    query = select(portraits.c.digest, portraits.c.picture).filter_by(table_id=table_id)
    return dict(connection.execute(query.where(portraits.c.digest.in_(digests)).order_by("digest")).all())


def add(connection: Connection, table_id: str, pictures: Iterable[bytes], revision: int = 0) -> None:
    if new := {digest_of(picture): picture for picture in pictures}:
        connection.execute(delete(portraits).filter_by(table_id=table_id).where(portraits.c.digest.in_(new)))
        rows = [{"digest": digest, "picture": picture} for digest, picture in new.items()]
        connection.execute(insert(portraits).values(table_id=table_id, used=revision), rows)


def make_room(connection: Connection, stored: Stored) -> None:
    """For one more, by forgetting those that have gone unused for longest."""
    here, shown = portraits.c.table_id == stored.id, portraits.c.digest.in_(stored.table.portraits)
    connection.execute(update(portraits).where(here, shown).values(used=stored.revision))
    spare = select(portraits.c.digest).where(here, ~shown).order_by(portraits.c.used.desc())
    oldest = spare.offset(max(0, MAX_KEPT - 1 - len(stored.table.portraits)))
    connection.execute(delete(portraits).where(here, portraits.c.digest.in_(oldest)))
