"""A character: up to three parts, and whatever waits for an answer."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal, Self

from webapp.engine.settings import Part
from webapp.engine.values import Id, Name, OneOf, Text, at_most, record
from webapp.games.merits.rules.part import Merits, WaitingDose, WaitingHarm
from webapp.games.pulp.rules.part import Pulp, WaitingDefeat, WaitingSacrifice
from webapp.games.trine.rules.part import Trine, WaitingDamage

Shown = Literal["nothing", "name", "everything"]
Waiting = Annotated[WaitingDamage | WaitingHarm | WaitingDose | WaitingDefeat | WaitingSacrifice, OneOf()]


@record
class Character:
    derived: ClassVar[tuple[str, ...]] = ("faring",)

    id: Id = ""
    name: Name
    kind: Literal["pc", "npc"] = "pc"
    shown: Shown = "nothing"
    notes: Text = ""
    gm_notes: Text = ""
    waiting: Annotated[tuple[Waiting, ...], at_most(100)] = ()
    trine: Trine | None = None
    merits: Merits | None = None
    pulp: Pulp | None = None

    @property
    def is_pc(self) -> bool:
        return self.kind == "pc"

    @property
    def shown_to_players(self) -> Shown:
        return "everything" if self.is_pc else self.shown

    @property
    def parts(self) -> dict[Part, Trine | Merits | Pulp]:
        held = {Part.TRINE: self.trine, Part.MERITS: self.merits, Part.PULP: self.pulp}
        return {name: part for name, part in held.items() if part}

    def with_each_part(self, changed: Callable[[Trine | Merits | Pulp], Any]) -> Self:
        return replace(self, **{name.value: changed(part) for name, part in self.parts.items()})

    @property
    def states(self) -> list[str]:
        """Every way in which they are not simply active, in words."""
        return list(dict.fromkeys(part.plight for part in self.parts.values() if part.plight))

    @property
    def out_of_play(self) -> str | None:
        """G5: the word for why they are out, if they are."""
        return next((state for state in self.states if state in ("dead", "unstable", "retired")), None)

    @property
    def beaten(self) -> bool:
        return any(state != "dying" for state in self.states)

    @property
    def faring(self) -> str:
        """One word for how they are doing, which gives away no number."""
        if states := self.states:
            return self.out_of_play or states[0]
        worst = max((part.share_lost for part in self.parts.values()), default=0)
        if worst == 0 and not (self.merits and self.merits.injuries):
            return "unhurt"
        return "hurt" if worst < 0.5 else "badly hurt"
