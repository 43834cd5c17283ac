"""M3 and M6: resistances, poisons, scene aspects and waiting harm refer to harm types and side-effects by name."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from webapp.engine.refusal import Refusal
from webapp.engine.settings import Settings
from webapp.engine.sheet import Character, Waiting
from webapp.engine.steps import titled
from webapp.engine.table import Table
from webapp.engine.values import match_key, renamed_in_place
from webapp.games.merits.rules.aspects import Scene, SceneAspect
from webapp.games.merits.rules.calls import CalledCheck
from webapp.games.merits.rules.harm_types import STANDARD_HARM, HarmType
from webapp.games.merits.rules.house_rules import HouseRules, house
from webapp.games.merits.rules.part import Merit, Merits, PoisonDescription, WaitingDose, WaitingHarm
from webapp.games.merits.rules.side_effects import GAME_EFFECTS

Rename = Callable[[str], str]
Defended = TypeVar("Defended", Merits, Merit, SceneAspect)
Described = TypeVar("Described", bound=PoisonDescription)


def _each(names: Iterable[str], rename: Rename) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(rename, names)))


def _in_defences(source: Defended, rename: Rename) -> Defended:
    return replace(source, resists=_each(source.resists, rename), vulnerable=_each(source.vulnerable, rename))


def _in_description(description: Described, rename: Rename) -> Described:
    """A poison that does no harm is resisted by the name of its effect."""
    return (
        replace(description, harm=rename(description.harm))
        if description.harm
        else replace(description, effect=rename(description.effect))
    )


def _in_merit(merit: Merit, rename: Rename) -> Merit:
    attack = merit.attack and replace(merit.attack, types=_each(merit.attack.types, rename))
    return replace(
        _in_defences(merit, rename), poison=merit.poison and _in_description(merit.poison, rename), attack=attack
    )


def _in_waiting(waiting: Waiting, rename: Rename) -> Waiting:
    if isinstance(waiting, CalledCheck):
        types, trouble = (each and _each(each, rename) for each in (waiting.types, waiting.trouble))
        return replace(waiting, types=types, trouble=trouble)
    if isinstance(waiting, WaitingHarm):
        return replace(waiting, types=_each(waiting.types, rename), strip=waiting.strip and rename(waiting.strip))
    return (
        replace(waiting, poison=_in_description(waiting.poison, rename))
        if isinstance(waiting, WaitingDose)
        else waiting
    )


def _on_sheet(who: Character, harm: Rename, effect: Rename) -> Character:
    if not (old := who.part(Merits)):
        return who
    merits = replace(
        _in_defences(old, harm),
        tracks=tuple(_in_merit(each, harm) for each in old.tracks),
        stripped=_each(old.stripped, harm),
        poisons=tuple(_in_description(each, harm) for each in old.poisons),
        effects=_each(old.effects, effect),
        effect_notes={effect(name): note for name, note in old.effect_notes.items()},
    )
    new = replace(who.with_part(merits), waiting=tuple(_in_waiting(each, harm) for each in who.waiting))
    return who if new == who else new


def _renaming(renames: dict[str, str]) -> Rename:
    by_key = {match_key(old): new for old, new in renames.items()}
    return lambda name: by_key.get(match_key(name), name)


def _effect_names(types: Sequence[HarmType]) -> list[str]:
    return [kind.side_effect.name if kind.side_effect else "" for kind in types]


def check_names(before: Settings, after: Settings) -> None:
    """Refuse a new name that is only another way to type one that the table has. Two that are stored may stay."""
    before, after = HouseRules.of(before), HouseRules.of(after)
    old, keys = {kind.name for kind in before.harm_types}, [match_key(kind.name) for kind in after.harm_types]
    for kind in after.harm_types:
        if kind.name not in old and keys.count(match_key(kind.name)) > 1:
            raise Refusal(f"The harm type “{kind.name}” is there twice.")


def carried(before: Settings, table: Table) -> tuple[Table, list[str]]:
    """The game's own types and side-effects stay in play whatever the house calls its own, so nothing follows those."""
    before = HouseRules.of(before)
    old, new = before.harm_types, house(table).harm_types
    types = renamed_in_place([kind.name for kind in old], [kind.name for kind in new])
    types = {was: now for was, now in types.items() if was not in STANDARD_HARM}
    effects = renamed_in_place(_effect_names(old), _effect_names(new))
    effects = {was: now for was, now in effects.items() if was and now and was not in GAME_EFFECTS}
    if not (types or effects):
        return table, []
    harm, effect = _renaming(types), _renaming(effects)
    told = [
        f"The {noun} “{was}” is now called “{now}”, wherever it is used."
        for noun, renames in (("harm type", types), ("side-effect", effects))
        for was, now in renames.items()
    ]
    characters = tuple(_on_sheet(who, harm, effect) for who in table.characters)
    return replace(
        Scene.of(table),
        aspects=tuple(_in_defences(each, harm) for each in Scene.of(table).aspects),
        characters=characters,
    ), told


def _names_on(who: Character) -> tuple[set[str], set[str]]:
    """The keys of the harm types, and of the side-effects, that a rename would reach on this sheet."""
    harms, effects = set[str](), set[str]()

    def noting(found: set[str]) -> Rename:
        def note(name: str) -> str:
            found.add(match_key(name))
            return name

        return note

    _on_sheet(who, noting(harms), noting(effects))
    return harms, effects


def with_types_for(who: Character, theirs: Settings, ours: Settings) -> tuple[Settings, list[str]]:
    """A house's side-effect for one of the game's types comes only with someone who suffers from it."""
    theirs, ours = HouseRules.of(theirs), HouseRules.of(ours)
    harms, effects = _names_on(who)
    harms -= set(STANDARD_HARM)
    effects -= set(map(match_key, _effect_names(ours.harm_types)))
    here = {match_key(kind.name) for kind in ours.harm_types}
    new = [
        kind
        for kind, effect in zip(theirs.harm_types, _effect_names(theirs.harm_types), strict=True)
        if match_key(kind.name) not in here and (match_key(kind.name) in harms or match_key(effect) in effects)
    ]
    told = [
        f"The side-effect “{kind.side_effect.name}” of {kind.name} harm is added to this table."
        if kind.side_effect and kind.name in STANDARD_HARM
        else f"The harm type {titled(kind.name)} is added to this table."
        for kind in new
    ]
    return replace(ours, harm_types=(*ours.harm_types, *new)), told
