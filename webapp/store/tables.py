"""Loading and saving a table and its characters."""

import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from sqlalchemy import Connection, bindparam, delete, insert, select, tuple_, update

from webapp import pace
from webapp.engine.book import Rulebook
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character, Shown
from webapp.engine.table import Table
from webapp.engine.values import MAX_CHARACTERS
from webapp.store.coercion import new_id
from webapp.store.documents import Invalid, stored_text
from webapp.store.models import bulk, characters, entries, portraits, seats, tables, topics
from webapp.store.parsed import parsed
from webapp.store.sizes import PLAY_BYTES, check_growth, portrait_bytes, size_of

_HEAD = ""
_HEAVY_BYTES = 2**20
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


@dataclass(frozen=True)
class Written:
    """A table, and the text of what has changed in it. Making one takes time and no lock."""

    table: Table
    texts: dict[str, str]
    sizes: dict[str, int]


_HERE = characters.c.table_id == bindparam("table")
_TABLE = select(tables.c.revision, tables.c.document, tables.c.roster).where(tables.c.id == bindparam("table"))
_LOCKED_TABLE = _TABLE.with_for_update()
_REVISION = _TABLE.with_only_columns(tables.c.revision)
_LOCKED_REVISION = _REVISION.with_for_update()
_SHEETS = select(characters.c.id, characters.c.document).where(_HERE, characters.c.document.is_not(None))
_HAS_GM = select(seats).where(seats.c.table_id == tables.c.id, seats.c.is_gm).exists()
_SET_TABLE = update(tables).where(tables.c.id == bindparam("table"))
_SET_SHEET = update(characters).where(_HERE, characters.c.id == bindparam("who"))


def load(connection: Connection, book: Rulebook, table_id: str, lock: bool = False) -> Stored:
    row = connection.execute(_LOCKED_TABLE if lock else _TABLE, {"table": table_id}).first()
    if row is None:
        raise NoSuchTable
    sheets, sizes = {}, {_HEAD: size_of(row.document)}
    total = sizes[_HEAD]
    for id, text in connection.execute(_SHEETS, {"table": table_id}):
        sizes[id] = size_of(text)
        if (total := total + sizes[id]) > _HEAVY_BYTES:
            pace.current.get().heavy()
        sheets[id] = parsed(book.character, text)
    table = replace(parsed(book.table, row.document), characters=tuple(sheets[id] for id in row.roster.split()))
    return Stored(table_id, row.revision, table, sizes)


def lock_if_current(connection: Connection, stored: Stored) -> bool:
    """Locks the table, and says whether it is still as it was loaded."""
    return bool(connection.scalar(_LOCKED_REVISION, {"table": stored.id}) == stored.revision)


def revision(connection: Connection, table_id: str) -> int:
    return int(connection.execute(_REVISION, {"table": table_id}).scalar_one())


def _roster(table: Table) -> str:
    return " ".join(who.id for who in table.characters)


def _head_text(table: Table) -> str:
    return stored_text(replace(table, characters=()))


def _sheet_row(who: Character, text: str) -> dict[str, str | None]:
    return {"document": text, "shown": who.shown_to_players, "name": who.name}


def changed_characters(before: Table, after: Table) -> list[Character]:
    old = {who.id: who for who in before.characters}
    return [who for who in after.characters if old.get(who.id) is not who]


def same_head(before: Table, after: Table) -> bool:
    return all(getattr(before, name) == value for name, value in vars(after).items() if name != "characters")


def _changed_texts(before: Table, after: Table) -> Iterator[tuple[str, str]]:
    if not same_head(before, after):
        yield _HEAD, _head_text(after)
    for who in changed_characters(before, after):
        yield who.id, stored_text(who)


def _check_loads(table: Table, texts: dict[str, str]) -> None:
    for id, text in texts.items():
        try:
            parsed(table.book.table if id == _HEAD else table.book.character, text)
        except Invalid as invalid:
            owner = table if id == _HEAD else table.character(id)
            raise Refusal(f"{owner.name} cannot take that. {invalid}") from None


def written(before: Stored, after: Table, restoring: bool = False) -> Written:
    """Refuses a table that has outgrown its limits. What an undo is `restoring` counts as play, whatever its size."""
    if len(after.characters) > MAX_CHARACTERS:
        raise Refusal(f"A table can hold at most {MAX_CHARACTERS} characters.")
    changed = {who.id for who in changed_characters(before.table, after)}
    sizes = {who.id: before.sizes[who.id] for who in after.characters if who.id not in changed}
    if same_head(before.table, after):
        sizes[_HEAD] = before.sizes[_HEAD]
    had, has = portrait_bytes(before.table), portrait_bytes(after)
    texts, was, total, is_play = {}, sum(before.sizes.values()) + had, sum(sizes.values()) + has, has <= had
    for id, text in _changed_texts(before.table, after):
        texts[id], sizes[id] = text, size_of(text)
        total += sizes[id]
        is_play &= id in before.sizes and sizes[id] - before.sizes[id] <= PLAY_BYTES
        # After each sheet, so that fifty copies of a large one are refused before they are all written out.
        check_growth(was, total, is_play or restoring)
    _check_loads(after, texts)
    return Written(after, texts, sizes)


def written_whole(table: Table) -> Written:
    texts = {_HEAD: _head_text(table)} | {who.id: stored_text(who) for who in table.characters}
    return Written(table, texts, {id: size_of(text) for id, text in texts.items()})


def create(connection: Connection, new: Written) -> str:
    id, table = new_id(), new.table
    row = {"id": id, "revision": 0, "document": new.texts[_HEAD], "roster": _roster(table)}
    connection.execute(insert(tables), row | {"invitation": secrets.token_urlsafe(16)})
    if table.characters:
        rows = [{"table_id": id, "id": who.id} | _sheet_row(who, new.texts[who.id]) for who in table.characters]
        connection.execute(insert(characters), rows)
    return id


def save(connection: Connection, before: Stored, after: Written) -> Stored:
    """Write what differs, as the table's next revision."""
    here = {"table": before.id}
    row: dict[str, object] = {"revision": before.revision + 1}
    if _HEAD in after.texts:
        row["document"] = after.texts[_HEAD]
    if (roster := _roster(after.table)) != _roster(before.table):
        row["roster"] = roster
    connection.execute(_SET_TABLE, here | row)
    rows = {who.id: _sheet_row(who, after.texts[who.id]) for who in after.table.characters if who.id in after.texts}
    if gone := [here | {"who": id, "document": None} for id in before.sizes if id not in after.sizes]:
        connection.execute(_SET_SHEET, gone)
    if kept := [here | {"who": id} | row for id, row in rows.items() if id in before.sizes]:
        connection.execute(_SET_SHEET, kept)
    if new := {id: row for id, row in rows.items() if id not in before.sizes}:
        # One that an undo brings back has left a row behind.
        connection.execute(delete(characters).where(_HERE, characters.c.id.in_(new)), here)
        connection.execute(insert(characters), [{"table_id": before.id, "id": id} | row for id, row in new.items()])
    return Stored(before.id, before.revision + 1, after.table, after.sizes)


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


def deleted_characters(connection: Connection, table_id: str) -> dict[str, Shown]:
    """What players could see of each, when they were deleted."""
    query = select(characters.c.id, characters.c.shown).where(_HERE, characters.c.document.is_(None))
    return dict(connection.execute(query, {"table": table_id}).all())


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
