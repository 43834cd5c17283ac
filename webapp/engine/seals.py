"""A choice made face down. It is seen only by the seat that made it, and not even by the GM."""

from dataclasses import replace
from typing import Any

from webapp.engine.audiences import rewritten
from webapp.engine.fields import Field, Public, fields_of
from webapp.engine.values import Id, T, record


@record
class Seal:
    """It goes in a field annotated `Sealed`. A subclass's fields are named for those beside it, which it will fill."""

    id: Public[Id]
    """New each time, so that choosing the same again is as much a change as choosing differently."""
    seat: Public[Id | None] = None

    @property
    def choices(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None and name not in ("id", "seat")}


def is_sealed(field: Field) -> bool:
    return field.sealed


def kept_from(seat: str | None, whole: T) -> T:
    """With no seal but this seat's own."""
    return rewritten(whole, is_sealed, lambda _, seal, __: seal if seal and seal.seat == seat else None)


def opened(holder: T) -> T:
    """With each seal's choices in the fields beside it."""
    changed: dict[str, Any] = {}
    for name, field in fields_of(type(holder)).items():
        if field.sealed and (seal := getattr(holder, name)):
            changed |= seal.choices | {name: None}
    return replace(holder, **changed) if changed else holder  # type: ignore[type-var]


def _holds_a_seal(field: Field) -> bool:
    return field.holds_seals


def all_opened(whole: T) -> T:
    return rewritten(whole, _holds_a_seal, lambda _, holders, __: tuple(map(opened, holders)))
