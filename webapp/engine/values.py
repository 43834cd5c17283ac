"""The kinds of value that sheets and actions hold, each with its limits.

The markers describe themselves to the file reader through pydantic's hook, which needs no import.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Protocol, Self, TypeVar, cast, dataclass_transform, get_args

if TYPE_CHECKING:
    from webapp.engine.book import Rulebook

T = TypeVar("T")
Schema = dict[str, Any]


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """A frozen dataclass whose fields are given by name."""
    return dataclass(frozen=True, kw_only=True)(cls)


def by_type(function: Callable[[type], T]) -> Callable[[type], T]:
    """`functools.cache`, for a function of a class. Mypy takes a frozen dataclass's class for unhashable."""
    return cache(function)


class Extensible:
    """A record to which a game may add fields, by naming a subclass of it in `Game.extends`."""

    if TYPE_CHECKING:
        book: ClassVar[Rulebook]

    @classmethod
    def of(cls, record: object) -> Self:
        """The same record, known to have the fields of this subclass."""
        assert isinstance(record, cls)
        return record


class Limit:
    def __init__(self, hint: str = "", **bounds: int | str) -> None:
        """`hint` says in words what a `pattern` allows."""
        self.hint, self.bounds = hint, bounds

    def __get_pydantic_core_schema__(self, source: object, handler: Callable[[object], Schema]) -> Schema:
        return handler(source) | self.bounds | {"metadata": {"limit": self}}


class Repeating(Limit):
    """For a list of words in which one may come twice. Any other list of words is read as a set."""


class Line(Limit):
    """Text on one line, with single spaces between its words."""

    def tidied(self, text: str) -> str:
        # Text with more words than this is refused for its length, and is not worth splitting further.
        line = " ".join(text.split(maxsplit=MAX_PHRASE))
        return text if line == text else line  # A large file's strings are not held twice.


class Word(Line):
    """A name that is matched whatever its case, and so is kept in lower case."""

    def tidied(self, text: str) -> str:
        word = super().tidied(text if text.islower() else text.lower())
        return word if word.isascii() or len(word) > MAX_PHRASE else unicodedata.normalize("NFC", word)


class NotEmpty(Limit):
    """A list or an object that needs something in it, with the words for when it has nothing."""

    def __init__(self, lack: str, **bounds: int) -> None:
        super().__init__("", min_length=1, **bounds)
        self.lack = lack


class OneOf:
    """A union of records, told apart by their `do`."""

    def __get_pydantic_core_schema__(self, source: object, handler: Callable[[object], Schema]) -> Schema:
        choices = {kind.do: handler(kind) for kind in get_args(source) or [cast(Any, source)]}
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
MAX_KEYS = 50

Id = Annotated[str, Limit("an id is letters, digits, - and _", max_length=64, pattern=r"^[\w-]+$")]
Ids = Annotated[tuple[Id, ...], at_most(MAX_CHARACTERS)]
Name = Annotated[str, Line(min_length=1, max_length=MAX_NAME)]
Phrase = Annotated[str, Line(max_length=MAX_PHRASE)]
Text = Annotated[str, Limit(max_length=MAX_TEXT)]
Key = Annotated[str, Word(min_length=1, max_length=MAX_NAME)]
Keys = Annotated[tuple[Key, ...], at_most(MAX_KEYS)]
Amount = Annotated[int, between(1, MAX_AMOUNT)]
Tally = Annotated[int, between(0, 99_999)]
Ordinal = Annotated[int, between(1, 99_999)]


FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}


def means_flag(text: str) -> bool:
    """Where either a flag or a name may stand, `no` and `NO` are flags, and `No` and `0` are names."""
    word = text.strip()
    return word.lower() in FLAGS and not (word.istitle() or word.isdigit())


def as_name(text: str) -> str:
    """A name, spelt so that it cannot be taken for a flag."""
    return text.title() if means_flag(text) else text


_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‘’‚‛ʼʻ′`´", "'") | dict.fromkeys("“”„‟″«»", '"') | dict.fromkeys("‐‑‒–—―−", "-")
)


def match_key(name: str) -> str:
    """What a name is matched by, so that its case, spacing, quotes, dashes and Unicode form do not matter."""
    if name.isascii():
        return " ".join(name.lower().replace("`", "'").split())
    if not name.isprintable():
        name = "".join(each for each in name if unicodedata.category(each) != "Cf")
    # Through upper case, so that a dotless ı meets the I that it becomes in capitals.
    cased = unicodedata.normalize("NFKC", name.translate(_LOOK_ALIKES)).upper().casefold()
    return " ".join(unicodedata.normalize("NFKC", cased).translate(_LOOK_ALIKES).split())


def spelt_as_in(known: Iterable[str], name: str) -> str | None:
    """The one of these names that is meant."""
    names, key = list(known), match_key(name)
    return name if name in names else next((each for each in names if match_key(each) == key), None)


def renamed_in_place(before: Sequence[str], after: Sequence[str]) -> dict[str, str]:
    """Each name that is gone from a list, with the one that now stands in its place."""
    pairs = zip(before, after, strict=True) if len(before) == len(after) else ()
    return {old: new for old, new in pairs if old not in after}


def is_made_up(id: str) -> bool:
    """Whether it looks like one of the ids that Scarbook makes up, which mean nothing to a person."""
    return bool(re.fullmatch("[0-9a-f]{10}", id))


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
