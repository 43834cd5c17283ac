"""G11: a check that the GM has called for."""

from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self

from webapp.engine.calls import Called
from webapp.engine.draft import Draft
from webapp.engine.fields import NAMES, OnSheet
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character, Part
from webapp.engine.steps import titled
from webapp.engine.values import Id, Keys, Name, at_most, between, find, is_made_up, record
from webapp.games.merits.rules.aspects import Scene, aspect_in_scene
from webapp.games.merits.rules.harm_types import Level
from webapp.games.merits.rules.part import MeritAttack, Merits
from webapp.games.merits.rules.resistance import known_types
from webapp.games.merits.rules.skills import Reaction, Skill
from webapp.games.merits.rules.tracks import merit_of

Bonus = Annotated[int, between(-20, 20)]
Cut = Annotated[int, between(0, 20)]
Aspects = Annotated[tuple[Id, ...], at_most(100)]


def rolled_with(who: Character, skill: str | None, attribute: Reaction | None) -> Skill | None:
    """M13: the skill that is named, if one is."""
    if skill and attribute:
        raise Refusal("A check rolls a skill or an attribute, and never both.", "M13")
    found = Merits.of(who).skill(skill)
    if skill and not found:
        lack = "no longer has that skill" if is_made_up(skill) else f"has no skill “{skill}”"
        raise Refusal(f"{who.name} {lack}.", "M13")
    return found


@record
class CalledCheck(Called):
    part: ClassVar[type[Part]] = Merits
    do: OnSheet[Literal["roll_check"]] = "roll_check"
    skill: OnSheet[Name | None] = None
    attribute: OnSheet[Reaction | None] = None
    half: OnSheet[bool | None] = None
    merit: OnSheet[Id | None] = None
    aspects: OnSheet[Aspects | None] = None
    fortune: OnSheet[Reaction | None] = None
    opposes: OnSheet[Annotated[Id | None, NAMES]] = None
    bonus: OnSheet[Bonus | None] = None
    cut: OnSheet[Cut | None] = None
    against: OnSheet[Annotated[Id | None, NAMES]] = None
    effect: OnSheet[Level | None] = None
    types: OnSheet[Keys | None] = None
    position: OnSheet[Level | None] = None
    trouble: OnSheet[Keys | None] = None

    @property
    def label(self) -> str:
        named = self.attribute or self.skill
        check = f"a check of {titled(named)}" if named and not is_made_up(named) else "a check"
        if not self.position:
            return check
        return f"{check} against {MeritAttack(level=self.position, types=self.trouble or ())} harm"

    def check(self, draft: Draft, who: Character) -> None:
        rolled_with(who, self.skill, self.attribute)
        if self.merit:
            merit_of(who, self.merit)
        for id in self.aspects or ():
            aspect_in_scene(draft, id)
        if self.against == who.id:
            raise Refusal(f"{who.name} cannot roll against themselves.", "M17")
        targets = [draft.in_play(self.against, Merits)] if self.against else []
        known_types(draft, self.types or (), targets)

    def without_lost_aids(self, draft: Draft, who: Character) -> Self:
        merits, scene = Merits.of(who), Scene.of(draft.table)
        merit = find(merits.harmable, self.merit)
        return replace(
            self.without_lost_skill(who),
            merit=self.merit if merit and merit.open else None,
            aspects=self.aspects and tuple(id for id in self.aspects if find(scene.aspects, id)),
            fortune=self.fortune if self.fortune and merits.fortune.of(self.fortune) else None,
        )

    def without_lost_skill(self, who: Character) -> Self:
        """G11: if the skill has left the sheet since the call, they choose what to roll."""
        return self if Merits.of(who).skill(self.skill) else replace(self, skill=None)
