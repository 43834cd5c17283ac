"""The log's rows."""

from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

from sqlalchemy import Connection, Row, bindparam, insert, select

from webapp.rules.steps import Step
from webapp.store.models import entries

MAX_NUMBER = 2**31 - 1


class Change(TypedDict):
    """One value. It has no `before` if it was added, and no `after` if it was removed."""

    path: list[str]
    before: NotRequired[Any]
    after: NotRequired[Any]
    index: NotRequired[int]


@dataclass(frozen=True)
class Entry:
    number: int
    at: float
    seat_id: str
    seat_name: str
    action: str
    steps: tuple[Step, ...]
    changes: list[Change]
    mentions: frozenset[str]
    acted_for: frozenset[str]
    undoes: tuple[int, ...] = ()


_HERE = entries.c.table_id == bindparam("table")
_ALL = select(entries).where(_HERE)
_NEWEST_FIRST = _ALL.order_by(entries.c.number.desc())
_BY_KEY = _ALL.where(entries.c.seat_id == bindparam("seat"), entries.c.idempotency_key == bindparam("key"))
_SINCE = _NEWEST_FIRST.where(entries.c.number > bindparam("number"))
_PAGE = _NEWEST_FIRST.where(entries.c.number < bindparam("number")).limit(bindparam("most"))
_PAGE_ABOUT = _PAGE.where(entries.c.mentions.like(bindparam("pattern"), escape="/"))
_UNDOS = _SINCE.where(entries.c.undoes.is_not(None)).with_only_columns(entries.c.number, entries.c.undoes)
_ADD = insert(entries)


def _entry(row: Row[Any]) -> Entry:
    steps = tuple(
        Step(text, rule, tuple(reveals), tuple(names), gm_only, tuple(secret_names))
        for text, rule, reveals, names, gm_only, *secret_names in row.steps
    )
    mentions, acted_for = frozenset(row.mentions.split()), frozenset(row.acted_for.split())
    author = (row.seat_id, row.seat_name)
    return Entry(
        row.number,
        row.at,
        *author,
        row.action,
        steps,
        row.changes,
        mentions,
        acted_for,
        tuple(row.undoes or ()),
    )


def add(connection: Connection, table_id: str, entry: Entry, idempotency_key: str | None) -> None:
    row = vars(entry) | {
        "table_id": table_id,
        "steps": [(s.text, s.rule, s.reveals, s.names, s.gm_only, *s.secret_names) for s in entry.steps],
        "mentions": f" {' '.join(entry.mentions)} ",
        "acted_for": " ".join(entry.acted_for),
        "undoes": entry.undoes or None,
        "idempotency_key": idempotency_key,
    }
    connection.execute(_ADD, row)


def with_key(connection: Connection, table_id: str, seat_id: str, key: str) -> Entry | None:
    row = connection.execute(_BY_KEY, {"table": table_id, "seat": seat_id, "key": key}).first()
    return _entry(row) if row else None


def since(connection: Connection, table_id: str, number: int) -> list[Entry]:
    """Every later entry, newest first."""
    return [_entry(row) for row in connection.execute(_SINCE, {"table": table_id, "number": number})]


def page(connection: Connection, table_id: str, before: int, most: int, about: str | None = None) -> list[Entry]:
    values = {"table": table_id, "number": before, "most": most}
    if about is None:
        return [_entry(row) for row in connection.execute(_PAGE, values)]
    pattern = f"% {about.replace('_', '/_')} %"
    return [_entry(row) for row in connection.execute(_PAGE_ABOUT, values | {"pattern": pattern})]


def undos_since(connection: Connection, table_id: str, number: int) -> list[tuple[int, list[int]]]:
    """Each later undo with what it undid, newest first."""
    return [(row.number, row.undoes) for row in connection.execute(_UNDOS, {"table": table_id, "number": number})]
