"""What must hold between a table's values, however they were set: by file, by hand or by undo."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine.fields import fields_of
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.table import Table
from webapp.engine.values import repeated


def check(table: Table) -> None:
    for fault in _faults(table):
        raise Refusal(fault)


def _faults(table: Table) -> Iterator[str]:
    yield from _repeats(table.name, table)
    for who in table.characters:
        for holder in (who, *who.parts.values()):
            yield from _repeats(who.name, holder)
        for waiting in (each for each in who.waiting if not who.part(each.part)):
            yield f"{who.name} has {waiting.label} waiting, but no {waiting.part.label}."
    for game in table.book.games.values():
        yield from game.faults(table)


def _repeats(owner: str, holder: object) -> Iterator[str]:
    for name in fields_of(type(holder)):
        items = getattr(holder, name)
        has_ids = isinstance(items, tuple) and len(items) > 1 and hasattr(items[0], "id")
        if has_ids and (twice := repeated(item.id for item in items)):
            yield f"{owner}: the id “{twice}” is used twice in “{name}”."


def at_odds(table: Table) -> set[str]:
    """Those whose values contradict their state, as a hand edit may leave them and play never does."""
    return {
        who.id
        for who in table.characters
        if (who.out_of_play and who.waiting) or any(part.is_at_odds for part in who.parts.values())
    }


def settled(table: Table, before: Character | None = None) -> Table:
    """Drop what a hand edit has left with nothing to rest on, such as what waits for a part that has been removed.

    `before` is the sheet as it was, for a table that holds only the one that was edited.
    """
    table = table.naming_only({who.id for who in table.characters})
    return replace(table, characters=tuple(_settled(who, table, before) for who in table.characters))


def _settled(who: Character, table: Table, before: Character | None) -> Character:
    games = table.book.games
    new = who.with_each_part(lambda part: games[part.key].settled(part, before and before.part(type(part)), table))
    new = replace(new, waiting=tuple(waiting for waiting in who.waiting if who.part(waiting.part)))
    return who if new == who else new
