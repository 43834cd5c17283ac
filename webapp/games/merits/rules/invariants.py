"""What must hold between the values of the Merits part."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine.sheet import Character
from webapp.engine.steps import counted
from webapp.engine.table import Table
from webapp.engine.values import match_key, repeated
from webapp.games.merits.rules.aspects import Scene
from webapp.games.merits.rules.harm_types import harm_type_names
from webapp.games.merits.rules.house_rules import HouseRules, house
from webapp.games.merits.rules.part import Merits, PoisonDescription, WaitingDose, WaitingHarm


def faults(table: Table) -> Iterator[str]:
    if twice := repeated(kind.name for kind in house(table).harm_types):
        yield f"The harm type “{twice}” is there twice."
    ids = {who.id for who in table.characters}
    for aspect in Scene.of(table).aspects:
        yield from (f"{aspect.name} is on “{id}”, who is not at this table." for id in aspect.on if id not in ids)
    for who in table.characters:
        if merits := who.part(Merits):
            yield from _on_sheet(who, merits, house(table))


def _on_sheet(who: Character, merits: Merits, settings: HouseRules) -> Iterator[str]:
    descriptions: list[PoisonDescription] = [each.poison for each in who.waiting if isinstance(each, WaitingDose)]
    harms = [each for each in who.waiting if isinstance(each, WaitingHarm)]
    if any(harm.level is None and harm.boxes is None for harm in harms):
        yield f"{who.name}: waiting harm needs a level, or a number of boxes."
    for merit in merits.tracks:
        if merit.open < 0:
            used = f"{merit.marked} marked and {merit.burned} burned"
            yield f"{who.name}: {merit.name} has {counted(merit.boxes, 'box')}, too few for {used}."
    for poison in merits.poisons:
        if poison.ticks + poison.blocked > poison.boxes:
            used = f"{counted(poison.ticks, 'tick')} and {poison.blocked} blocked"
            yield f"{who.name}: {poison.name} has {poison.boxes} boxes, too few for {used}."
    descriptions += [*merits.poisons, *(merit.poison for merit in merits.tracks if merit.poison)]
    known = set(map(match_key, harm_type_names(settings.harm_types))) if descriptions else ()
    for description in descriptions:
        if description.harm and match_key(description.harm) not in known:
            yield f"{who.name}: {description.name} needs “{description.harm}”, which is not a harm type at this table."


def _is_burned(merits: Merits) -> bool:
    return any(merit.burned for merit in merits.harmable)


def settled(merits: Merits, before: Merits | None, _table: Table) -> Merits:
    """M12: a death rests on the burns, and ends with the last of them, even if that merit is removed."""
    was_out = before and before.state == merits.state in ("dead", "unstable") and _is_burned(before)
    returns = was_out and merits.open_boxes and not _is_burned(merits)
    notes = {effect: note for effect, note in merits.effect_notes.items() if effect in merits.effects}
    return replace(merits, effect_notes=notes, state="active" if returns else merits.state)
