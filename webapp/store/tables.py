"""Loading and saving a table and its characters."""

import secrets
import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from sqlalchemy import Connection, bindparam, delete, insert, select, tuple_, update

from webapp.engine.book import Rulebook
from webapp.engine.fields import fields_of
from webapp.engine.refusal import Refusal
from webapp.engine.table import Table
from webapp.engine.values import MAX_CHARACTERS
from webapp.store import backstage
from webapp.store.coercion import new_id
from webapp.store.documents import Invalid, stored_text
from webapp.store.models import bulk, characters, entries, portraits, seats, tables, topics
from webapp.store.parsed import parsed
from webapp.store.sizes import PLAY_BYTES, check_growth, portrait_bytes, size_of

HEAD = ""
"""Among the ids of sheets, it stands for the rest of the table."""
_REMOVING_SECONDS = 0.02


class NoSuchTable(Exception):
    pass


@dataclass(frozen=True)
class Stored:
    id: str
    revision: int
    table: Table
    sizes: dict[str, int]
    """The bytes of each sheet by its id, and of the rest."""
    stamps: dict[str, int]
    """For the same, a number that changes with its text. It means nothing outside this process."""
    bench: str = ""
    """The stamp of those backstage."""


@dataclass(frozen=True)
class Written:
    """A table, and the text of what has changed in it. Making one takes time and no lock."""

    table: Table
    texts: dict[str, str]
    sizes: dict[str, int]

    @property
    def size(self) -> int:
        return sum(self.sizes.values()) + portrait_bytes(self.table)


_HERE = characters.c.table_id == bindparam("table")
_TABLE = select(tables.c.revision, tables.c.document, tables.c.roster, tables.c.bench).where(
    tables.c.id == bindparam("table")
)
_REVISION = _TABLE.with_only_columns(tables.c.revision)
_LOCKED_REVISION = _REVISION.with_for_update()
_HAS_GM = select(seats).where(seats.c.table_id == tables.c.id, seats.c.is_gm).exists()
_SET_TABLE = update(tables).where(tables.c.id == bindparam("table"))
_SET_SHEET = update(characters).where(_HERE, characters.c.id == bindparam("who"))


def load(connection: Connection, book: Rulebook, table_id: str) -> Stored:
    row = connection.execute(_TABLE, {"table": table_id}).first()
    if row is None:
        raise NoSuchTable
    bench = backstage.sheets(connection, book, table_id, row.bench)
    sizes = {HEAD: size_of(row.document)} | bench.sizes
    others = backstage.read_sheets(connection, book, table_id, False, held=sum(sizes.values()))
    cast = tuple(map((bench.records | others.records).__getitem__, row.roster.split()))
    table = replace(parsed(book.table, row.document), characters=cast)
    stamps = {HEAD: hash(row.document)} | bench.stamps | others.stamps
    return Stored(table_id, row.revision, table, sizes | others.sizes, stamps, row.bench)


def lock_if_current(connection: Connection, stored: Stored) -> bool:
    """Locks the table, and says whether it is still as it was loaded."""
    return bool(connection.scalar(_LOCKED_REVISION, {"table": stored.id}) == stored.revision)


def revision(connection: Connection, table_id: str) -> int:
    return int(connection.execute(_REVISION, {"table": table_id}).scalar_one())


def _roster(table: Table) -> str:
    return " ".join(who.id for who in table.characters)


def _head_text(table: Table) -> str:
    return stored_text(replace(table, characters=()))


def same_head(before: Table, after: Table) -> bool:
    return all(getattr(before, name) == getattr(after, name) for name in fields_of(type(after)) if name != "characters")


def _changed_texts(before: Table, after: Table) -> Iterator[tuple[str, str]]:
    if not same_head(before, after):
        yield HEAD, _head_text(after)
    for who in after.changed_from(before):
        yield who.id, stored_text(who)


def _check_loads(table: Table, texts: dict[str, str]) -> None:
    for id, text in texts.items():
        try:
            parsed(table.book.table if id == HEAD else table.book.character, text)
        except Invalid as invalid:
            owner = table if id == HEAD else table.character(id)
            raise Refusal(f"{owner.name} cannot take that. {invalid}") from None


def written(before: Stored, after: Table, restoring: bool = False, rolled: bool = False) -> Written:
    """Refuses a table that has outgrown its limits. What an undo is `restoring` counts as play, whatever its size.

    What has been `rolled` was given its room before the dice.
    """
    if len(after.characters) > MAX_CHARACTERS:
        raise Refusal(f"A table can hold at most {MAX_CHARACTERS} characters.")
    changed, sizes = [who.id for who in after.changed_from(before.table)], dict(before.sizes)
    for id in (
        *changed,
        *before.table.by_id.keys() - after.by_id.keys(),
        *[HEAD] * (not same_head(before.table, after)),
    ):
        sizes.pop(id, None)
    had, has = portrait_bytes(before.table), portrait_bytes(after)
    texts, was, total, is_play = {}, sum(before.sizes.values()) + had, sum(sizes.values()) + has, has <= had
    for id, text in _changed_texts(before.table, after):
        texts[id], sizes[id] = text, size_of(text)
        total += sizes[id]
        is_play &= id in before.sizes and sizes[id] - before.sizes[id] <= PLAY_BYTES
        # After each sheet, so that fifty copies of a large one are refused before they are all written out.
        if not rolled:
            check_growth(was, total, is_play or restoring)
    _check_loads(after, texts)
    return Written(after, texts, sizes)


