"""What must hold between the values of the Attributes part."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from webapp.engine.sheet import Character
from webapp.engine.table import Table
from webapp.engine.values import repeated
from webapp.games.trine.rules.attributes import ASPECT_NAMES
from webapp.games.trine.rules.damage_types import STANDARD_TYPES, DamageType, known_type, spellings
from webapp.games.trine.rules.hand import hand_at
from webapp.games.trine.rules.house_rules import HouseRules, house
from webapp.games.trine.rules.part import Trine, typed_values


def faults(table: Table) -> Iterator[str]:
    yield from _in_types(house(table).damage_types)
    if (hand := hand_at(table)) and not (hand.is_revealed or hand.awaited):
        yield "Everyone in the Hand is ready, but the cards have not been turned over."
    for who in table.characters:
        yield from _on_sheet(who, house(table))


def _in_types(types: Sequence[DamageType]) -> Iterator[str]:
    if twice := repeated(form for form, _ in spellings(types)):
        yield f"“{twice}” is already the name or short form of an Aspect or a damage type."
    opposites: dict[str, str] = {}
    for kind in types:
        if kind.opposite is None:
            continue
        if kind.opposite == kind.name or not known_type(kind.opposite, types):
            yield f"The opposite of {kind.name} must be another damage type, which “{kind.opposite}” is not."
        for one, other in ((kind.name, kind.opposite), (kind.opposite, kind.name)):
            if opposites.setdefault(one, other) != other:
                yield f"{one.capitalize()} already has an opposite, {opposites[one]}."


def _on_sheet(who: Character, settings: HouseRules) -> Iterator[str]:
    typed = typed_values(who.part(Trine), who.waiting)
    if trine := who.part(Trine):
        for attribute, damage in trine.damage.items():
            if damage > (base := trine.base[attribute] or 0):
                yield f"{who.name}: {attribute.label} can take at most {base} damage, not {damage}."
    known = ASPECT_NAMES.union(kind.name for kind in (*STANDARD_TYPES, *settings.damage_types)) if typed else ()
    for owner, values in typed:
        for name in values:
            if name not in known:
                yield f"{who.name}: {owner} needs “{name}”, which is neither an Aspect nor a damage type here."


def settled(trine: Trine, *_: object) -> Trine:
    return replace(trine, damage={each: min(lost, trine.base[each] or 0) for each, lost in trine.damage.items()})
