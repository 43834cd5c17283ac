"""The values that an action changed, and putting them back (G7)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from webapp.play.paths import Missing, item_key, slot, value_at
from webapp.rules.table import Table
from webapp.store.documents import Document, document
from webapp.store.entries import Change
from webapp.store.tables import changed_characters, same_head

ORDER = "#"

# Each item of these lists is one value: "the same merit". Any other list is one value as a whole.
_ITEMISED = {"aspects", "waiting", "armor", "weapons", "tracks", "injuries", "poisons", "effects", "stripped"}


def between(before: Table, after: Table) -> list[Change]:
    found: list[Change] = []
    if not same_head(before, after):
        heads = (document(replace(table, characters=())) for table in (before, after))
        found += _in_object([], *heads)
    old, new = ({who.id: who for who in table.characters} for table in (before, after))
    if list(old) != list(new):
        found += _comings_and_goings(["characters"], old, new, document)
    for who in changed_characters(before, after):
        if who.id in old:
            found += _in_object(["characters", who.id], document(old[who.id]), document(who))
    return found


def _in_object(path: list[str], before: Document, after: Document) -> Iterator[Change]:
    for key in before | after:
        here, old, new = [*path, key], before.get(key), after.get(key)
        if key not in after:
            yield {"path": here, "before": old}
        elif key not in before:
            yield {"path": here, "after": new}
        elif old == new:
            continue
        elif isinstance(old, dict) and isinstance(new, dict) and path[-2:] != ["pulp", "conditions"]:
            yield from _in_object(here, old, new)
        elif key in _ITEMISED and isinstance(old, list) and isinstance(new, list):
            yield from _in_list(here, old, new)
        else:
            yield {"path": here, "before": old, "after": new}


def _in_list(path: list[str], before: list[Any], after: list[Any]) -> Iterator[Change]:
    old, new = ({item_key(item): item for item in items} for items in (before, after))
    yield from _comings_and_goings(path, old, new, lambda item: item)
    for key, item in new.items():
        if key in old and old[key] != item:
            yield {"path": [*path, key], "before": old[key], "after": item}


def _comings_and_goings(path: list[str], old: dict[str, Any], new: dict[str, Any], written: Any) -> Iterator[Change]:
    # From the end, so that putting them back in reverse gives each its old index.
    for index, key in reversed(list(enumerate(old))):
        if key not in new:
            yield {"path": [*path, key], "before": written(old[key]), "index": index}
    was, now = [key for key in old if key in new], [key for key in new if key in old]
    if was != now:
        yield {"path": [*path, ORDER], "before": was, "after": now}
    for key in new:
        if key not in old:
            yield {"path": [*path, key], "after": written(new[key])}


def is_reordering(change: Change) -> bool:
    """A side-effect may be named like the mark of a list's order, but it only ever comes or goes."""
    return change["path"][-1] == ORDER and isinstance(change.get("before"), list) and "after" in change


def characters_in(changes: list[Change]) -> set[str]:
    return {change["path"][1] for change in changes if change["path"][0] == "characters"} - {ORDER}


def put_back(root: Document, change: Change, exactly: bool) -> None:
    """Raises `Missing` if the value's place has gone or, with `exactly`, if it is not as the change left it."""
    *above, key = change["path"]
    parent = value_at(root, above)
    if parent is None:
        raise Missing(key)
    if "index" in change:
        if any(item_key(item) == key for item in parent):
            raise Missing(key)
        parent.insert(change["index"], change["before"])
    elif "after" not in change:
        parent[key] = change["before"]
    elif is_reordering(change):
        _reorder(parent, change["before"])
    elif exactly and parent[slot(parent, key)] != change["after"]:
        raise Missing(key)
    elif "before" in change:
        parent[slot(parent, key)] = change["before"]
    else:
        del parent[slot(parent, key)]


def _reorder(items: list[Any], order: list[str]) -> None:
    places = [index for index, item in enumerate(items) if item_key(item) in order]
    moved = sorted((items[index] for index in places), key=lambda item: order.index(item_key(item)))
    for index, item in zip(places, moved, strict=True):
        items[index] = item