def written_whole(table: Table) -> Written:
    texts = {HEAD: _head_text(table)} | {who.id: stored_text(who) for who in table.characters}
    return Written(table, texts, {id: size_of(text) for id, text in texts.items()})


def create(connection: Connection, new: Written) -> str:
    id, table = new_id(), new.table
    row = {"id": id, "revision": 0, "document": new.texts[HEAD], "roster": _roster(table)}
    row["bench"] = backstage.stamped("", {who.id: new.texts[who.id] for who in table.characters if who.is_backstage})
    connection.execute(insert(tables), row | {"invitation": secrets.token_urlsafe(16)})
    if table.characters:
        rows = [{"table_id": id, "id": who.id} | backstage.row_of(who, new.texts[who.id]) for who in table.characters]
        connection.execute(insert(characters), rows)
    return id


def _bench_after(before: Stored, after: Written, gone: Collection[str]) -> str:
    old, new = before.table.by_id, after.table.by_id
    texts: dict[str, str | None] = {id: None for id in (*gone, *after.texts) if id in old and old[id].is_backstage}
    texts |= {id: text for id, text in after.texts.items() if id in new and new[id].is_backstage}
    return backstage.stamped(before.bench, texts)


def save(connection: Connection, before: Stored, after: Written) -> Stored:
    """Write what differs, as the table's next revision."""
    here, everyone = {"table": before.id}, after.table.by_id
    row: dict[str, object] = {"revision": before.revision + 1}
    gone: Collection[str] = ()
    if HEAD in after.texts:
        row["document"] = after.texts[HEAD]
    if list(everyone) != list(before.table.by_id):
        row["roster"], gone = _roster(after.table), sorted(before.sizes.keys() - after.sizes.keys())
    if (bench := _bench_after(before, after, gone)) != before.bench:
        row["bench"] = bench
    connection.execute(_SET_TABLE, here | row)
    changed = [everyone[id] for id in after.texts if id != HEAD]
    was = backstage.known_of(connection, before.id, [who.id for who in changed if who.is_backstage])
    rows = {who.id: backstage.row_of(who, after.texts[who.id], was.get(who.id)) for who in changed}
    if gone:
        connection.execute(_SET_SHEET, [here | {"who": id, "document": None} for id in gone])
    if kept := [here | {"who": id} | row for id, row in rows.items() if id in before.sizes]:
        connection.execute(_SET_SHEET, kept)
    if new := {id: row for id, row in rows.items() if id not in before.sizes}:
        # One that an undo brings back has left a row behind.
        connection.execute(delete(characters).where(_HERE, characters.c.id.in_(new)), here)
        connection.execute(insert(characters), [{"table_id": before.id, "id": id} | row for id, row in new.items()])
    stamps = before.stamps | {id: hash(text) for id, text in after.texts.items()}
    return Stored(before.id, before.revision + 1, after.table, after.sizes, stamps, bench)


def close(connection: Connection, table_id: str) -> None:
    """With no seats, and an invitation that nobody has, it can no longer be reached."""
    replace_invitation(connection, table_id)
    connection.execute(delete(seats).filter_by(table_id=table_id))


def closed(connection: Connection) -> list[str]:
    return list(connection.scalars(select(tables.c.id).where(~_HAS_GM)))


def remove_some(connection: Connection, table_id: str) -> bool:
    """Works for a moment at removing a table, and says whether it has gone."""
    deadline = time.monotonic() + _REMOVING_SECONDS
    for rows, most in ((topics, 500), (entries, 20), (bulk, 20), (portraits, 20)):
        some = select(*rows.primary_key).filter_by(table_id=table_id).limit(most)
        while connection.execute(delete(rows).where(tuple_(*rows.primary_key).in_(some))).rowcount:
            if time.monotonic() > deadline:
                return False
    connection.execute(delete(tables).filter_by(id=table_id))
    return True


def deleted_characters(connection: Connection, table_id: str) -> set[str]:
    query = select(characters.c.id).where(_HERE, characters.c.document.is_(None))
    return set(connection.scalars(query, {"table": table_id}))


def name_of(connection: Connection, table_id: str) -> str:
    row = connection.execute(_TABLE, {"table": table_id}).first()
    if row is None:
        raise NoSuchTable
    return parsed(Table, row.document).name


def names(connection: Connection) -> dict[str, str]:
    """Every table's name, by its id."""
    return {id: parsed(Table, text).name for id, text in connection.execute(select(tables.c.id, tables.c.document))}


def invitation(connection: Connection, table_id: str) -> str:
    return str(connection.scalar(select(tables.c.invitation).filter_by(id=table_id)))


def replace_invitation(connection: Connection, table_id: str) -> None:
    """The new one is not on the shared screen, where whoever should lose the old one might read it."""
    fresh = {"invitation": secrets.token_urlsafe(16), "invitation_shown": None}
    connection.execute(_SET_TABLE, {"table": table_id} | fresh)


def invitation_shown(connection: Connection, table_id: str) -> int | None:
    since: int | None = connection.scalar(select(tables.c.invitation_shown).filter_by(id=table_id))
    return since


def show_invitation(connection: Connection, table_id: str, since: int | None) -> None:
    connection.execute(_SET_TABLE, {"table": table_id, "invitation_shown": since})


def invited_to(connection: Connection, token: str) -> str | None:
    id: str | None = connection.scalar(select(tables.c.id).filter_by(invitation=token))
    return id
