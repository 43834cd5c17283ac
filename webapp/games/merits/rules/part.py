"""The Merits part of a sheet."""

import operator
import re
from dataclasses import field, replace
from enum import StrEnum
from typing import Annotated, ClassVar, Literal, Self

from webapp.engine.fields import ITEMISED, STATE, UNQUOTED, Fact, OnSheet
from webapp.engine.sheet import Derived, Part, Waiting
from webapp.engine.steps import counted, listed
from webapp.engine.values import Id, Key, Keys, Name, Phrase, Text, at_most, between, find, match_key, record
from webapp.games.merits.rules.harm_types import Boxes, Level
from webapp.games.merits.rules.skills import PerAttribute, Skill

MAX_BOXES = 12
MAX_OWED = 99
_NIGHTLY = re.compile(r"((once|one) )?((each|every|at|per|by|a) )?(night(ly|s|fall)?|overnight)\.?")
Count = Annotated[int, between(0, MAX_BOXES)]
State = Literal["active", "dead", "unstable", "defeated"]
Felt = Literal["nothing", "limited", "medium", "high", "major"]
RESISTS, VULNERABLE = Fact(label="resistances"), Fact(label="vulnerabilities")


class Pattern(StrEnum):
    PERSISTENT = "persistent"
    DIMINISHING = "diminishing"
    WORSENING = "worsening"
    COUNTDOWN = "countdown"


@record
class PoisonDescription:
    """The description of a poison, as a vial holds it."""

    name: OnSheet[Name]
    pattern: OnSheet[Pattern] = Pattern.PERSISTENT
    boxes: OnSheet[Annotated[int, between(2, MAX_BOXES)]] = 4
    trigger: OnSheet[Name] = "night"
    harm: OnSheet[Key | None] = None
    effect: OnSheet[Phrase] = ""

    @property
    def levels(self) -> list[Level]:
        """M10: the level of each tick, first to last."""
        calm = [Level.LIMITED] * (self.boxes - 1)
        return {
            Pattern.PERSISTENT: [Level.MEDIUM] * self.boxes,
            Pattern.DIMINISHING: [Level.HIGH, *calm],
            Pattern.WORSENING: [*calm[1:], Level.MEDIUM, Level.HIGH],
            Pattern.COUNTDOWN: [*calm, Level.MAJOR],
        }[self.pattern]

    @property
    def nightly(self) -> bool:
        return bool(_NIGHTLY.fullmatch(match_key(self.trigger)))


# The published schema of the file format has it under this name.
PoisonDescription.__name__ = PoisonDescription.__qualname__ = "Venom"


@record
class Poison(PoisonDescription):
    id: OnSheet[Id] = ""
    ticks: OnSheet[Count] = 0
    blocked: OnSheet[Count] = 0
    latest: OnSheet[Annotated[Felt | None, Fact(label="latest tick")]] = None
    """The level of its latest tick, after resistance."""

    @property
    def coming(self) -> list[Level | None]:
        """The ticks still to come, with None for one that an antidote has negated."""
        return [*[None] * self.blocked, *self.levels[self.ticks + self.blocked :]]


@record
class MeritAttack:
    """The harm that a merit deals."""

    level: OnSheet[Level] = Level.MEDIUM
    types: OnSheet[Keys] = ()

    def __str__(self) -> str:
        return f"{self.level} {listed(self.types)}" if self.types else self.level.value


@record
class Merit:
    id: OnSheet[Id] = ""
    name: OnSheet[Name]
    text: OnSheet[Annotated[Text, UNQUOTED]] = ""
    boxes: OnSheet[Annotated[int, between(1, MAX_BOXES)]] = 5
    marked: OnSheet[Count] = 0
    burned: OnSheet[Annotated[Count, Fact(gm_edits="take a burn away", players_may=operator.le)]] = 0
    resists: OnSheet[Annotated[Keys, RESISTS]] = ()
    vulnerable: OnSheet[Annotated[Keys, VULNERABLE]] = ()
    temporary: OnSheet[bool] = False
    poison: OnSheet[PoisonDescription | None] = None
    antidote: OnSheet[bool | Name] = False
    attack: OnSheet[MeritAttack | None] = None
    skill: OnSheet[Name | None] = None
    """The skill that its Attack button offers first."""

    @property
    def open(self) -> int:
        return self.boxes - self.marked - self.burned

    @property
    def holds_doses(self) -> bool:
        return bool(self.poison or self.antidote)

    def struck_in(self, after: "Merits") -> frozenset[int]:
        """Which of its unburned boxes, counted with the marked ones first, are burned or marked on that sheet."""
        later = find(after.tracks, self.id) or replace(self, marked=self.boxes - self.burned)
        burned, marked = range(later.burned - self.burned), range(self.marked, self.marked + self.open - later.open)
        return frozenset((*burned, *marked))

    def cures(self, poison: PoisonDescription) -> bool:
        if isinstance(self.antidote, bool):
            return self.antidote
        return match_key(self.antidote) == match_key(poison.name)


@record
class Injury:
    id: OnSheet[Id] = ""
    name: OnSheet[Name]
    severity: OnSheet[Annotated[int, between(1, MAX_BOXES)]] = 1
    invoked: OnSheet[Literal["other", "own"] | None] = None


