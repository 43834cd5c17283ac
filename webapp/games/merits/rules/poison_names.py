"""M11: vials, antidotes, poisons on a victim and waiting ticks know each other by the poison's name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from webapp.engine.sheet import Character, Waiting
from webapp.engine.table import Table
from webapp.engine.values import as_name, find, match_key, swapped
from webapp.games.merits.rules.part import Merit, Merits, PoisonDescription, WaitingDose, WaitingHarm
from webapp.games.merits.rules.references import Described


def _vials(who: Character) -> list[PoisonDescription]:
    return [merit.poison for merit in Merits.of(who).tracks if merit.poison]


def _doses(who: Character) -> list[PoisonDescription]:
    return [*Merits.of(who).poisons, *(each.poison for each in who.waiting if isinstance(each, WaitingDose))]


def _relabelled(merit: Merit, was: Merit | None) -> Merit:
    """A poison that is named for its vial goes on being so."""
    if not (was and was.poison and merit.poison and merit.name != was.name):
        return merit
    is_namesake = was.poison.name == merit.poison.name and match_key(was.poison.name) == match_key(was.name)
    return replace(merit, poison=replace(merit.poison, name=merit.name)) if is_namesake else merit


def _own_sheet(before: Merits, who: Character) -> Character:
    merits = Merits.of(who)

    def from_its_poison(hit: Waiting) -> Waiting:
        if not isinstance(hit, WaitingHarm):
            return hit
        was, now = find(before.poisons, hit.poison), find(merits.poisons, hit.poison)
        return replace(hit, source=now.name) if was and now and was.name != now.name else hit

    tracks = tuple(_relabelled(merit, find(before.tracks, merit.id)) for merit in merits.tracks)
    return replace(who.with_part(replace(merits, tracks=tracks)), waiting=tuple(map(from_its_poison, who.waiting)))


def _renames(before: Merits, after: Merits, everyone: Sequence[Character]) -> Iterator[tuple[str, str]]:
    """A name is given up only by the last vial that has it or, where there is no vial, by the last victim."""
    vials = [(was.poison, now.poison) for was in before.tracks if (now := find(after.tracks, was.id))]
    tracks = [(was, find(after.poisons, was.id)) for was in before.poisons]
    for pairs, holders in ((vials, [_vials]), (tracks, [_vials, _doses])):
        if renamed := {match_key(was.name): now.name for was, now in pairs if was and now and was.name != now.name}:
            kept = {match_key(description.name) for who in everyone for held in holders for description in held(who)}
            yield from ((old, new) for old, new in renamed.items() if old not in kept)


def _following(who: Character, names: dict[str, str]) -> Character:
    def named(description: Described) -> Described:
        return replace(description, name=names.get(match_key(description.name), description.name))

    def cure(merit: Merit) -> Merit:
        new = isinstance(merit.antidote, str) and names.get(match_key(merit.antidote))
        return replace(merit, antidote=as_name(new)) if new else merit

    def waiting(each: Waiting) -> Waiting:
        if isinstance(each, WaitingHarm) and each.poison:
            return replace(each, source=names.get(match_key(each.source), each.source))
        return replace(each, poison=named(each.poison)) if isinstance(each, WaitingDose) else each

    old = Merits.of(who)
    merits = replace(old, tracks=tuple(map(cure, old.tracks)), poisons=tuple(map(named, old.poisons)))
    new = replace(who.with_part(merits), waiting=tuple(map(waiting, who.waiting)))
    return who if new == who else new


def followed(before: Character, table: Table, within: set[str]) -> Table:
    edited = table.character(before.id)
    was, now = before.part(Merits), edited.part(Merits)
    if not (was and now) or was == now:
        return table
    who = _own_sheet(was, edited)
    everyone = swapped(table.characters, who) if who != edited else table.characters
    reached = [each for each in everyone if each.part(Merits) and each.id in within]
    if names := dict(_renames(was, Merits.of(who), reached)):
        changed = {each.id: _following(each, names) for each in reached}
        everyone = tuple(changed.get(each.id, each) for each in everyone)
    return table if everyone is table.characters else replace(table, characters=everyone)
