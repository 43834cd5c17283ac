"""The Stress & Conditions part of a sheet."""

from dataclasses import field, replace
from typing import Annotated, ClassVar, Literal, Self

from webapp.engine.dice import FateKind
from webapp.engine.fields import ITEMISED, NAMES, STATE, UNQUOTED, Fact, OnSheet, WithName
from webapp.engine.sheet import Character, Derived, Part, Waiting
from webapp.engine.values import Id, Phrase, Tally, at_most, between, record
from webapp.games.pulp.rules.abilities import Ability, Rank
from webapp.games.pulp.rules.aspects import MAX_ASPECTS, Aspect, returned
from webapp.games.pulp.rules.conditions import KNACKS, Condition, Suffered
from webapp.games.pulp.rules.house_rules import HouseRules
from webapp.games.pulp.rules.ladder import Dice, Rolled

MAX_MANIFESTATIONS = 6

Cost = Annotated[int, between(0, 3)]
Modifier = Annotated[int, between(-20, 20)]
Power = Annotated[int, between(0, 99)]
State = Literal["active", "taken_out", "conceded", "dying", "dead", "retired"]


@record
class Foe:
    """P16: all that there is to a foe, or to a goal such as a locked door."""

    rank: WithName[Rank] = Rank.FAIR
    stress_boxes: OnSheet[Annotated[int, between(0, 5), Fact(label="Stress boxes")]] = 0


@record
class Pulp(Part):
    key: ClassVar[str] = "pulp"
    label: ClassVar[str] = "Stress & Conditions"
    derived: ClassVar[Derived] = {
        "stress_boxes": lambda pulp, _, settings: pulp.stress_boxes(HouseRules.of(settings)),
        "ranks": lambda pulp, *_: {ability: pulp.rank(ability) for ability in Ability},
    }
    final_states: ClassVar[tuple[str, ...]] = ("dead", "retired")
    undecided_states: ClassVar[tuple[str, ...]] = ("dying",)

    state: Annotated[State, STATE, Fact(words={"taken_out": "Taken Out"})] = "active"
    abilities: OnSheet[Annotated[dict[Ability, Rank], Fact(label="")]] = field(default_factory=dict)
    knacks: OnSheet[Annotated[tuple[Literal["bamboozled", "broken"], ...], at_most(2), Fact(label="Knacks")]] = ()
    stress: OnSheet[Annotated[int, between(0, 7), Fact(label="Stress")]] = 0
    conditions: OnSheet[Annotated[dict[Condition, Suffered], ITEMISED, Fact(label="Conditions")]] = field(
        default_factory=dict
    )
    defeat_condition: OnSheet[Annotated[Condition | None, Fact(label="Condition from this defeat")]] = None
    narrow_escape: OnSheet[Annotated[Tally | None, Fact(label="scene of the untold escape")]] = None
    may_push_on: OnSheet[bool] = False
    sacrifice_used: OnSheet[bool] = False
    concession_used: OnSheet[bool] = False
    manifestation_used: OnSheet[bool] = False
    surge: OnSheet[Annotated[int, between(-99, 99)] | None] = None
    manifestations: OnSheet[Annotated[int, between(0, MAX_MANIFESTATIONS)]] = 0
    xp: OnSheet[Annotated[Tally, Fact(label="experience", gm_edits="change experience")]] = 0
    advanced: OnSheet[bool] = False
    power: OnSheet[Annotated[Power, Fact(label="Power")]] = 3
    power_max: OnSheet[Annotated[Power, Fact(label="maximum Power")]] = 3
    aspects: OnSheet[Annotated[tuple[Aspect, ...], at_most(MAX_ASPECTS), ITEMISED, Fact(label="Aspects")]] = ()
    foe: WithName[Annotated[Foe | None, Fact(gm_edits="make or change a foe")]] = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "abilities", dict.fromkeys(Ability, Rank.POOR) | self.abilities)

    @property
    def state_in_words(self) -> str:
        return "Taken Out" if self.state == "taken_out" else self.state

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
    def ranks_above_poor(self) -> int:
        return sum(rank.bonus - Rank.POOR.bonus for rank in self.abilities.values())

    @property
    def impairable(self) -> list[Ability]:
        """P6: the Abilities that now stand at Fair or better."""
        return [ability for ability in Ability if self.rank(ability).bonus >= 0]

    @property
    def awaiting_impairment(self) -> list[Condition]:
        unpicked = [each for each in self.ladder if each in self.conditions and not self.conditions[each].impairs]
        return unpicked if unpicked and self.impairable and not self.foe else []

    @property
    def unused_aspects(self) -> list[Aspect]:
        return [each for each in self.aspects if not each.used]

    def stress_boxes(self, rules: HouseRules) -> int:
        if self.foe:
            return self.foe.stress_boxes
        shrinks = rules.impaired_courage_shrinks_stress
        courage = self.rank(Ability.COURAGE) if shrinks else self.abilities[Ability.COURAGE]
        return max(1, courage.bonus + 2)

    def unhurt(self) -> Self:
        """The same hero in the scene, with no Stress or Condition and no box used."""
        kept = ("abilities", "knacks", "manifestations", "xp", "advanced", "power_max", "foe")
        fresh = type(self)(power=self.power_max, aspects=returned(self.aspects))
        return replace(fresh, **{name: getattr(self, name) for name in kept})

    def dated(self, session: int) -> Self:
        """A Condition with no session was suffered in the current one."""
        undated = {
            name: replace(each, session=session) for name, each in self.conditions.items() if each.session is None
        }
        return replace(self, conditions=self.conditions | undated)

    def redated(self, theirs: int, ours: int) -> Self:
        """For a move from a table in session `theirs` to one in session `ours`. Each Condition keeps its age."""

        def moved(suffered: Suffered) -> Suffered:
            age = 0 if suffered.session is None else max(0, theirs - suffered.session)
            return replace(suffered, session=max(0, ours - age))

        return replace(self, conditions={name: moved(each) for name, each in self.conditions.items()})

    @property
    def rulings_due(self) -> int:
        return 1 if self.state == "dying" else len(self.awaiting_impairment)

    @property
    def share_lost(self) -> float:
        if self.foe:
            return self.stress / (self.foe.stress_boxes + 1)
        return (len(self.conditions) + bool(self.stress) / 4) / len(self.ladder)