@record
class Merits(Part):
    key: ClassVar[str] = "merits"
    label: ClassVar[str] = "Merits"
    derived: ClassVar[Derived] = {"cut": lambda merits, who, _: merits.cut(who.is_pc)}
    final_states: ClassVar[tuple[str, ...]] = ("dead", "unstable")

    state: Annotated[State, STATE] = "active"
    tracks: OnSheet[Annotated[tuple[Merit, ...], at_most(100), ITEMISED, Fact(label="merits", asks_first=True)]] = ()
    resists: OnSheet[Annotated[Keys, RESISTS]] = ()
    vulnerable: OnSheet[Annotated[Keys, VULNERABLE]] = ()
    stripped: OnSheet[Annotated[Keys, ITEMISED, Fact(label="stripped resistances")]] = ()
    effects: OnSheet[Annotated[Keys, ITEMISED, Fact(label="side-effects")]] = ()
    effect_notes: OnSheet[Annotated[dict[Key, Text], at_most(50), Fact(label="note on")]] = field(default_factory=dict)
    injuries: OnSheet[Annotated[tuple[Injury, ...], at_most(30), ITEMISED]] = ()
    injured_this_session: OnSheet[bool] = False
    lost_words: OnSheet[Annotated[tuple[Name, ...], at_most(200)]] = ()
    poisons: OnSheet[Annotated[tuple[Poison, ...], at_most(30), ITEMISED]] = ()
    skills: OnSheet[Annotated[tuple[Skill, ...], at_most(50), ITEMISED]] = ()
    attributes: OnSheet[Annotated[PerAttribute, Fact(label="")]] = PerAttribute()
    fortune: OnSheet[Annotated[PerAttribute, Fact(label="Miss-Fortune under")]] = PerAttribute()
    words_owed: OnSheet[Annotated[int, between(0, MAX_OWED)]] = 0

    def skill(self, named: str | None) -> Skill | None:
        """By its id, or else by its name, which is all that the skills of several sheets have in common."""
        by_name = (each for each in self.skills if named and match_key(each.name) == match_key(named))
        return find(self.skills, named) or next(by_name, None)

    def skill_for(self, weapon: Merit | None) -> Skill | None:
        """The one to suggest for an attack: the weapon's own, or else their best."""
        return self.skill(weapon.skill if weapon else None) or max(
            self.skills, key=lambda each: each.level, default=None
        )

    @property
    def rolls(self) -> bool:
        """Whether the sheet has anything to roll. A table may keep its skills on paper."""
        return bool(self.skills) or self.attributes != PerAttribute() or self.fortune != PerAttribute()

    @property
    def weapons(self) -> list[Merit]:
        """G9: the merits that can attack just now."""
        return [merit for merit in self.tracks if merit.attack and merit.open]

    @property
    def harmable(self) -> list[Merit]:
        """M1: every merit but the vials and antidotes."""
        return [merit for merit in self.tracks if not merit.holds_doses]

    @property
    def open_boxes(self) -> int:
        return sum(merit.open for merit in self.harmable)

    @property
    def all_boxes(self) -> int:
        return sum(merit.boxes for merit in self.harmable)

    def unhurt(self) -> Self:
        """The same merits with every box open and every dose there, and no injury, poison or side-effect."""
        tracks = tuple(replace(merit, marked=0, burned=0) for merit in self.tracks)
        kept = ("resists", "vulnerable", "lost_words", "skills", "attributes")
        return type(self)(tracks=tracks, **{name: getattr(self, name) for name in kept})

    def cut(self, is_pc: bool) -> int:
        """M9: what their next check loses."""
        invoked = sum(injury.severity for injury in self.injuries if injury.invoked)
        return invoked + (is_pc and "brutalized" in self.effects)

    @property
    def is_at_odds(self) -> bool:
        return self.state == "defeated" and self.open_boxes > 0

    @property
    def is_hurt(self) -> bool:
        return bool(self.injuries or self.share_lost)

    @property
    def share_lost(self) -> float:
        return 1 - self.open_boxes / self.all_boxes if self.all_boxes else 0


@record
class Attack:
    """Harm as the attacker deals it."""

    level: OnSheet[Level | None] = None
    boxes: OnSheet[Boxes | None] = None
    types: OnSheet[Keys] = ()
    six: OnSheet[bool] = False
    target: OnSheet[Id | None] = None
    strip: OnSheet[Key | None] = None
    note: OnSheet[Phrase] = ""
    """What is frozen to what."""


@record
class WaitingHarm(Attack, Waiting):
    part: ClassVar[type[Part]] = Merits
    do: OnSheet[Literal["harm"]] = "harm"
    poison: OnSheet[Id | None] = None
    """The poison whose tick this is."""
    source: OnSheet[Phrase] = ""

    @property
    def label(self) -> str:
        size = f"{counted(self.boxes, 'box')} of" if self.boxes is not None else self.level
        words = (size, self.types and listed(self.types), "harm", self.source and f"from {self.source}")
        return " ".join(str(word) for word in words if word) + (", on a six" if self.six else "")


@record
class WaitingDose(Waiting):
    part: ClassVar[type[Part]] = Merits
    do: OnSheet[Literal["poison"]] = "poison"
    poison: OnSheet[PoisonDescription]

    @property
    def label(self) -> str:
        return f"a dose of {self.poison.name}"
