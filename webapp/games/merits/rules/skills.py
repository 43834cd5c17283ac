"""M13 and M16: what a character rolls, and the Miss-Fortune that their misses leave."""

from enum import StrEnum
from typing import Annotated

from webapp.engine.fields import OnSheet
from webapp.engine.values import Id, Name, between, record

MAX_SKILL = 7
MAX_ATTRIBUTE = NOTCHES = 3
UpToThree = Annotated[int, between(0, MAX_ATTRIBUTE)]


class Reaction(StrEnum):
    """The attributes, which are rolled when it is too late to act."""

    INSIGHT = "insight"
    PERCEPTION = "perception"
    PHYSIQUE = "physique"
    RESOLVE = "resolve"


@record
class PerAttribute:
    insight: OnSheet[UpToThree] = 0
    perception: OnSheet[UpToThree] = 0
    physique: OnSheet[UpToThree] = 0
    resolve: OnSheet[UpToThree] = 0

    def of(self, attribute: Reaction) -> int:
        return int(getattr(self, attribute))


@record
class Skill:
    id: OnSheet[Id] = ""
    name: OnSheet[Name]
    level: OnSheet[Annotated[int, between(0, MAX_SKILL)]] = 1
    attribute: OnSheet[Reaction | None] = None
    """Where a miss with it marks Miss-Fortune."""
