"""R1: the rows of the NPCs on the bench, which most requests never read.

Such a row keeps the `shown` and the `name` that the players last knew, whatever becomes of its sheet. The log goes by
those, so benching hides nothing that they could read, and nothing done on the bench changes what they can.
"""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

from sqlalchemy import Connection, bindparam, select

from webapp import pace
from webapp.engine.book import Rulebook
from webapp.engine.sheet import Character, Shown
from webapp.store.models import characters
from webapp.store.parsed import parsed, remembered, weight_of
from webapp.store.sizes import HEAVY_BYTES, size_of

_HERE = characters.c.table_id == bindparam("table")
_SHEETS = select(characters.c.id, characters.c.document).where(
    _HERE, characters.c.backstage == bindparam("backstage"), characters.c.document.is_not(None)
)
_KNOWN = select(characters.c.id, characters.c.shown, characters.c.name, characters.c.backstage).where(_HERE)
_OF_THESE = _KNOWN.where(characters.c.id.in_(bindparam("ids", expanding=True)))
_OF_THE_ABSENT = _KNOWN.where(characters.c.shown != "nothing", characters.c.backstage | characters.c.document.is_(None))


class Sheets(NamedTuple):
    records: dict[str, Character]
    sizes: dict[str, int]
    stamps: dict[str, int]
    weight: int
    """What they cost in memory."""


class LastKnown(NamedTuple):
    shown: Shown
    name: str
    backstage: bool


def read_sheets(connection: Connection, book: Rulebook, table_id: str, backstage: bool, held: int = 0) -> Sheets:
    """Those backstage, or all the others. `held` is the bytes of the table that the request has already."""
    records, sizes, stamps, weight = {}, {}, {}, 0
    for id, text in connection.execute(_SHEETS, {"table": table_id, "backstage": backstage}):
        sizes[id], stamps[id] = size_of(text), hash(text)
        if (held := held + sizes[id]) > HEAVY_BYTES:
            pace.current.get().heavy()
        records[id] = parsed(book.character, text)
        weight += weight_of(text) if backstage else 0
    return Sheets(records, sizes, stamps, weight)


def sheets(connection: Connection, book: Rulebook, table_id: str, stamp: str) -> Sheets:
    """The same stamp always stands for the same sheets, so they are read once."""
    if not stamp:
        return Sheets({}, {}, {}, 0)
    return remembered(
        (book.table, stamp), lambda: read_sheets(connection, book, table_id, True), lambda found: found.weight
    )


def stamped(stamp: str, texts: Mapping[str, str | None]) -> str:
    """The stamp after these sheets have come backstage or changed there, or with None have left."""
    for id, text in texts.items():
        stamp = hashlib.sha256(f"{stamp} {id} {text}".encode()).hexdigest()
    return stamp


def known_of(connection: Connection, table_id: str, ids: list[str]) -> dict[str, LastKnown]:
    rows = connection.execute(_OF_THESE, {"table": table_id, "ids": ids}) if ids else ()
    return {id: LastKnown(*known) for id, *known in rows}


def known_of_the_absent(connection: Connection, table_id: str) -> dict[str, LastKnown]:
    """Of those whom the players knew when they were benched or deleted."""
    return {id: LastKnown(*known) for id, *known in connection.execute(_OF_THE_ABSENT, {"table": table_id})}


def row_of(who: Character, text: str, was: LastKnown | None = None) -> dict[str, Any]:
    """What takes a foe backstage may also hide it, as undoing its entrance does."""
    shown, name = who.shown_to_players, who.name
    if who.is_backstage and was:
        shown = was.shown if was.backstage else min(was.shown, who.shown, key=get_args(Shown).index)
        name = name if shown == "nothing" else was.name
    return {"document": text, "shown": shown, "name": name, "backstage": who.is_backstage}
