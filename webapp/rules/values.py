"""The kinds of value that sheets and actions hold, each with its limits.

The markers describe themselves to the file reader through pydantic's hook, which needs no import.
"""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Annotated, Any, Protocol, TypeVar, dataclass_transform, get_args

T = TypeVar("T")
Schema = dict[str, Any]


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """A frozen dataclass whose fields are given by name."""
    return dataclass(frozen=True, kw_only=True)(cls)


class Limit:
    def __init__(self, **bounds: int | str) -> None:
        self.bounds = bounds

    def __get_pydantic_core_schema__(self, source: object, handler: Callable[[object], Schema]) -> Schema:
        return handler(source) | self.bounds


class Line(Limit):
    """Text on one line, with single spaces between its words."""


class Word(Line):
    """A name that is matched whatever its case, and so is kept in lower case."""


class OneOf:
    """A union of records, told apart by their `do`."""

    def __get_pydantic_core_schema__(self, source: object, handler: Callable[[object], Schema]) -> Schema:
        choices = {kind.do: handler(kind) for kind in get_args(source)}
        return {"type": "tagged-union", "discriminator": "do", "choices": choices}


def between(low: int, high: int) -> Limit:
    return Limit(ge=low, le=high)


def at_most(items: int) -> Limit:
    return Limit(max_length=items)


MAX_NAME = 120
MAX_PHRASE = 500
MAX_TEXT = 20_000
MAX_CHARACTERS = 500
MAX_AMOUNT = 999

Id = Annotated[str, Limit(max_length=64, pattern=r"^[\w-]+$")]
Ids = Annotated[tuple[Id, ...], at_most(MAX_CHARACTERS)]
Name = Annotated[str, Line(min_length=1, max_length=MAX_NAME)]
Phrase = Annotated[str, Line(max_length=MAX_PHRASE)]
Text = Annotated[str, Limit(max_length=MAX_TEXT)]
Key = Annotated[str, Word(min_length=1, max_length=MAX_NAME)]
Keys = Annotated[tuple[Key, ...], at_most(50)]
Amount = Annotated[int, between(1, MAX_AMOUNT)]
Tally = Annotated[int, between(0, 99_999)]
Ordinal = Annotated[int, between(1, 99_999)]


_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‘’‚‛ʼʻ′`´", "'") | dict.fromkeys("“”„‟″«»", '"') | dict.fromkeys("‐‑‒–—―−", "-")
)


def match_key(name: str) -> str:
    """What a name is matched by, so that its case, spacing, quotes, dashes and Unicode form do not matter."""
    if not name.isascii():
        visible = "".join(each for each in name if unicodedata.category(each) not in ("Cf", "Cs"))
        name = unicodedata.normalize("NFKC", visible.translate(_LOOK_ALIKES))
        # Through upper case, so that a dotless ı meets the I that it becomes in capitals.
        name = unicodedata.normalize("NFKC", name.upper().casefold())
    return " ".join(name.lower().translate(_LOOK_ALIKES).split())


class Identified(Protocol):
    @property
    def id(self) -> str: ...


Item = TypeVar("Item", bound=Identified)


def find(items: Iterable[Item], id: str | None) -> Item | None:
    return next((item for item in items if item.id == id), None)


def swapped(items: Iterable[Item], new: Item) -> tuple[Item, ...]:
    return tuple(new if item.id == new.id else item for item in items)


def without(items: Iterable[Item], id: str) -> tuple[Item, ...]:
    return tuple(item for item in items if item.id != id)


def repeated(values: Iterable[str]) -> str | None:
    seen = set()
    for value in values:
        if value in seen:
            return value
        seen.add(value)
    return None
