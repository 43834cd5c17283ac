"""Reaching one value in a table's document, and making a table of the document again."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

from webapp.engine.table import Table
from webapp.engine.values import match_key
from webapp.store.coercion import folded
from webapp.store.documents import Document, document, read

MAX_PATH = 300


class Missing(LookupError):
    pass


def item_key(item: Any) -> str:
    """A list's items are known by their id, or else their name, or else themselves."""
    key = item.get("id", item.get("name")) if isinstance(item, dict) else item
    return "" if isinstance(key, dict | list) else str(key)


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


def loosely(key: str) -> str:
    """What a key is matched by when it is not spelt exactly. One longer than any path matches none."""
    return folded(match_key(key)) if len(key) <= MAX_PATH else ""


def _spelt(parent: Any, word: str, loose: Callable[[str], str]) -> str | None:
    keys, wanted = list(map(item_key, parent)), loose(word)
    key = word if word in keys else next((key for key in keys if loose(key) == wanted), None)
    # Rights go by the format's own field names, so only people's names may be spelt with look-alikes.
    is_field = isinstance(parent, dict) and key is not None and key.isascii() and key.isidentifier()
    return None if is_field and folded(word) != folded(key) else key


def reach(root: Any, dotted: str, loose: Callable[[str], str] = loosely) -> tuple[Any, str]:
    """What holds the value at a dotted path, and the value's key in it, which may be a new one.

    A key matches however it is typed, and the last may have dots of its own, as a lost word can.
    """
    if (key := _spelt(root, dotted, loose)) or "." not in dotted:
        return root, key or dotted
    first, _, rest = dotted.partition(".")
    inner = root[slot(root, _spelt(root, first, loose) or first)]
    if not isinstance(inner, dict | list):
        raise Missing(first if inner is None else rest)
    return reach(inner, rest, loose)


def excerpt(table: Table, ids: Collection[str]) -> Document:
    """The table's document, with only an id for each character that is not asked for."""
    sheets = [document(who) if who.id in ids else {"id": who.id} for who in table.characters]
    return document(replace(table, characters=())) | {"characters": sheets}


def rebuilt(table: Table, changed: Document) -> Table:
    """The table that a changed excerpt of `table` describes."""
    old = {who.id: who for who in table.characters}
    sheets = (
        read(table.book.character, each, clean=False) if len(each) > 1 else old[each["id"]]
        for each in changed["characters"]
    )
    return replace(read(type(table), changed | {"characters": []}, clean=False), characters=tuple(sheets))
