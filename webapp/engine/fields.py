"""Facts about a field, such as who may see it. They are annotations on the field itself, and nothing repeats them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from enum import Enum, auto
from functools import cache
from itertools import accumulate
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from webapp.engine.values import T, by_type


class Audience(Enum):
    """Who may see a field or a step, besides the GM."""

    EVERYONE = auto()
    NAME = auto()
    """Those who see the character's name."""
    SHEET = auto()
    """Those who see the character's sheet."""
    PLAYER = auto()
    """Only the seat that plays the character."""
    GM = auto()


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    hint: Any
    default: Any
    audience: Audience = Audience.GM
    """A field that names none reaches no player."""
    gm_edits: str = ""
    """What a player is told that only the GM can do, on trying to change it by hand."""
    players_may: Callable[[Any, Any], bool] | None = None
    """From an old value and a new one, whether a player may make that change after all."""
    goes_with_item: bool = False
    """Whether a player may be rid of it by removing what holds it."""
    itemised: bool = False
    """Each of its items is one value, which is logged and undone by itself."""
    same_as: str = ""
    """The dotted path of another field beside it, which undo counts as one value with it."""
    asks_first: bool = False
    """Whether the screens ask before it, or one of its items, is deleted."""
    names_characters: bool = False
    """It holds characters' ids, and players see only those whom they know of. A list of them loses the deleted."""
    label: str | None = None
    """What a hand edit's step calls it, if not by its name."""
    words: Mapping[Any, str] = field(default_factory=dict)
    """What such a step calls some of its values."""
    quoted: bool = True
    """Whether such a step gives the old value and the new."""
    quiet: bool = False
    """Whether such a step is for the GM alone, whoever sees the field."""
    by_moves: bool = False
    """For a field of the table: only moves change it. No hand edit may name it, and a file's is ignored."""
    sealed: bool = False
    """It holds a `Seal`, which reaches only the seat that made it."""
    holds_seals: bool = False
    """It lists records that have such a field."""


class Fact:
    """An annotation. It takes any of the facts of a `Field`."""

    def __init__(self, **facts: Any) -> None:
        self.facts = facts


Public = Annotated[T, Fact(audience=Audience.EVERYONE)]
WithName = Annotated[T, Fact(audience=Audience.NAME)]
OnSheet = Annotated[T, Fact(audience=Audience.SHEET)]
ForPlayer = Annotated[T, Fact(audience=Audience.PLAYER)]
Secret = Annotated[T, Fact(audience=Audience.GM)]
Sealed = Annotated[T, Fact(audience=Audience.EVERYONE, sealed=True)]

ITEMISED = Fact(itemised=True)
UNQUOTED = Fact(quoted=False)
NAMES = Fact(names_characters=True, quoted=False)
STATE = Fact(audience=Audience.SHEET, gm_edits="change a sheet's state")


@by_type
def fields_of(kind: type) -> dict[str, Field]:
    hints, found = get_type_hints(kind, include_extras=True), {}
    for each in fields(kind):
        hint = hints[each.name]
        markers = get_args(hint)[1:] if get_origin(hint) is Annotated else ()
        facts = {name: fact for marker in markers if isinstance(marker, Fact) for name, fact in marker.facts.items()}
        default = each.default if each.default_factory is MISSING else each.default_factory()
        found[each.name] = Field(each.name, hint, default, **facts)
    return found


@by_type
def set_by_moves(kind: type) -> tuple[str, ...]:
    return tuple(name for name, each in fields_of(kind).items() if each.by_moves)


def ids_in(record: object) -> dict[str, str]:
    """By field, the characters that a waiting hit or a move names, one to a field."""
    naming = (name for name, each in fields_of(type(record)).items() if each.names_characters)
    return {name: id for name in naming if (id := getattr(record, name))}


def markers_in(hint: Any) -> Iterator[Any]:
    """The annotations of a type and of all that it is made of, short of another record's fields."""
    for inner in get_args(hint):
        yield inner
        yield from markers_in(inner)


def _shapes(hint: Any) -> tuple[Any, ...]:
    if get_origin(hint) is Annotated:
        return _shapes(get_args(hint)[0])
    if get_origin(hint) in (Union, UnionType):
        return tuple(shape for each in get_args(hint) if each is not NoneType for shape in _shapes(each))
    return (hint,)


@dataclass(frozen=True)
class Place:
    """Where a path has led within a record's document, and what is declared there."""

    shapes: tuple[Any, ...]
    field: Field | None = None
    """The field that it is, or of which it is an item."""
    is_item: bool = False

    def at(self, *path: str) -> "Place":
        place = self
        for key in path:
            place = _places(place).get(key) or _item_of(place)
        return place

    def along(self, path: list[str]) -> list["Place"]:
        """The place that each key leads to."""
        return list(accumulate(path, Place.at, initial=self))[1:]

    @property
    def own(self) -> Field:
        """Its own facts. An item has none, and is seen by all who see its list."""
        return _NO_FIELD if self.is_item or not self.field else self.field

    @property
    def records(self) -> list[type]:
        return [shape for shape in self.shapes if is_dataclass(shape) and isinstance(shape, type)]

    def inside(self) -> list["Place"]:
        return [*_places(self).values(), *([_item_of(self)] if _item_of(self).shapes else ())]

    def derives(self, name: str) -> bool:
        return any(name in getattr(kind, "derived", ()) for kind in self.records)

    def label_of(self, key: str) -> str:
        """What to call the field or the item under this key."""
        keyed_by = (get_args(shape)[0] for shape in self.shapes if get_origin(shape) is dict)
        members = [each for kind in keyed_by if isinstance(kind, type) and issubclass(kind, Enum) for each in kind]
        label = next((getattr(each, "label", None) for each in members if each.value == key), self.at(key).own.label)
        return key.replace("_", " ") if label is None else label


_NO_FIELD = Field("", Any, None, Audience.EVERYONE)


@by_type
def place_of(kind: type) -> Place:
    return Place((kind,))


@cache
def _places(place: Place) -> dict[str, Place]:
    """Where records of several kinds may stand, and they share a field, the one that fewest may see counts."""
    declared = sorted((each for kind in place.records for each in fields_of(kind).values()), key=_narrowness)
    return {each.name: Place(_shapes(each.hint), each) for each in declared}


def _narrowness(each: Field) -> int:
    return int(each.audience.value)


@cache
def _item_of(place: Place) -> Place:
    holders = {tuple: 0, dict: 1}
    hints = [get_args(shape)[holders[get_origin(shape)]] for shape in place.shapes if get_origin(shape) in holders]
    return Place(tuple(shape for hint in hints for shape in _shapes(hint)), place.field if hints else None, True)


@cache
def holds(place: Place, test: Callable[[Field], Any]) -> bool:
    """Whether any field within passes the test. The answer is kept, so the test must be one that lasts."""
    return any(test(inner.own) or holds(inner, test) for inner in place.inside())
