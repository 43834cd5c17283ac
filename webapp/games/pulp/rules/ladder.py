"""P12: a roll's total, read on the ladder, and its odds."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Self

from webapp.engine.dice import FateKind
from webapp.engine.fields import OnSheet
from webapp.engine.values import Repeating, between, record
from webapp.games.pulp.rules.abilities import Ability, Rank

Dice = Annotated[int, between(-5, 5)]
Score = Annotated[int, between(-999, 999)]

MARGINS = tuple(rank for rank in Rank if rank.bonus >= 0)
_WAYS: dict[FateKind, Counter[int]] = {
    "fate": Counter(dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True))),
    "d6-d6": Counter({dice: 6 - abs(dice) for dice in range(-5, 6)}),
}
"""In how many ways each kind of dice can show each sum."""


@dataclass(frozen=True)
class Verdict:
    success: bool
    margin: Rank

    @property
    def outcome(self) -> str:
        return "success" if self.success else "defeat"

    @property
    def label(self) -> str:
        return f"{self.margin.capitalize()} {self.outcome}"

    @property
    def rung(self) -> int:
        """Its place on a ladder that runs from a Legendary defeat, at −5, to a Legendary success."""
        return self.margin.bonus if self.success else -self.margin.bonus


def verdict_on(total: int, dice: int, standing: int, roll: FateKind) -> Verdict:
    way = 1 if total >= 0 else -1
    may_be_legendary = way * dice >= max(_WAYS[roll]) and way * standing >= Rank.FAIR.bonus
    most = Rank.LEGENDARY if may_be_legendary else Rank.SPECTACULAR
    return Verdict(total >= 0, MARGINS[min(abs(total), most.bonus)])


@record
class Rolled:
    """A roll whose dice are cast. A defeat that waits keeps it, so that an Aspect can work it out afresh."""

    ability: OnSheet[Ability]
    standing: OnSheet[Score]
    """The Ability's bonus at the time, or the surge that stood in for it."""
    roll: OnSheet[FateKind] = "fate"
    faces: OnSheet[Annotated[tuple[Annotated[int, between(-1, 6)], ...], Repeating(max_length=4)]] = ()
    """Empty if the dice were typed."""
    dice: OnSheet[Dice]
    total: OnSheet[Score]
    defending: OnSheet[bool] = False
    took_aspect: OnSheet[bool] = False

    @property
    def verdict(self) -> Verdict:
        return verdict_on(self.total, self.dice, self.standing, self.roll)

    @property
    def why_not_legendary(self) -> str:
        """Empty unless the total alone would make it so."""
        verdict = self.verdict
        if abs(self.total) == verdict.margin.bonus or verdict.margin is Rank.LEGENDARY:
            return ""
        end, way = ("highest", "better") if verdict.success else ("lowest", "worse")
        return f"A Legendary {verdict.outcome} also needs the dice's {end} result, and an Ability of Fair or {way}."


@dataclass(frozen=True)
class Terms:
    """All that a roll adds up besides its dice."""

    standing: int
    sums: tuple[tuple[str, int], ...]
    roll: FateKind = "fate"

    @classmethod
    def of(cls, ability: Ability, rank: Rank, surge: int | None, opposition: Rank, roll: FateKind = "fate") -> Self:
        own = (f"{rank.capitalize()} {ability.label}", rank.bonus)
        if surge is not None and surge > rank.bonus:
            own = (f"The surge, in place of {ability.label}", surge)
        return cls(own[1], (own, (f"{opposition.capitalize()} opposition", -opposition.bonus)), roll)

    def plus(self, label: str, amount: int) -> Self:
        return type(self)(self.standing, (*self.sums, (label, amount)), self.roll) if amount else self

    @property
    def bonus(self) -> int:
        return sum(amount for _, amount in self.sums)

    def verdict(self, dice: int) -> Verdict:
        return verdict_on(dice + self.bonus, dice, self.standing, self.roll)

    @property
    def needs(self) -> int:
        """The least that the dice may show for a success."""
        return -self.bonus

    @property
    def chance(self) -> float:
        ways = _WAYS[self.roll]
        return sum(count for dice, count in ways.items() if dice >= self.needs) / ways.total()

    @property
    def percent(self) -> int:
        return round(100 * self.chance)
