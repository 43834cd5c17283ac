"""The log's index. An entry is filed under each topic by which it may be looked up, so nothing reads the whole log."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, func, insert, select

from webapp.engine.fields import Audience
from webapp.engine.headlines import Headline
from webapp.engine.steps import Step
from webapp.store.models import topics

ORDER = "#"
"""The last key in the path of a change to a list's order."""
EVERYONE = "everyone"
"""The topic of a step that concerns no character."""

_MOST_VALUES = 200
_LONGEST_KEY = 64
_BATCH = 200
_MOST_ASKED = 1000
# No stored key has a control character. The space is the next character after this one.
_JOINT, _PAST_JOINT = "\x1f", " "

_HERE = topics.c.table_id == bindparam("table")
_AMONG = topics.c.topic.in_(bindparam("topics", expanding=True))
_LATER = topics.c.number > bindparam("after")
_BELOW = (topics.c.topic > bindparam("low")) & (topics.c.topic < bindparam("high"))
_NUMBERS = select(topics.c.number).where(_HERE, _AMONG, _LATER, topics.c.number < bindparam("before"))
_OLDEST = _NUMBERS.order_by(topics.c.number).limit(bindparam("most"))
_NEWEST = _NUMBERS.order_by(topics.c.number.desc()).limit(bindparam("most"))
_INSIDE = select(topics.c.topic).where(_HERE, _BELOW, _LATER).distinct()
_LATEST = (
    select(topics.c.topic, func.max(topics.c.number))
    .where(_HERE, _AMONG, topics.c.number < bindparam("before"))
    .group_by(topics.c.topic)
)
_ADD = insert(topics)


def _topic(*keys: object) -> str:
    return _JOINT.join(str(key)[:_LONGEST_KEY] for key in keys)


def value(path: Sequence[str]) -> str:
    return _topic("value", *path)


def path_of(topic: str) -> list[str]:
    return topic.split(_JOINT)[1:]


def covers(topic: str, path: Sequence[str]) -> bool:
    """Whether the topic is that of this value, or of one that holds it."""
    return (value(path) + _JOINT).startswith(topic + _JOINT)


def order(path: Sequence[str]) -> str:
    """Entries by which an item of this list came, went or moved."""
    return _topic("order", *path)


def about(id: str) -> str:
    return _topic("about", id)


def told(id: str, of_sheet: bool, secret_name: str = "") -> str:
    """Steps that players can read only if they know this character, or see the sheet, and by that name."""
    return _topic("sheet" if of_sheet else "name", id, secret_name)


def headline(kind: str) -> str:
    return _topic("headline", kind)


def turned(number: int, effect: int) -> str:
    """Undos that took this action back (-1), put it in force again (1), or did both (0)."""
    return _topic("turned", number, (effect > 0) - (effect < 0))


def moves_an_item(change: Mapping[str, Any]) -> bool:
    return "index" in change or "before" not in change or change["path"][-1] == ORDER


def coarse(paths: set[tuple[str, ...]]) -> set[tuple[str, ...]]:
    """Very many values are filed and looked up by what holds them."""
    while len(paths) > _MOST_VALUES and (depth := max(map(len, paths))) > 2:
        paths = {path[: depth - 1] for path in paths}
    return paths


def of_changes(changes: Sequence[Mapping[str, Any]]) -> set[str]:
    paths = coarse({tuple(change["path"]) for change in changes})
    return set(map(value, paths)) | {order(change["path"][:-1]) for change in changes if moves_an_item(change)}


def of_steps(steps: Iterable[Step]) -> set[str]:
    found: set[str] = set()
    for step in steps:
        ids, secret = step.about, dict(step.secret_names)
        found.update(map(about, ids))
        if isinstance(step, Headline):
            found.add(headline(step.kind))
        if step.audience is not Audience.GM:
            found.update([told(id, id in step.reveals, secret.get(id, "")) for id in ids] or [EVERYONE])
    return found


def add(connection: Connection, table_id: str, number: int, filed_under: Collection[str]) -> None:
    if filed_under:
        connection.execute(_ADD, [{"table_id": table_id, "topic": each, "number": number} for each in filed_under])


def batches(
    connection: Connection, table_id: str, among: Collection[str], after: int, before: int, newest_first: bool
) -> Iterator[list[int]]:
    """The numbers between `after` and `before` of the entries under any of these topics, a few at a time."""
    query, names = _NEWEST if newest_first else _OLDEST, list(among)
    while True:
        values = {"table": table_id, "after": after, "before": before, "most": _BATCH}
        found: list[int] = []
        for start in range(0, len(names), _MOST_ASKED):
            found += connection.scalars(query, values | {"topics": names[start : start + _MOST_ASKED]})
            found = sorted(found, reverse=newest_first)[:_BATCH]
        if found:
            yield list(dict.fromkeys(found))
        if len(found) < _BATCH:
            return
        after, before = (after, found[-1]) if newest_first else (found[-1], before)


def inside(connection: Connection, table_id: str, path: Sequence[str], after: int) -> list[str]:
    """The topics of the values within this one that have changed after an entry."""
    bounds = {"low": value(path) + _JOINT, "high": value(path) + _PAST_JOINT}
    return sorted(connection.scalars(_INSIDE, {"table": table_id, "after": after} | bounds))


def latest(connection: Connection, table_id: str, among: Collection[str], before: int) -> dict[str, int]:
    """The newest entry under each of these topics that has one."""
    rows = connection.execute(_LATEST, {"table": table_id, "topics": list(among), "before": before})
    return dict(rows.all())
