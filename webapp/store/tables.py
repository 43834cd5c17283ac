"""Loading and saving a table and its characters."""

import secrets
from dataclasses import dataclass, replace
from functools import lru_cache

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from webapp.rules.refusal import Refusal
from webapp.rules.sheet import Character, Shown
from webapp.rules.table import Table
from webapp.rules.values import MAX_CHARACTERS
from webapp.store.documents import Invalid, from_stored_text, stored_text
from webapp.store.models import characters, tables
from webapp.store.tidying import new_id


class NoSuchTable(Exception):
    pass


@dataclass(frozen=True)
class Stored:
    id: str
    revision: int
    table: Table


_HERE = characters.c.table_id == bindparam("table")
_TABLE = select(tables.c.revision, tables.c.document, tables.c.roster).where(tables.c.id == bindparam("table"))
_LOCKED_TABLE = _TABLE.with_for_update()
_REVISION = _TABLE.with_only_columns(tables.c.revision)
_SHEETS = select(characters.c.id, characters.c.document).where(_HERE, characters.c.document.is_not(None))
_SET_TABLE = update(tables).where(tables.c.id == bindparam("table"))
_SET_SHEET = update(characters).where(_HERE, characters.c.id == bindparam("who"))


# Records are immutable, so the same stored text can always give the same one.
@lru_cache(maxsize=2048)
def _character(text: str) -> Character:
    return from_stored_text(Character, text)


@lru_cache(maxsize=256)
def _head(text: str) -> Table:
    return from_stored_text(Table, text)


def load(connection: Connection, table_id: str, lock: bool = False) -> Stored:
    row = connection.execute(_LOCKED_TABLE if lock else _TABLE, {"table": table_id}).first()
    if row is None:
        raise NoSuchTable
    texts = dict(connection.execute(_SHEETS, {"table": table_id}).all())
    sheets = tuple(_character(texts[id]) for id in row.roster.split())
    return Stored(table_id, row.revision, replace(_head(row.document), characters=sheets))


def revision(connection: Connection, table_id: str) -> int:
    return int(connection.execute(_REVISION, {"table": table_id}).scalar_one())


def _roster(table: Table) -> str:
    return " ".join(who.id for who in table.characters)


def _head_text(table: Table) -> str:
    return stored_text(replace(table, characters=()))


def _sheet_row(who: Character) -> dict[str, str | None]:
    return {"document": stored_text(who), "shown": who.shown_to_players, "name": who.name}


def changed_characters(before: Table, after: Table) -> list[Character]:
    old = {who.id: who for who in before.characters}
    return [who for who in after.characters if old.get(who.id) is not who]


def same_head(before: Table, after: Table) -> bool:
    return all(getattr(before, name) == value for name, value in vars(after).items() if name != "characters")


def check_fits(before: Table, after: Table) -> None:
    """Refuse a table that has outgrown the format's limits, since it could not be loaded again."""
    if len(after.characters) > MAX_CHARACTERS:
        raise Refusal(f"A table can hold at most {MAX_CHARACTERS} characters.")
    owner = after.name
    try:
        if not same_head(before, after):
            _head(_head_text(after))
        for who in changed_characters(before, after):
            owner = who.name
            _character(stored_text(who))
    except Invalid as invalid:
        raise Refusal(f"{owner} cannot take that. {invalid}") from None


def create(connection: Connection, table: Table) -> str:
    id = new_id()
    row = {"id": id, "revision": 0, "document": _head_text(table), "roster": _roster(table)}
    connection.execute(insert(tables), row | {"invitation": secrets.token_urlsafe(16)})
    if table.characters:
        rows = [{"table_id": id, "id": who.id} | _sheet_row(who) for who in table.characters]
        connection.execute(insert(characters), rows)
    return id


def save(connection: Connection, before: Stored, after: Table) -> Stored:
    """Write what differs, as the table's next revision."""
    here = {"table": before.id}
    row: dict[str, object] = {"revision": before.revision + 1}
    if not same_head(before.table, after):
        row["document"] = _head_text(after)
    if (roster := _roster(after)) != _roster(before.table):
        row["roster"] = roster
        for id in set(_roster(before.table).split()).difference(roster.split()):
            connection.execute(_SET_SHEET, here | {"who": id, "document": None})
    connection.execute(_SET_TABLE, here | row)
    for who in changed_characters(before.table, after):
        if not connection.execute(_SET_SHEET, here | {"who": who.id} | _sheet_row(who)).rowcount:
            connection.execute(insert(characters), {"table_id": before.id, "id": who.id} | _sheet_row(who))
    return Stored(before.id, before.revision + 1, after)


def remove(connection: Connection, table_id: str) -> None:
    connection.execute(delete(tables).filter_by(id=table_id))


def deleted_characters(connection: Connection, table_id: str) -> dict[str, Shown]:
    """What players could see of each, when they were deleted."""
    query = select(characters.c.id, characters.c.shown).where(_HERE, characters.c.document.is_(None))
    return dict(connection.execute(query, {"table": table_id}).all())


def names(connection: Connection) -> dict[str, str]:
    """Every table's name, by its id."""
    return {id: _head(text).name for id, text in connection.execute(select(tables.c.id, tables.c.document))}


def invitation(connection: Connection, table_id: str) -> str:
    return str(connection.scalar(select(tables.c.invitation).filter_by(id=table_id)))


def replace_invitation(connection: Connection, table_id: str) -> None:
    connection.execute(_SET_TABLE, {"table": table_id, "invitation": secrets.token_urlsafe(16)})


def invited_to(connection: Connection, token: str) -> str | None:
    id: str | None = connection.scalar(select(tables.c.id).filter_by(invitation=token))
    return id
