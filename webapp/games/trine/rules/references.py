"""T10: gear, waiting hits, a Hand's results and opposites refer to damage types by name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.engine.steps import titled
from webapp.engine.table import Table
from webapp.engine.values import match_key, renamed_in_place
from webapp.games.trine.rules.damage_types import (
    STANDARD_TYPES,
    DamageType,
    known_type,
    names_by_key,
    opposite_of,
    respelt,
    spellings,
)
from webapp.games.trine.rules.hand import hand_at, with_hand
from webapp.games.trine.rules.house_rules import HouseRules, house
from webapp.games.trine.rules.part import Trine, WaitingDamage, typed_values


def _on_sheet(who: Character, names: Mapping[str, str]) -> Character:
    used = {name for _, values in typed_values(who.part(Trine), who.waiting) for name in values}
    if not who.part(Trine) or all(names.get(match_key(name), name) == name for name in used):
        return who
    waiting = (
        replace(each, deals=respelt(each.deals, names)) if isinstance(each, WaitingDamage) else each
        for each in who.waiting
    )
    old = Trine.of(who)
    armor = tuple(replace(each, against=respelt(each.against, names)) for each in old.armor)
    weapons = tuple(replace(each, deals=respelt(each.deals, names)) for each in old.weapons)
    return replace(who.with_part(replace(old, armor=armor, weapons=weapons)), waiting=tuple(waiting))


def carried(before: Settings, table: Table) -> tuple[Table, list[str]]:
    types = house(table).damage_types
    renames = renamed_in_place(
        [kind.name for kind in HouseRules.of(before).damage_types], [kind.name for kind in types]
    )
    names = names_by_key(types) | {match_key(old): new for old, new in renames.items()}
    types = tuple(
        replace(kind, opposite=names.get(match_key(kind.opposite), kind.opposite)) if kind.opposite else kind
        for kind in types
    )
    settings = replace(house(table), damage_types=types)
    told = [f"The damage type “{old}” is now called “{new}”, wherever it is used." for old, new in renames.items()]
    if renames and (hand := hand_at(table)):
        results = tuple(replace(each, deals=respelt(each.deals, names)) for each in hand.results)
        table = with_hand(table, replace(hand, results=results))
    return replace(table, settings=settings, characters=tuple(_on_sheet(who, names) for who in table.characters)), told


def _needed(who: Character, theirs: Sequence[DamageType]) -> list[DamageType]:
    """The types on the sheet, and their opposites, since armor against one makes the other worse."""
    used = {name for _, values in typed_values(who.part(Trine), who.waiting) for name in values}
    kinds = (replace(kind, opposite=opposite_of(kind, theirs)) for kind in theirs)
    return [kind for kind in kinds if kind.name in used or kind.opposite in used]


def _fitted(kind: DamageType, ours: Sequence[DamageType], coming: set[str]) -> DamageType:
    """Without a short form or an opposite that is already spoken for here."""
    forms = {form for form, _ in spellings(ours)} | coming - {match_key(kind.name)}
    name = kind.opposite and names_by_key(ours).get(match_key(kind.opposite))
    other = known_type(name, ours) if name else None
    is_taken = other and (other.opposite or opposite_of(other, ours)) not in (None, kind.name)
    short = "" if match_key(kind.short) in forms else kind.short
    return replace(kind, short=short, opposite=None if is_taken else name or kind.opposite)


def with_types_for(who: Character, theirs: Settings, ours: Settings) -> tuple[Settings, list[str]]:
    theirs, ours = HouseRules.of(theirs), HouseRules.of(ours)
    types, known, told = list(ours.damage_types), names_by_key(ours.damage_types), []
    needed = _needed(who, theirs.damage_types)
    for kind in needed:
        if (name := known.get(match_key(kind.name))) is None:
            types.append(new := _fitted(kind, types, {match_key(each.name) for each in needed}))
            told.append(f"The damage type {titled(kind.name)} is added to this table.")
            if kind.opposite and not new.opposite:
                told.append(f"It has no opposite here, since {titled(kind.opposite)} already has one.")
        elif kind not in STANDARD_TYPES and (here := known_type(name, types)) and here.aspect != kind.aspect:
            told.append(f"{titled(name)} damages the {here.aspect.label} here, and not the {kind.aspect.label}.")
    return replace(ours, damage_types=tuple(types)), told
