"""P1: the Abilities, and the ladder of ranks."""

from enum import StrEnum

from webapp.engine.steps import signed


class Ability(StrEnum):
    CHARM = "charm"
    COURAGE = "courage"
    DARING = "daring"
    DEDUCTION = "deduction"
    DRUDGERY = "drudgery"
    EDUCATED = "educated"
    FEROCITY = "ferocity"
    PRESTIGE = "prestige"
    SHENANIGANS = "shenanigans"
    TINKERING = "tinkering"
    UNCANNY = "uncanny"
    WORLDLY = "worldly"

    @property
    def label(self) -> str:
        return self.capitalize()


class Rank(StrEnum):
    TERRIBLE = "terrible"
    POOR = "poor"
    FAIR = "fair"
    GOOD = "good"
    GREAT = "great"
    SUPERB = "superb"
    SPECTACULAR = "spectacular"
    LEGENDARY = "legendary"

    @property
    def bonus(self) -> int:
        return _BONUSES[self]

    @property
    def label(self) -> str:
        return f"{self.capitalize()} ({signed(self.bonus)})"


STARTING_RANKS = tuple(Rank)[1:-2]
"""From Poor to Superb. Only an Impairment makes a hero Terrible, and the higher ranks are set on the sheet."""
_BONUSES = {rank: bonus for bonus, rank in enumerate(Rank, start=-2)}
