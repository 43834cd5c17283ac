"""What a route of the JSON API says about itself. It stands on the view, as the decorator `Operation`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


class Caller(Enum):
    ANYONE = auto()
    MAKER = auto()
    """Anyone, with the password for new tables if the server has one."""
    SEAT = auto()


class OfTheGames(Enum):
    """A body whose shape depends on the list of games. Each value is its schema's name."""

    FILE = "Table"
    TABLE = "TableAsSeen"
    ACTION = "Action"


@dataclass(frozen=True)
class Bytes:
    media: str


@dataclass(frozen=True)
class Events:
    data: type
    """What an event with no name holds, as JSON."""


@dataclass(frozen=True)
class Parameter:
    name: str
    description: str
    schema: Mapping[str, Any]
    place: str = "query"


@dataclass(frozen=True)
class Operation:
    """A body or a reply is a record's type, a tuple of such types, `dict` for any object, or one of the above."""

    name: str
    summary: str
    """Its first sentence is the title, and any others are the description."""
    reply: object
    status: int = 200
    caller: Caller = Caller.SEAT
    body: object = None
    parameters: tuple[Parameter, ...] = ()
    refusals: tuple[int, ...] = ()
    """The errors that it may give, besides those that follow from its caller, its body and its parameters."""
    other_replies: Mapping[int, type] = field(default_factory=dict)

    def __call__(self, view: View) -> View:
        view.operation = self  # type: ignore[attr-defined]
        return view


def operation_of(view: object) -> Operation | None:
    return getattr(view, "operation", None)
