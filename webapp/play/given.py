"""The values that a hand edit brings, whose types are not known until they are in their places."""

from itertools import count
from typing import Any

from webapp.engine.refusal import Refusal
from webapp.engine.values import MAX_CHARACTERS
from webapp.store.coercion import Misfit, as_text, check_room
from webapp.store.documents import Document, Invalid

# The fullest part of a sheet has about 12,000 values, and no list in the format is longer than the cast.
MOST_VALUES = 20_000
MOST_ITEMS = MAX_CHARACTERS
MOST_LEVELS = 6


def taken_in(values: Document) -> Document:
    """A copy with its text cleaned. What no sheet could hold is refused before any path is followed into it."""
    seen = count(1)

    def copied(value: Any, level: int) -> Any:
        if next(seen) > MOST_VALUES:
            raise Refusal(f"One edit can set at most {MOST_VALUES:,} values.", "G6")
        if not isinstance(value, dict | list):
            return as_text(value) if isinstance(value, str) else value
        check_room(MOST_ITEMS, value)
        if level > MOST_LEVELS:
            raise Misfit(f"this is nested too deeply: the limit is {MOST_LEVELS} levels")
        if isinstance(value, list):
            return [copied(item, level + 1) for item in value]
        return {as_text(key): copied(item, level + 1) for key, item in value.items()}

    taken = {}
    for path, value in values.items():
        try:
            taken[path] = copied(value, 1)
        except Misfit as misfit:
            raise Invalid(tuple(path.split(".")), str(misfit), None) from None
    return taken
