"""The log's rows."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict

from sqlalchemy import Connection, Executable, Row, Text, bindparam, cast, insert, select

from webapp.engine.fields import Audience
from webapp.engine.headlines import Headline
from webapp.engine.steps import Step
from webapp.store import bulk, topics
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
    headlines: tuple[Headline, ...] = ()
    size: int = field(default=0, compare=False)
    """The characters of JSON that were read for it."""


@dataclass(frozen=True)
class Link:
    """An entry's part in undoing. An entry that is not an undo is called an action here."""

    number: int
    undoes: tuple[int, ...]
    effects: dict[int, int]
    """Each action that it put in force (1), took back (-1), or both (0). An action puts itself in force."""

    @property
    def takes_back(self) -> bool:
        """Whether undoing it would be a redo."""
        return self.effects[max(self.effects)] < 0


@dataclass(frozen=True)
class Rows:
    """An entry, ready to be written."""

    entry: dict[str, Any]
    topics: set[str]
    bulk: dict[str, str]
    link: Link


_HERE = entries.c.table_id == bindparam("table")
_NAMED = entries.c.number.in_(bindparam("numbers", expanding=True))
_STEPS, _CHANGES = (cast(entries.c[name], Text).label(name) for name in ("steps", "changes"))
_HEAD = entries.c["number", "at", "seat_id", "seat_name", "action", "mentions", "acted_for", "undoes"]
_TOLD = select(*_HEAD, _STEPS).where(_HERE)
_WHOLE = _TOLD.add_columns(_CHANGES)
_BY_KEY = _WHOLE.where(entries.c.seat_id == bindparam("seat"), entries.c.idempotency_key == bindparam("key"))
_ONE = _WHOLE.where(entries.c.number == bindparam("number"))
_TOLD_OF = {
    True: _TOLD.where(_NAMED).order_by(entries.c.number.desc()),
    False: _TOLD.where(_NAMED).order_by(entries.c.number),
}
_LINKS = select(*entries.c["number", "undoes", "effects"]).where(_HERE, _NAMED, entries.c.undoes.is_not(None))
_OUTLINES = select(entries.c.number, _CHANGES).where(_HERE, _NAMED).order_by(entries.c.number.desc())
_ADD = insert(entries)
_AT_A_TIME = 10
# A step is stored as its text, its rule, whose sheets it tells of, whom it only names, and one of these if it has one.
# A headline is stored among them, as an object with its kind, its strong words, its step and any data.
_LIMITS = {True: Audience.GM, "player": Audience.PLAYER}


def read_steps(written: str) -> tuple[Step, ...]:
    """With the headlines."""

    def secrets(ids: list[str], stored: Sequence[Any]) -> Iterator[tuple[str, str]]:
        for each in stored:
            # The first release stored a secret name without saying whose it was, so it counts as everyone's.
            yield from ((id, each) for id in ids) if isinstance(each, str) else [tuple(each)]

    def step(text: str, rule: str, reveals: list[str], names: list[str], limit: Any, *secret_names: Any) -> Step:
        open_to = Audience.SHEET if reveals else Audience.NAME if names else Audience.EVERYONE
        about = reveals + names
        return Step(text, rule, _LIMITS.get(limit, open_to), tuple(about), tuple(secrets(about, secret_names)))

    def headline(stored: dict[str, Any]) -> Headline:
        return Headline(**vars(step(*stored.pop("step"))), **stored)

    return tuple(headline(each) if isinstance(each, dict) else step(*each) for each in json.loads(written))


def _written(step: Step) -> Any:
    limit = next((stored for stored, audience in _LIMITS.items() if audience is step.audience), False)
    stored = (step.text, step.rule, step.reveals, () if step.reveals else step.about, limit, *step.secret_names)
    if not isinstance(step, Headline):
        return stored
    return {"kind": step.kind, "strong": step.strong, "step": stored} | ({"data": step.data} if step.data else {})


def _entry(row: Row[Any], changes: list[Change], size: int = 0) -> Entry:
    told = read_steps(row.steps)
    return Entry(
        *(row.number, row.at, row.seat_id, row.seat_name, row.action),
        steps=tuple(each for each in told if not isinstance(each, Headline)),
        headlines=tuple(each for each in told if isinstance(each, Headline)),
        changes=changes,
        mentions=frozenset(row.mentions.split()),
        acted_for=frozenset(row.acted_for.split()),
        undoes=tuple(row.undoes or ()),
        size=size + len(row.steps),
    )


