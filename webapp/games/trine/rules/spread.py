"""T7: dividing damage among an Aspect's Attributes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from webapp.engine.action import Choice
from webapp.engine.refusal import Refusal
from webapp.engine.values import between, record
from webapp.games.trine.rules.attributes import Aspect, Attribute
from webapp.games.trine.rules.part import Trine

Spread = dict[Attribute, Annotated[int, between(0, 999)]]


@record
class SpreadChoice(Choice):
    spread: Spread | None = None


@dataclass(frozen=True)
class SpreadOffer:
    trine: Trine
    to_place: dict[Aspect, int]
    """Each Aspect's damage, less what it has no points left to take."""

    @property
    def suggested(self) -> dict[Attribute, int]:
        """Whichever Attribute has most left gives up each point."""
        spread: Counter[Attribute] = Counter()
        for aspect, points in self.to_place.items():
            left = self.trine.remaining(aspect)
            for _ in range(points):
                highest = max(left, key=left.__getitem__)
                left[highest] -= 1
                spread[highest] += 1
        return dict(spread)

    @property
    def has_choice(self) -> bool:
        return any(self._is_open(aspect, points) for aspect, points in self.to_place.items())

    def _is_open(self, aspect: Aspect, points: int) -> bool:
        standing = [left for left in self.trine.remaining(aspect).values() if left]
        return len(standing) > 1 and points < sum(standing)

    def check(self, name: str, spread: Mapping[Attribute, int]) -> None:
        for attribute, points in spread.items():
            left = self.trine.current(attribute)
            if points and left is None:
                raise Refusal(f"{name} has no {attribute.label}, so no damage can go there.", "T7")
            if points > (left or 0):
                raise Refusal(f"{name}'s {attribute.label} is at {left}, so it cannot take {points}.", "T7")
        for aspect in Aspect:
            placed = sum(spread.get(attribute, 0) for attribute in aspect.attributes)
            if placed != (due := self.to_place.get(aspect, 0)):
                raise Refusal(f"{name} has {due} {aspect.label} damage to place, not {placed}.", "T7")


def offer_for(trine: Trine, done: Mapping[Aspect, int]) -> SpreadOffer:
    fitting = {aspect: min(points, sum(trine.remaining(aspect).values())) for aspect, points in done.items()}
    return SpreadOffer(trine, {aspect: points for aspect, points in fitting.items() if points})
