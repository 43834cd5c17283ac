"""The values that an action changed, and putting them back (G7)."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from webapp.engine.fields import Place, fields_of, place_of, set_by_moves
from webapp.engine.table import Table
from webapp.play.paths import Missing, excerpt, item_key, rebuilt, slot, value_at
from webapp.store.documents import Document, document
from webapp.store.entries import Change
from webapp.store.tables import same_head
from webapp.store.topics import ORDER

Path = tuple[str, ...]


def between(before: Table, after: Table) -> list[Change]:
    found: list[Change] = []
    root = place_of(type(before))
    if not same_head(before, after):
        heads = (document(replace(table, characters=())) for table in (before, after))
        found += _in_object(root, [], *heads)
    old, new = before.by_id, after.by_id
    if list(old) != list(new):
        found += _comings_and_goings(["characters"], old, new, document)
    for who in after.changed_from(before):
        if who.id in old:
            path, was = ["characters", who.id], old[who.id]
            touched = {name for name in fields_of(type(who)) if getattr(was, name) is not getattr(who, name)}
            found += _in_object(root.at(*path), path, document(was, touched), document(who, touched))
    return found


def _in_object(place: Place, path: list[str], before: Document, after: Document) -> Iterator[Change]:
    for key in before | after:
        here, old, new = [*path, key], before.get(key), after.get(key)
        if key not in after:
            yield {"path": here, "before": old}
        elif key not in before:
            yield {"path": here, "after": new}
        elif old == new:
            continue
        elif isinstance(old, dict) and isinstance(new, dict) and not place.own.itemised:
            yield from _in_object(place.at(key), here, old, new)
        elif place.at(key).own.itemised and isinstance(old, list) and isinstance(new, list):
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


def same_value(kind: type[Table], path: Sequence[str]) -> list[Path]:
    """The paths that count as one value with this one."""
    places = enumerate(place_of(kind).along(list(path)))
    others = ((n, place.own.same_as.split(".")) for n, place in places if place.own.same_as)
    return [tuple(path), *((*path[:n], *other, *path[n + 1 :]) for n, other in others)]


def inverse(made: Sequence[Change]) -> list[Change]:
    """The changes by which these would be taken back."""
    found: list[Change] = []
    for change in reversed(made):
        found.append({"path": change["path"]})
        if "after" in change:
            found[-1]["before"] = change["after"]
        if "before" in change:
            found[-1]["after"] = change["before"]
    return found


def backwards(made: Sequence[Change]) -> Iterator[Change]:
    """Copies, since a value that is put back may be changed again by the next."""
    return map(deepcopy, reversed(made))


def put_back(root: Document, change: Change) -> None:
    """Raises `Missing` if the value's place has gone, or is taken."""
    *above, key = change["path"]
    parent = value_at(root, above)
    if parent is None:
        raise Missing(key)
    if "after" not in change and isinstance(parent, list):
        if any(item_key(item) == key for item in parent):
            raise Missing(key)
        parent.insert(change.get("index", len(parent)), change["before"])
    elif "after" not in change:
        parent[key] = change["before"]
    elif is_reordering(change):
        reorder(parent, change["before"])
    elif "before" in change:
        parent[slot(parent, key)] = change["before"]
    else:
        del parent[slot(parent, key)]


def reverted(table: Table, made: list[Change], strictly: bool = True) -> Table:
    """The table with these changes put back. Unless `strictly`, those that have no place are passed over."""
    draft = excerpt(table, characters_in(made))
    for change in backwards(made):
        try:
            put_back(draft, change)
        except Missing:
            # A game's upkeep may have cleared what it keeps on the table, in an undo that has no record of that.
            if strictly and change["path"][0] not in set_by_moves(type(table)):
                raise
    return rebuilt(table, draft)


def reorder(items: list[Any], order: list[str]) -> None:
    """Put the items that `order` names in that order, in the places that they hold."""
    ranks = {key: rank for rank, key in enumerate(order)}
    places = [index for index, item in enumerate(items) if item_key(item) in ranks]
    moved = sorted((items[index] for index in places), key=lambda item: ranks[item_key(item)])
    for index, item in zip(places, moved, strict=True):
        items[index] = item
