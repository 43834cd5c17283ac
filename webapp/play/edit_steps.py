"""A hand edit's changes, in words. Each field says what it is called, and who may hear of it."""

from collections.abc import Iterator, Sequence
from typing import Any

from webapp.engine.audiences import GRANTS, document_as_seen
from webapp.engine.fields import Audience, Place, place_of, set_by_moves
from webapp.engine.game import Edited
from webapp.engine.steps import Step, listed
from webapp.engine.table import Table
from webapp.play.changes import is_reordering
from webapp.play.paths import item_key
from webapp.store.entries import Change

LONGEST_QUOTE = 120


def _label(root: Place, path: Sequence[str]) -> str:
    return " ".join(filter(None, (root.at(*path[:n]).label_of(key) for n, key in enumerate(path))))


def _value(value: Any, place: Place) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return str(value.get("name") or value.get("do") or listed(f"{k} {v}" for k, v in value.items() if v))
    if place.field and not isinstance(value, list) and value in place.field.words:
        return place.field.words[value]
    text = "none" if value in (None, "") else str(value)
    return text[:LONGEST_QUOTE] + "…" * (len(text) > LONGEST_QUOTE)


def _list_difference(before: list[Any], after: list[Any]) -> str:
    old, new = {item_key(item): item for item in before}, {item_key(item): item for item in after}
    moves = {
        "added": [key for key in new if key not in old],
        "removed": [key for key in old if key not in new],
        "changed": [key for key in new if key in old and old[key] != new[key]],
    }
    return ", ".join(f"{listed(keys)} {verb}" for verb, keys in moves.items() if keys) or "rearranged"


def _fields(root: Place, path: Sequence[str], before: dict[str, Any], after: dict[str, Any]) -> str:
    keys = (key for key in before | after if before.get(key) != after.get(key))
    return ", ".join(_difference(root, [*path, key], before.get(key), after.get(key)) for key in keys)


def _difference(root: Place, path: Sequence[str], before: Any, after: Any) -> str:
    label, place = _label(root, path), root.at(*path)
    if not place.own.quoted:
        return f"{label} changed"
    if isinstance(before, list) and isinstance(after, list):
        return f"{label} ({_list_difference(before, after)})"
    if isinstance(before, dict) and isinstance(after, dict):
        return _fields(root, path, before, after)
    return f"{label} {_value(before, place)} → {_value(after, place)}"


def _details(place: Place, change: Change) -> str:
    before, after = change.get("before"), change.get("after")
    return _fields(place, [], before, after) if isinstance(before, dict) and isinstance(after, dict) else ""


def _sentence(root: Place, path: Sequence[str], change: Change) -> str:
    before, after, place = change.get("before"), change.get("after"), root.at(*path)
    if is_reordering(change):
        return f"{_label(root, path[:-1])} reordered"
    name = _value(before or after, place)
    if details := _details(place, change):
        return f"{name} ({details})"
    if ("before" in change) == ("after" in change) or not (place.field and place.field.itemised):
        return _difference(root, path, before, after)
    return f"{name} {'added to' if 'after' in change else 'removed from'} {_label(root, path[:-1])}"


def _versions(root: Place, path: list[str], change: Change, widest: Audience) -> Iterator[tuple[Audience, Change]]:
    """The change as the widest audience may see it, and again for any narrower one that sees more of it."""
    fields, told = [place.own for place in root.along(path)], None
    for audience in dict.fromkeys((widest, *((Audience.PLAYER,) if widest is Audience.SHEET else ()), Audience.GM)):
        grant, seen = GRANTS[audience], change.copy()
        if audience is not Audience.GM and any(grant(field) or field.quiet for field in fields):
            continue
        for side in ("before", "after"):
            if side in seen:
                seen[side] = document_as_seen(seen[side], root.at(*path), grant)
        if seen != told and seen.get("before", ...) != seen.get("after", ...):
            yield audience, seen
            told = seen


def _on_sheet(change: Change, table: Table) -> Iterator[Step]:
    who, path, root = table.character(change["path"][1]), change["path"][2:], place_of(table.book.character)
    # A foe may be given another name before it is shown.
    widest = Audience.GM if path == ["name"] and not who.is_pc else Audience.SHEET
    for audience, seen in _versions(root, path, change, widest):
        game, before, after = table.book.games.get(path[0]), seen.get("before"), seen.get("after")
        if game and len(path) == 1:
            sentence = f"{game.part.label} {'added to' if after else 'taken off'} the sheet"
        else:
            sentence = _sentence(root, path, seen)
        edited = Edited(who, table.settings, path[1:], before, after, sentence, _details(root.at(*path), seen))
        for text in game.tell_edit(edited) if game else [edited.says(sentence)]:
            yield Step(text, "G6", audience, (who.id,))


def games_changed(table: Table, was: Sequence[str], now: Sequence[str]) -> dict[str, str]:
    """By its title, the news of each game that comes or goes. Its key would mean nothing at the table."""
    return {
        game.title: f"The table {'now' if key in now else 'no longer'} plays {game.title}."
        for key, game in table.book.games.items()
        if (key in was) != (key in now)
    }


def _on_table(change: Change, table: Table) -> Iterator[Step]:
    """Each character that a thing comes on or off has a step of their own, as they may be hidden."""
    path, root = change["path"], place_of(type(table))
    if path == ["settings", "parts"] and (games := games_changed(table, change["before"], change["after"])):
        yield from (Step(text, "G6", Audience.EVERYONE) for text in games.values())
        return
    # The characters' order may have changed only among hidden ones.
    for audience, seen in _versions(root, path, change, Audience.GM if path[0] == "characters" else Audience.EVERYONE):
        before: Any = seen.get("before")
        after: Any = seen.get("after")
        lists = [key for key in after if root.at(*path, key).own.names_characters] if isinstance(after, dict) else []
        was: dict[str, Any] = {key: before[key] if before else [] for key in lists}
        if not lists or before != after | was:
            unplaced: Change = {**seen, "after": after | was} if lists else seen
            yield Step(f"The table, by hand: {_sentence(root, path, unplaced)}.", "G6", audience)
        for who, key in ((who, key) for who in table.characters for key in lists):
            if (who.id in was[key]) != (is_on := who.id in after[key]):
                text = f"The table, by hand: {after['name']} is {'now' if is_on else 'no longer'} on {who.name}."
                yield Step(text, "G6", Audience.NAME if audience is Audience.EVERYONE else audience, (who.id,))


def steps_for(changes: Sequence[Change], table: Table, subjects: tuple[str, ...]) -> tuple[Step, ...]:
    def told(change: Change) -> Iterator[Step]:
        return (_on_sheet if change["path"][0] == "characters" and len(change["path"]) > 2 else _on_table)(
            change, table
        )

    untold = set_by_moves(type(table))
    steps = tuple(step for change in changes if change["path"][0] not in untold for step in told(change))
    return steps or (Step("Nothing needed changing.", "G6", Audience.SHEET if subjects else Audience.GM, subjects),)


def deletion_warning(changes: Sequence[Change], table: Table) -> str:
    """Set if a part goes, or an item of a list that asks first."""
    for change in changes:
        place = place_of(type(table)).at(*change["path"])
        if place.field and place.field.asks_first and not change.get("after"):
            name = change["before"]["name"] if place.is_item else table.book.games[change["path"][-1]].part.label
            return f"This deletes {name} from the sheet."
    return ""
