"""What must hold between a table's values, however they were set: by file, by hand or by undo."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from webapp.engine.refusal import Refusal
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.engine.table import Table
from webapp.engine.values import Identified, repeated
from webapp.games.merits.rules import invariants as merits
from webapp.games.pulp.rules import invariants as pulp
from webapp.games.trine.rules import invariants as trine


def check(table: Table) -> None:
    for fault in _faults(table):
        raise Refusal(fault)


def _faults(table: Table) -> Iterator[str]:
    yield from trine.faults_in_types(table.settings.damage_types)
    if twice := repeated(kind.name for kind in table.settings.harm_types):
        yield f"The harm type “{twice}” is there twice."
    yield from _repeats(table.name, characters=table.characters, aspects=table.aspects)
    ids = {character.id for character in table.characters}
    for aspect in table.aspects:
        yield from (f"{aspect.name} is on “{id}”, who is not at this table." for id in aspect.on if id not in ids)
    for character in table.characters:
        yield from _faults_in(character, table.settings)


def _faults_in(who: Character, settings: Settings) -> Iterator[str]:
    yield from _repeats(who.name, waiting=who.waiting)
    if who.trine:
        yield from _repeats(who.name, armor=who.trine.armor, weapons=who.trine.weapons)
    if who.merits:
        yield from _repeats(who.name, merits=who.merits.tracks, injuries=who.merits.injuries)
        yield from _repeats(who.name, poisons=who.merits.poisons)
    for game in (trine, merits, pulp):
        yield from game.faults(who, settings)


def _repeats(owner: str, **lists: Sequence[Identified]) -> Iterator[str]:
    for name, items in lists.items():
        if twice := repeated(item.id for item in items):
            yield f"{owner}: the id “{twice}” is used twice among the {name}."


def at_odds(table: Table) -> set[str]:
    """Those whose values contradict G5 or M12, as a hand edit may leave them and play never does."""
    return {
        who.id
        for who in table.characters
        if (who.out_of_play and who.waiting) or (who.merits and merits.is_at_odds(who.merits))
    }


def settled(table: Table, before: Character | None = None) -> Table:
    """Drop what a hand edit has left with nothing to rest on, such as damage beyond a lowered base.

    `before` is the sheet as it was, for a table that holds only the one that was edited.
    """
    ids = {character.id for character in table.characters}
    aspects = tuple(replace(each, on=tuple(id for id in each.on if id in ids)) for each in table.aspects)
    return replace(table, aspects=aspects, characters=tuple(_settled(c, table, before) for c in table.characters))


def _settled(who: Character, table: Table, before: Character | None) -> Character:
    new = replace(
        who,
        waiting=tuple(waiting for waiting in who.waiting if waiting.part in who.parts),
        trine=who.trine and trine.settled(who.trine),
        merits=who.merits and merits.settled(who.merits, before.merits if before else None),
        pulp=who.pulp and pulp.settled(who.pulp, table.settings, table.clock.session),
    )
    return who if new == who else new
