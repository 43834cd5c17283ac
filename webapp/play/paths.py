"""Reaching one value in a table's document, and making a table of the document again."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from webapp.rules.sheet import Character
from webapp.rules.table import Table
from webapp.store.documents import Document, document, read
from webapp.store.tidying import folded


class Missing(LookupError):
    pass


def item_key(item: Any) -> str:
    """A list's items are known by their id, or else their name, or else themselves."""
    return str(item.get("id", item.get("name")) if isinstance(item, dict) else item)


def slot(parent: Any, key: str) -> Any:
    """The index or key under which `parent` holds `key`."""
    if isinstance(parent, dict) and key in parent:
        return key
    for index, item in enumerate(parent if isinstance(parent, list) else ()):
        if item_key(item) == key:
            return index
    raise Missing(key)


def value_at(root: Any, path: Sequence[str]) -> Any:
    for key in path:
        root = root[slot(root, key)]
    return root


def _spelt(parent: Any, word: str) -> str | None:
    keys = list(map(item_key, parent))
    return word if word in keys else next((key for key in keys if folded(key) == folded(word)), None)


def reach(root: Any, dotted: str) -> tuple[Any, str]:
    """What holds the value at a dotted path, and the value's key in it, which may be a new one.

    Case does not matter, and the last key may have dots of its own, as a lost word can.
    """
    first, dot, rest = dotted.partition(".")
    if (key := _spelt(root, dotted)) or not dot:
        return root, key or dotted
    inner = root[slot(root, _spelt(root, first) or first)]
    if not isinstance(inner, dict | list):
        raise Missing(first if inner is None else rest)
    return reach(inner, rest)


def excerpt(table: Table, ids: Collection[str]) -> Document:
    """The table's document, with only an id for each character that is not asked for."""
    sheets = [document(who) if who.id in ids else {"id": who.id} for who in table.characters]
    return document(replace(table, characters=())) | {"characters": sheets}


def rebuilt(table: Table, changed: Document) -> Table:
    """The table that a changed excerpt of `table` describes."""
    old = {who.id: who for who in table.characters}
    sheets = (read(Character, each) if len(each) > 1 else old[each["id"]] for each in changed["characters"])
    return replace(read(Table, changed | {"characters": []}), characters=tuple(sheets))
