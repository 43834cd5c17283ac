"""M3: how bad harm is, and of what kind."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Any

from webapp.engine.fields import UNQUOTED, Public
from webapp.engine.values import Key, Phrase, between, record

Boxes = Annotated[int, between(0, 99)]

# fmt: off
STANDARD_HARM = (
    "acidic", "blast", "bludgeoning", "cold", "flame", "hacking", "piercing", "shock", "sonic", "stress",
)
# fmt: on


class Level(StrEnum):
    LIMITED = "limited"
    MEDIUM = "medium"
    HIGH = "high"
    MAJOR = "major"


@record
class HarmBoxes:
    limited: Public[Boxes] = 0
    medium: Public[Boxes] = 1
    high: Public[Boxes] = 2
    major: Public[Boxes] = 5

    def of(self, level: Level | None) -> int:
        return int(getattr(self, level)) if level else 0


@record
class SideEffect:
    name: Public[Key]
    text: Public[Annotated[Phrase, UNQUOTED]] = ""
    lasting: Public[bool] = False


@record
class HarmType:
    """A type that the GM has added, or one of the game's for which the GM has written a side-effect."""

    name: Public[Key]
    side_effect: Public[SideEffect | None] = None

    @staticmethod
    def from_name(name: str) -> dict[str, Any]:
        return {"name": name}


def harm_type_names(own: Sequence[HarmType]) -> list[str]:
    return list(dict.fromkeys((*STANDARD_HARM, *(kind.name for kind in own))))
