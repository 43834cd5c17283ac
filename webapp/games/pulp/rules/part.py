"""The Stress & Conditions part of a sheet."""

from dataclasses import field, replace
from enum import StrEnum
from typing import Annotated, ClassVar, Literal, Self

from webapp.engine.pending import Pending
from webapp.engine.values import Name, Phrase, Tally, at_most, between, record
from webapp.games.pulp.rules.abilities import Ability, Rank

MAX_MANIFESTATIONS = 6

Cost = Annotated[int, between(0, 3)]
Dice = Annotated[int, between(-5, 5)]
Modifier = Annotated[int, between(-20, 20)]
Power = Annotated[int, between(0, 99)]


class Condition(StrEnum):
    """Lowest first."""

    BAMBOOZLED = "bamboozled"
    BRUISED = "bruised"
    BLOODIED = "bloodied"
    BATTERED = "battered"
    BROKEN = "broken"


KNACKS = (Condition.BAMBOOZLED, Condition.BROKEN)


@record
class ConditionNames:
    bamboozled: Name = "Bamboozled"
    bruised: Name = "Bruised"
    bloodied: Name = "Bloodied"
    battered: Name = "Battered"
    broken: Name = "Broken"

    def of(self, condition: Condition) -> str:
        return str(getattr(self, condition))


@record
class Suffered:
    """A marked Condition."""

    session: Tally | None = None
    """Left out of a file, it is the current session. 0 is before this table's first."""
    impairs: Ability | None = None
    note: Phrase = ""


@record
class Pulp:
    derived: ClassVar[tuple[str, ...]] = ("stress_boxes", "ranks")

    state: Literal["active", "taken_out", "conceded", "dying", "dead", "retired"] = "active"
    abilities: dict[Ability, Rank] = field(default_factory=dict)
    knacks: Annotated[tuple[Literal["bamboozled", "broken"], ...], at_most(2)] = ()
    stress: Annotated[int, between(0, 7)] = 0
    conditions: dict[Condition, Suffered] = field(default_factory=dict)
    defeat_condition: Condition | None = None
    may_push_on: bool = False
    sacrifice_used: bool = False
    concession_used: bool = False
    manifestation_used: bool = False
    surge: Annotated[int, between(-99, 99)] | None = None
    manifestations: Annotated[int, between(0, MAX_MANIFESTATIONS)] = 0
    xp: Tally = 0
    advanced: bool = False
    power: Power = 3
    power_max: Power = 3

    def __post_init__(self) -> None:
        object.__setattr__(self, "abilities", dict.fromkeys(Ability, Rank.POOR) | self.abilities)

    @property
    def ladder(self) -> list[Condition]:
        """P5: the Conditions that this hero has, lowest first."""
        return [each for each in Condition if each not in KNACKS or each in self.knacks]

    @property
    def free_conditions(self) -> list[Condition]:
        return [each for each in self.ladder if each not in self.conditions]

    def is_impaired(self, ability: Ability) -> bool:
        return any(suffered.impairs == ability for suffered in self.conditions.values())

    def rank(self, ability: Ability) -> Rank:
        return Rank.TERRIBLE if self.is_impaired(ability) else self.abilities[ability]

    @property
    def impairable(self) -> list[Ability]:
        """P6: the Abilities that now stand at Fair or better."""
        return [ability for ability in Ability if self.rank(ability).bonus >= 0]

    @property
    def awaiting_impairment(self) -> list[Condition]:
        unpicked = [each for each in self.ladder if each in self.conditions and not self.conditions[each].impairs]
        return unpicked if unpicked and self.impairable else []

    def stress_boxes(self, impairment_shrinks: bool) -> int:
        courage = self.rank(Ability.COURAGE) if impairment_shrinks else self.abilities[Ability.COURAGE]
        return max(1, courage.bonus + 2)

    def unhurt(self) -> Self:
        """The same hero in the scene, with no Stress or Condition and no box used."""
        kept = ("abilities", "knacks", "manifestations", "xp", "advanced", "power_max")
        return type(self)(power=self.power_max, **{name: getattr(self, name) for name in kept})

    def redated(self, theirs: int, ours: int) -> Self:
        """For a move from a table in session `theirs` to one in session `ours`. Each Condition keeps its age."""

        def moved(suffered: Suffered) -> Suffered:
            age = 0 if suffered.session is None else max(0, theirs - suffered.session)
            return replace(suffered, session=max(0, ours - age))

        return replace(self, conditions={name: moved(each) for name, each in self.conditions.items()})

    @property
    def plight(self) -> str | None:
        return None if self.state == "active" else self.state.replace("_", " ")

    @property
    def share_lost(self) -> float:
        return (len(self.conditions) + bool(self.stress) / 4) / len(self.ladder)


@record
class WaitingDefeat(Pending):
    part: ClassVar[str] = "pulp"
    do: Literal["defeat"] = "defeat"
    stress: Cost
    margin: Rank | None = None
    story: Phrase = ""

    @property
    def label(self) -> str:
        return f"a defeat{f' by {self.margin.capitalize()}' if self.margin else ''} that costs {self.stress} Stress"


@record
class WaitingSacrifice(Pending):
    part: ClassVar[str] = "pulp"
    do: Literal["sacrifice"] = "sacrifice"
    story: Phrase
    dice: Dice | None = None
    roll: Literal["fate", "d6-d6"] = "fate"
    modifier: Modifier = 0

    @property
    def label(self) -> str:
        return f"a Sacrifice of “{self.story}”"
