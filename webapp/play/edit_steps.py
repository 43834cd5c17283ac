"""A hand edit's changes, in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from webapp.engine.settings import Part
from webapp.engine.steps import Step, listed, titled
from webapp.engine.table import Table
from webapp.games.pulp.rules.abilities import Ability
from webapp.games.trine.rules.attributes import Attribute
from webapp.play.changes import is_reordering
from webapp.play.paths import item_key
from webapp.store.entries import Change

LONGEST_QUOTE = 120

_WORDS = {
    "gm_notes": "GM's notes",
    "xp": "experience",
    "power": "Power",
    "power_max": "maximum Power",
    "stress": "Stress",
    "knacks": "Knacks",
    "conditions": "Conditions",
    "condition_names": "name for",
    "defeat_condition": "Condition from this defeat",
    "shown": "shown to players",
    "tracks": "merits",
    "effects": "side-effects",
    "effect_notes": "note on",
    "aspects": "scene aspects",
    "resists": "resistances",
    "vulnerable": "vulnerabilities",
    "stripped": "stripped resistances",
    "waiting": "what waits",
    "damage": "damage to",
    "harm_boxes": "boxes of harm for",
    "points": "build points",
    "latest": "latest tick",
    **{each.value: each.label for each in (*Attribute, *Ability)},
    **dict.fromkeys((*Part, "settings", "abilities", "clock"), ""),
}
_PARTS = {part.value: part.label for part in Part}
_UNQUOTED = {"notes", "gm_notes", "text", "sender"}
_SHOWN_AS = {"pc": "player character", "npc": "NPC", "taken_out": "taken out"}


def _label(path: Sequence[str]) -> str:
    return " ".join(filter(None, (_WORDS.get(key, key.replace("_", " ")) for key in path)))


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return str(value.get("name") or value.get("do") or listed(f"{k} {v}" for k, v in value.items() if v))
    text = "none" if value in (None, "") else str(value)
    return _SHOWN_AS.get(text, text[:LONGEST_QUOTE] + "…" * (len(text) > LONGEST_QUOTE))


def _list_difference(before: list[Any], after: list[Any]) -> str:
    old, new = {item_key(item): item for item in before}, {item_key(item): item for item in after}
    moves = {
        "added": [key for key in new if key not in old],
        "removed": [key for key in old if key not in new],
        "changed": [key for key in new if key in old and old[key] != new[key]],
    }
    return ", ".join(f"{listed(keys)} {verb}" for verb, keys in moves.items() if keys) or "rearranged"


def _fields(path: Sequence[str], before: dict[str, Any], after: dict[str, Any]) -> str:
    keys = (key for key in before | after if before.get(key) != after.get(key))
    return ", ".join(_difference([*path, key], before.get(key), after.get(key)) for key in keys)


def _difference(path: Sequence[str], before: Any, after: Any) -> str:
    label = _label(path)
    if path[-1] in _UNQUOTED:
        return f"{label} changed"
    if isinstance(before, list) and isinstance(after, list):
        return f"{label} ({_list_difference(before, after)})"
    if isinstance(before, dict) and isinstance(after, dict):
        return _fields(path, before, after)
    if "base" in path:
        before, after = ("a dash" if value is None else value for value in (before, after))
    return f"{label} {_value(before)} → {_value(after)}"


def _sentence(path: Sequence[str], change: Change, table: Table) -> str:
    before, after = change.get("before"), change.get("after")
    if len(path) == 1 and path[0] in _PARTS:
        return f"{_PARTS[path[0]]} {'added to' if after else 'taken off'} the sheet"
    if is_reordering(change):
        return f"{_label(path[:-1])} reordered"
    is_condition = tuple(path[:2]) == ("pulp", "conditions")
    name = getattr(table.settings.condition_names, path[-1]) if is_condition else _value(before or after)
    if isinstance(before, dict) and isinstance(after, dict):
        return f"{name} ({_fields([], before, after)})"
    if is_condition:
        impairment = f", impairing {titled(after['impairs'])}" if after and after["impairs"] else ""
        return f"{name} {'marked' if after else 'cleared'}{impairment}"
    if ("before" in change) == ("after" in change) or "effect_notes" in path:
        return _difference(path, before, after)
    return f"{name} {'added to' if 'after' in change else 'removed from'} {_label(path[:-1])}"


def _aspect_steps(change: Change, table: Table) -> Iterator[Step]:
    """Each character that an aspect comes on or off has a step of their own, as they may be hidden."""
    before, after = change.get("before"), change["after"]
    was, now = before["on"] if before else [], after["on"]
    if not before or before | {"on": now} != after:
        unplaced: Change = {**change, "after": after | {"on": was}}
        yield Step(f"The table, by hand: {_sentence(change['path'], unplaced, table)}.", "G6")
    for who in table.characters:
        if (who.id in was) != (who.id in now):
            place = "now on" if who.id in now else "no longer on"
            yield Step(f"The table, by hand: {after['name']} is {place} {who.name}.", "G6", names=(who.id,))


def _steps(change: Change, table: Table) -> Iterator[Step]:
    path = change["path"]
    if path[0] == "aspects" and isinstance(change.get("after"), dict):
        yield from _aspect_steps(change, table)
    elif path[0] != "characters" or len(path) == 2:
        # The characters' order may have changed only among hidden ones.
        yield Step(f"The table, by hand: {_sentence(path, change, table)}.", "G6", gm_only=path[0] == "characters")
    else:
        who = table.character(path[1])
        secret = path[2] in ("gm_notes", "shown") or (path[2] == "name" and not who.is_pc)
        yield Step(f"{who.name}, by hand: {_sentence(path[2:], change, table)}.", "G6", (who.id,), gm_only=secret)


def _impairments_ended(change: Change, table: Table) -> Iterator[Step]:
    """Only the GM picks an Impairment, but a player can clear the Condition that holds it."""
    path, before = change["path"], change.get("before")
    if change.get("after") or not before:
        return
    if path[2:] == ["pulp"]:
        cleared = list(before["conditions"].values())
    else:
        cleared = [before] if path[2:-1] == ["pulp", "conditions"] else []
    if abilities := [titled(each["impairs"]) for each in cleared if each["impairs"]]:
        who = table.character(path[1])
        yield Step(f"{who.name} sheds the Impairment of {listed(abilities)} by hand.", "G6", (who.id,))


def steps_for(changes: Sequence[Change], table: Table, subjects: tuple[str, ...]) -> tuple[Step, ...]:
    steps = tuple(step for change in changes for step in (*_steps(change, table), *_impairments_ended(change, table)))
    return steps or (Step("Nothing needed changing.", "G6", subjects, gm_only=not subjects),)


def deletion_warning(changes: Sequence[Change]) -> str:
    """Set if a part, a merit or a piece of gear goes."""
    for change in changes:
        path = change["path"][2:]
        is_part = len(path) == 1 and path[0] in _PARTS
        if (is_part or path[1:2] in (["tracks"], ["armor"], ["weapons"])) and not change.get("after"):
            return f"This deletes {_PARTS[path[0]] if is_part else change['before']['name']} from the sheet."
    return ""