def _whole(connection: Connection, table_id: str, row: Row[Any]) -> Entry:
    reader = bulk.Reader(connection, table_id)
    return _entry(row, reader.parse(row.changes), reader.size)


def _rows(connection: Connection, table_id: str, query: Executable, numbers: Sequence[int]) -> Iterator[Row[Any]]:
    """A few at a time, since one row may be megabytes long."""
    for start in range(0, len(numbers), _AT_A_TIME):
        few = list(numbers[start : start + _AT_A_TIME])
        yield from connection.execute(query, {"table": table_id, "numbers": few}).all()


def with_key(connection: Connection, table_id: str, seat_id: str, key: str) -> Entry | None:
    row = connection.execute(_BY_KEY, {"table": table_id, "seat": seat_id, "key": key}).first()
    return _whole(connection, table_id, row) if row else None


def numbered(connection: Connection, table_id: str, number: int) -> Entry:
    row = connection.execute(_ONE, {"table": table_id, "number": number}).first() if number <= MAX_NUMBER else None
    if row is None:
        raise LookupError(number)
    return _whole(connection, table_id, row)


def told(connection: Connection, table_id: str, numbers: Sequence[int]) -> Iterator[Entry]:
    """These entries without their changes. The numbers rise or fall, and the entries come in that order."""
    query = _TOLD_OF[bool(numbers) and numbers[0] > numbers[-1]]
    return (_entry(row, []) for row in _rows(connection, table_id, query, numbers))


def outlines(connection: Connection, table_id: str, numbers: Collection[int]) -> Iterator[tuple[int, list[Change]]]:
    """These entries' changes, newest first, good for their paths and for lists' orders: large values are left out."""
    rows = _rows(connection, table_id, _OUTLINES, sorted(numbers, reverse=True))
    return ((row.number, json.loads(row.changes)) for row in rows)


def links(connection: Connection, table_id: str, numbers: Sequence[int]) -> list[Link]:
    found = {
        row.number: Link(row.number, tuple(row.undoes), dict(row.effects))
        for row in connection.execute(_LINKS, {"table": table_id, "numbers": numbers})
    }
    return [found.get(number) or Link(number, (), {number: 1}) for number in numbers]


def effects_of_undoing(undone: Collection[Link]) -> dict[int, int]:
    total: Counter[int] = Counter()
    for link in undone:
        total.subtract(link.effects)
    return dict(total)


def topics_of_undo(connection: Connection, table_id: str, effects: dict[int, int]) -> set[str]:
    """An undo is filed with the actions that it concerns, even where their changes add up to nothing."""
    found = {topics.turned(*each) for each in effects.items()}
    return found.union(*(topics.of_changes(changes) for _, changes in outlines(connection, table_id, effects)))


def _packed(change: Change, texts: dict[str, str]) -> dict[str, Any]:
    values = () if change["path"][-1] == topics.ORDER else ("before", "after")
    return {key: bulk.shared(value, texts) if key in values else value for key, value in change.items()}


def prepared(connection: Connection, table_id: str, entry: Entry, idempotency_key: str | None) -> Rows:
    """All the work of adding an entry that needs no lock."""
    told = (*entry.steps, *entry.headlines)
    filed_under, effects = topics.of_changes(entry.changes) | topics.of_steps(told), {}
    if entry.undoes:
        effects = effects_of_undoing(links(connection, table_id, entry.undoes))
        filed_under |= topics_of_undo(connection, table_id, effects)
    texts: dict[str, str] = {}
    row = {name: getattr(entry, name) for name in ("number", "at", "seat_id", "seat_name", "action")} | {
        "table_id": table_id,
        "steps": list(map(_written, told)),
        "changes": [_packed(change, texts) for change in entry.changes],
        "mentions": f" {' '.join(entry.mentions)} ",
        "acted_for": " ".join(entry.acted_for),
        "undoes": entry.undoes or None,
        "effects": list(effects.items()) or None,
        "idempotency_key": idempotency_key,
    }
    return Rows(row, filed_under, texts, Link(entry.number, entry.undoes, effects or {entry.number: 1}))


def write(connection: Connection, rows: Rows) -> None:
    table_id = rows.entry["table_id"]
    connection.execute(_ADD, rows.entry)
    topics.add(connection, table_id, rows.entry["number"], rows.topics)
    bulk.keep(connection, table_id, rows.bulk)
