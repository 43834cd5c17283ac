"""A hand edit's changes, in words."""

from collections.abc import Sequence
from typing import Any

from webapp.play.changes import ORDER
from webapp.play.paths import item_key
from webapp.rules.settings import Part
from webapp.rules.steps import Step, listed
from webapp.rules.table import Table
from webapp.rules.trine.attributes import Attribute
from webapp.store.entries import Change

_WORDS = {
    "gm_notes": "GM's notes",
    "xp": "experience",
    "power_max": "most Power",
    "shown": "shown to players",
    "tracks": "merits",
    "effects": "side-effects",
    "aspects": "scene aspects",
    "resists": "resistances",
    "vulnerable": "vulnerabilities",
    **{attribute.value: attribute.label for attribute in Attribute},
    **dict.fromkeys((*Part, "settings", "abilities"), ""),
}
_PARTS = {part.value: part.label for part in Part}
# Long text, and lists of ids that might name someone hidden.
_UNQUOTED = {"notes", "gm_notes", "text", "on", "sender"}


def _label(path: Sequence[str]) -> str:
    return " ".join(filter(None, (_WORDS.get(key, key.replace("_", " ")) for key in path)))


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return str(value.get("name") or value.get("do") or listed(f"{k} {v}" for k, v in value.items() if v))
    if isinstance(value, list):
        return listed(map(_value, value))
    return "none" if value in (None, "") else str(value)


def _difference(path: Sequence[str], before: Any, after: Any) -> str:
    label = _label(path)
    if path[-1] in _UNQUOTED:
        return f"{label} changed"
    if isinstance(before, list) and isinstance(after, list):
        old, new = {item_key(item): item for item in before}, {item_key(item): item for item in after}
        moves = {
            "gains": [key for key in new if key not in old],
            "loses": [key for key in old if key not in new],
            "changes": [key for key in new if key in old and old[key] != new[key]],
        }
        return f"{label} {'; '.join(f'{verb} {listed(keys)}' for verb, keys in moves.items() if keys) or 'changed'}"
    if isinstance(before, dict) and isinstance(after, dict):
        keys = [key for key in before | after if before.get(key) != after.get(key)]
        return f"{label}: {', '.join(_difference([key], before.get(key), after.get(key)) for key in keys)}"
    return f"{label} {_value(before)} → {_value(after)}"


def _sentence(path: Sequence[str], change: Change) -> str:
    before, after = change.get("before"), change.get("after")
    if len(path) == 1 and path[0] in _PARTS:
        return f"{_PARTS[path[0]]} {'added to' if after else 'taken off'} the sheet"
    if path[-1] == ORDER:
        return f"{_label(path[:-1])} reordered"
    item = before or after
    name = _value(item) if isinstance(item, dict) and "id" in item else path[-1]
    if "before" not in change:
        return f"{name} added to {_label(path[:-1])}"
    if "after" not in change:
        return f"{name} removed from {_label(path[:-1])}"
    return _difference([name] if name != path[-1] else path, before, after)


def _step(change: Change, table: Table) -> Step:
    path = change["path"]
    if path[0] != "characters":
        return Step(f"The table, by hand: {_sentence(path, change)}.", "G6")
    who = table.character(path[1])
    secret = path[2] in ("gm_notes", "shown") or (path[2] == "name" and not who.is_pc)
    return Step(f"{who.name}, by hand: {_sentence(path[2:], change)}.", "G6", (who.id,), gm_only=secret)


def steps_for(changes: Sequence[Change], table: Table, subjects: tuple[str, ...]) -> tuple[Step, ...]:
    return tuple(_step(change, table) for change in changes) or (Step("Nothing needed changing.", "G6", subjects),)


def deletion_warning(changes: Sequence[Change]) -> str:
    """Set if a part, a merit or a piece of gear goes."""
    for change in changes:
        path = change["path"][2:]
        is_part = len(path) == 1 and path[0] in _PARTS
        if (is_part or path[1:2] in (["tracks"], ["armor"], ["weapons"])) and not change.get("after"):
            return f"This deletes {_PARTS[path[0]] if is_part else change['before']['name']} from the sheet."
    return ""
