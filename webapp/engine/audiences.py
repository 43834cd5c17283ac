"""Seeing is granted, not withheld: a record or a document with only the fields that an audience may see."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, is_dataclass, replace
from functools import cache
from typing import Any, cast

from webapp.engine.fields import Audience, Field, Place, holds, place_of
from webapp.engine.values import T


@dataclass(frozen=True, eq=False)
class Grant:
    """The audiences that someone belongs to."""

    audiences: frozenset[Audience]

    def __call__(self, field: Field) -> bool:
        """Whether the field is kept from them."""
        return field.audience not in self.audiences


def _up_to(last: Audience) -> Grant:
    return Grant(frozenset(each for each in Audience if each.value <= last.value))


GRANTS = {audience: _up_to(audience) for audience in Audience}


@cache
def _concerned(place: Place, test: Callable[[Field], Any]) -> list[Field]:
    """The fields that pass the test, or hold one that does. Most records have none, and so cost nothing."""
    return [each.own for each in place.inside() if test(each.own) or holds(each, test)]


def _keyed(items: Any) -> dict[Any, Any]:
    return items if isinstance(items, dict) else {getattr(item, "id", n): item for n, item in enumerate(items or ())}


def rewritten(value: T, test: Callable[[Field], Any], new: Callable[[Field, Any, Any], Any], twin: Any = None) -> T:
    """The value with `new(field, its value, the twin's record)` in each field that passes the test, at any depth.

    Whatever does not change stays the same object.
    """
    if isinstance(value, tuple | dict):
        items, twins = _keyed(value), _keyed(twin)
        found = {key: rewritten(item, test, new, twins.get(key)) for key, item in items.items()}
        if all(found[key] is item for key, item in items.items()):
            return value
        return cast(T, found if isinstance(value, dict) else tuple(found.values()))
    if not is_dataclass(value) or isinstance(value, type):
        return value
    changed = {}
    for field in _concerned(place_of(type(value)), test):
        old = getattr(value, field.name)
        now = new(field, old, twin) if test(field) else rewritten(old, test, new, getattr(twin, field.name, None))
        if now is not old and now != old:
            changed[field.name] = now
    return replace(value, **changed) if changed else value


def as_seen(record: T, grant: Grant) -> T:
    """Each field that is kept from them has its default."""
    return rewritten(record, grant, lambda field, _value, _twin: field.default)


def with_secrets(edited: T, real: T, grant: Grant) -> T:
    """What `as_seen` took from `real`, put back into the version of it that they have edited."""
    return rewritten(edited, grant, lambda field, value, twin: getattr(twin, field.name, value), real)


def document_as_seen(written: Any, place: Place, grant: Callable[[Field], bool]) -> Any:
    """Each field that is kept from them is left out."""
    if not holds(place, grant):
        return written
    if isinstance(written, list):
        return [document_as_seen(item, place.at(""), grant) for item in written]
    if not isinstance(written, dict):
        return written
    inner = {key: place.at(key) for key in written}
    return {key: document_as_seen(written[key], at, grant) for key, at in inner.items() if not grant(at.own)}


def is_guarded(field: Field) -> bool:
    return bool(field.gm_edits) or field.audience is Audience.GM


def _is_allowed(field: Field, was: Any, now: Any, removed: bool) -> bool:
    return bool((removed and field.goes_with_item) or (field.players_may and field.players_may(was, now)))


def only_gm_may(before: Any, after: Any) -> Iterator[str]:
    """What only the GM may do, of all that differs between two versions of a record. Either may be None."""
    if before == after:
        return
    if isinstance(before or after, tuple | dict):
        old, new = _keyed(before), _keyed(after)
        for key in old | new:
            yield from only_gm_may(old.get(key), new.get(key))
        return
    for field in _concerned(place_of(type(before or after)), is_guarded) if is_dataclass(before or after) else ():
        was, now = (getattr(each, field.name, field.default) for each in (before, after))
        if not is_guarded(field):
            yield from only_gm_may(was, now)
        elif was != now and not _is_allowed(field, was, now, removed=after is None):
            yield field.gm_edits or f"set “{field.name}”"
