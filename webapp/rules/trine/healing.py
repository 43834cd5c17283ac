"""T9: taking damage away."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from webapp.rules.action import OnGroup, OnOne
from webapp.rules.refusal import Refusal
from webapp.rules.settings import Part
from webapp.rules.sheet import Character
from webapp.rules.steps import listed
from webapp.rules.trine.attributes import Attribute
from webapp.rules.trine.damage import shift_damage, trine_of
from webapp.rules.turn import Turn
from webapp.rules.values import Amount, NotEmpty, record


def _heal(turn: Turn, who: Character, points: Mapping[Attribute, int]) -> None:
    healed = {each: -min(amount, trine_of(who).damage[each]) for each, amount in points.items()}
    if any(healed.values()):
        shift_damage(turn, who, healed, f"{who.name} heals", "T9")
    else:
        where = f" in {listed((each.label for each in points), 'or')}" if any(trine_of(who).damage.values()) else ""
        turn.say(who, f"{who.name} has no damage{where} to heal.", "T9")


@record
class Heal(OnOne):
    do: ClassVar[str] = "heal"
    points: Annotated[dict[Attribute, Amount], NotEmpty("say how many points to heal")]

    def apply(self, turn: Turn) -> None:
        who = turn.in_play(self.who, Part.TRINE)
        for attribute in self.points:
            if trine_of(who).base[attribute] is None:
                raise Refusal(f"{who.name} has no {attribute.label} to heal.", "T9")
        _heal(turn, who, self.points)


@record
class HealAll(OnGroup):
    do: ClassVar[str] = "heal_all"

    def apply(self, turn: Turn) -> None:
        for who in self.each(turn, Part.TRINE):
            _heal(turn, who, trine_of(who).damage)
