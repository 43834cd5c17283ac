"""T9: taking damage away."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from webapp.engine.action import OnGroup, OnOne
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import listed
from webapp.engine.values import Amount, NotEmpty, record
from webapp.games.trine.rules.attributes import Attribute
from webapp.games.trine.rules.damage import shift_damage
from webapp.games.trine.rules.part import Trine


def _heal(draft: Draft, who: Character, points: Mapping[Attribute, int]) -> None:
    healed = {each: -min(amount, Trine.of(who).damage[each]) for each, amount in points.items()}
    if any(healed.values()):
        shift_damage(draft, who, healed, f"{who.name} heals", "T9")
    else:
        where = f" in {listed((each.label for each in points), 'or')}" if any(Trine.of(who).damage.values()) else ""
        draft.say(who, f"{who.name} has no damage{where} to heal.", "T9")


@record
class Heal(OnOne):
    do: ClassVar[str] = "heal"
    points: Annotated[dict[Attribute, Amount], NotEmpty("say how many points to heal")]

    def apply(self, draft: Draft) -> None:
        who = draft.in_play(self.who, Trine)
        for attribute in self.points:
            if Trine.of(who).base[attribute] is None:
                raise Refusal(f"{who.name} has no {attribute.label} to heal.", "T9")
        _heal(draft, who, self.points)


@record
class HealAll(OnGroup):
    do: ClassVar[str] = "heal_all"

    def apply(self, draft: Draft) -> None:
        for who in self.each(draft, Trine):
            _heal(draft, who, Trine.of(who).damage)
