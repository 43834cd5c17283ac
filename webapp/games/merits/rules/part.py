"""The Merits part of a sheet."""

import re
from dataclasses import field, replace
from enum import StrEnum
from typing import Annotated, ClassVar, Literal, Self

from webapp.engine.pending import Pending
from webapp.engine.steps import counted, listed
from webapp.engine.values import Id, Key, Keys, Name, Phrase, Text, at_most, between, match_key, record
from webapp.games.merits.rules.harm_types import Boxes, Level

MAX_BOXES = 12
_NIGHTLY = re.compile(r"((once|one) )?((each|every|at|per|by|a) )?(night(ly|s|fall)?|overnight)\.?")
Count = Annotated[int, between(0, MAX_BOXES)]


class Pattern(StrEnum):
    PERSISTENT = "persistent"
    DIMINISHING = "diminishing"
    WORSENING = "worsening"
    COUNTDOWN = "countdown"


@record
class PoisonDescription:
    """The description of a poison, as a vial holds it."""

    name: Name
    pattern: Pattern = Pattern.PERSISTENT
    boxes: Annotated[int, between(2, MAX_BOXES)] = 4
    trigger: Name = "night"
    harm: Key | None = None
    effect: Phrase = ""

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


@record
class Poison(PoisonDescription):
    id: Id = ""
    ticks: Count = 0
    blocked: Count = 0
    latest: Literal["nothing", "limited", "medium", "high", "major"] | None = None
    """The level of its latest tick, after resistance."""

    @property
    def coming(self) -> list[Level | None]:
        """The ticks still to come, with None for one that an antidote has negated."""
        return [*[None] * self.blocked, *self.levels[self.ticks + self.blocked :]]


@record
class Merit:
    id: Id = ""
    name: Name
    text: Text = ""
    boxes: Annotated[int, between(1, MAX_BOXES)] = 5
    marked: Count = 0
    burned: Count = 0
    resists: Keys = ()
    vulnerable: Keys = ()
    temporary: bool = False
    poison: PoisonDescription | None = None
    antidote: bool | Name = False

    @property
    def open(self) -> int:
        return self.boxes - self.marked - self.burned

    @property
    def holds_doses(self) -> bool:
        return bool(self.poison or self.antidote)

    def cures(self, poison: PoisonDescription) -> bool:
        if isinstance(self.antidote, bool):
            return self.antidote
        return match_key(self.antidote) == match_key(poison.name)


@record
class Injury:
    id: Id = ""
    name: Name
    severity: Annotated[int, between(1, MAX_BOXES)] = 1
    invoked: Literal["other", "own"] | None = None


@record
class Merits:
    derived: ClassVar[tuple[str, ...]] = ("cut",)

    state: Literal["active", "dead", "unstable", "defeated"] = "active"
    tracks: Annotated[tuple[Merit, ...], at_most(100)] = ()
    resists: Keys = ()
    vulnerable: Keys = ()
    stripped: Keys = ()
    effects: Keys = ()
    effect_notes: Annotated[dict[Key, Text], at_most(50)] = field(default_factory=dict)
    injuries: Annotated[tuple[Injury, ...], at_most(30)] = ()
    injured_this_session: bool = False
    lost_words: Annotated[tuple[Name, ...], at_most(200)] = ()
    poisons: Annotated[tuple[Poison, ...], at_most(30)] = ()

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
        return type(self)(tracks=tracks, resists=self.resists, vulnerable=self.vulnerable, lost_words=self.lost_words)

    def redated(self, theirs: int, ours: int) -> Self:
        """Nothing here goes by the session's number."""
        return self

    @property
    def plight(self) -> str | None:
        return None if self.state == "active" else self.state

    @property
    def share_lost(self) -> float:
        return 1 - self.open_boxes / self.all_boxes if self.all_boxes else 0


@record
class Attack:
    """Harm as the attacker deals it."""

    level: Level | None = None
    boxes: Boxes | None = None
    types: Keys = ()
    six: bool = False
    target: Id | None = None
    strip: Key | None = None
    note: Phrase = ""
    """What is frozen to what."""


@record
class WaitingHarm(Attack, Pending):
    part: ClassVar[str] = "merits"
    do: Literal["harm"] = "harm"
    poison: Id | None = None
    """The poison whose tick this is."""
    source: Phrase = ""

    @property
    def label(self) -> str:
        size = f"{counted(self.boxes, 'box')} of" if self.boxes is not None else self.level
        words = (size, self.types and listed(self.types), "harm", self.source and f"from {self.source}")
        return " ".join(str(word) for word in words if word) + (", on a six" if self.six else "")


@record
class WaitingDose(Pending):
    part: ClassVar[str] = "merits"
    do: Literal["poison"] = "poison"
    poison: PoisonDescription

    @property
    def label(self) -> str:
        return f"a dose of {self.poison.name}"