@record
class WaitingDefeat(Waiting):
    part: ClassVar[type[Part]] = Pulp
    do: OnSheet[Literal["defeat"]] = "defeat"
    stress: OnSheet[Cost]
    margin: OnSheet[Rank | None] = None
    story: OnSheet[Phrase] = ""
    rolled: OnSheet[Annotated[Rolled | None, UNQUOTED]] = None
    """The hero's own roll, if that is where it came from."""
    against: OnSheet[Annotated[Id | None, NAMES]] = None
    """Whom that roll was against."""

    @property
    def label(self) -> str:
        return f"a defeat{f' by {self.margin.capitalize()}' if self.margin else ''} that costs {self.stress} Stress"

    @property
    def short_label(self) -> str:
        return f"{self.stress} Stress" if self.stress else self.label

    def is_stranded(self, who: Character) -> bool:
        return not Pulp.of(who).is_active


@record
class WaitingSacrifice(Waiting):
    part: ClassVar[type[Part]] = Pulp
    gm_answers: ClassVar[str] = "agree to a Sacrifice"
    do: OnSheet[Literal["sacrifice"]] = "sacrifice"
    story: OnSheet[Phrase]
    dice: OnSheet[Dice | None] = None
    roll: OnSheet[FateKind] = "fate"
    modifier: OnSheet[Modifier] = 0

    @property
    def label(self) -> str:
        return f"a Sacrifice of “{self.story}”"
