"""M14 and M15: a pool of dice, what its faces come to, and the odds of that."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import comb
from typing import Literal

MAX_POOL = 7
SIDES = 6
LEAST_TO_GLANCE = 4
CutTakes = Literal["highest", "pool"]
Fate = Literal["cut", "dropped", "decides", "spare"]
Term = tuple[str, int]
"""Something that adds dice or cuts them, and how many."""


class Result(StrEnum):
    HIT = "hit"
    GLANCE = "glance"
    MISS = "miss"


@dataclass(frozen=True)
class Throw:
    dice: list[tuple[int, Fate]]
    """Highest first."""

    def faces(self, fate: Fate) -> list[int]:
        return [face for face, its in self.dice if its == fate]

    @property
    def best(self) -> int:
        return max(self.faces("decides"), default=0)

    @property
    def result(self) -> Result:
        return Result.HIT if self.best == SIDES else Result.GLANCE if self.best >= LEAST_TO_GLANCE else Result.MISS


@dataclass(frozen=True)
class Pool:
    aids: tuple[Term, ...]
    cuts: tuple[Term, ...]
    cut_takes: CutTakes
    may_grow: bool = False
    """Whether something that the roller cannot see may add a die."""

    @property
    def gathered(self) -> int:
        return sum(dice for _, dice in self.aids)

    @property
    def cut(self) -> int:
        return sum(dice for _, dice in self.cuts)

    @property
    def size(self) -> int:
        return max(0, min(self.gathered, MAX_POOL) - (self.cut if self.cut_takes == "pool" else 0))

    @property
    def rolled(self) -> int:
        """With no dice, two are rolled and the lower is kept."""
        return self.size or 2

    @property
    def taken(self) -> int:
        """How many of the highest dice the cut takes away once they are rolled."""
        return min(self.cut, self.size or 1) if self.cut_takes == "highest" else 0

    def read(self, faces: Sequence[int]) -> Throw:
        fates: list[Fate] = [] if self.size else ["dropped"]
        fates += ["cut"] * self.taken
        fates += ["decides"]
        fates += ["spare"] * len(faces)
        return Throw(list(zip(sorted(faces, reverse=True), fates, strict=False)))

    def _chance_of_at_least(self, face: int) -> Fraction:
        """The deciding die is that high if it and every die above it are."""
        each, needed = Fraction(SIDES - face + 1, SIDES), self.taken + (1 if self.size else 2)
        ways = range(needed, self.rolled + 1)
        return sum((comb(self.rolled, n) * each**n * (1 - each) ** (self.rolled - n) for n in ways), Fraction())

    @property
    def odds(self) -> dict[Result, Fraction]:
        hit, success = self._chance_of_at_least(SIDES), self._chance_of_at_least(LEAST_TO_GLANCE)
        return {Result.HIT: hit, Result.GLANCE: success - hit, Result.MISS: 1 - success}


def percent(chance: Fraction) -> str:
    """Only what is certain reads as 0% or 100%."""
    shown = round(chance * 100)
    return "<1%" if chance and not shown else ">99%" if shown == 100 and chance < 1 else f"{shown}%"


def dice(number: int) -> str:
    return "1 die" if number == 1 else f"{number or 'no'} dice"
