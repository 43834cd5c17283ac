"""P3 and P5: the story of a defeat, told once it has landed."""

from dataclasses import replace
from typing import Annotated, ClassVar

from webapp.engine.action import OnOne
from webapp.engine.draft import Draft
from webapp.engine.refusal import Overtaken
from webapp.engine.sheet import Character
from webapp.engine.steps import sentence
from webapp.engine.values import MAX_PHRASE, Line, record
from webapp.games.pulp.rules.conditions import Condition
from webapp.games.pulp.rules.hero import hero
from webapp.games.pulp.rules.house_rules import house
from webapp.games.pulp.rules.part import Pulp

Told = Annotated[str, Line(min_length=1, max_length=MAX_PHRASE)]


def has_escape_to_tell(who: Character, scene: int) -> bool:
    pulp = Pulp.of(who)
    return pulp.narrow_escape == scene and pulp.is_active and pulp.stress > 0


def awaiting_consequence(who: Character, session: int) -> Condition | None:
    """One at a time, the highest first, and only in the session in which a hero suffered it."""
    pulp = Pulp.of(who)
    if not who.is_pc or who.out_of_play or pulp.state == "dying":
        return None
    unnoted = (each for each, suffered in pulp.conditions.items() if suffered.session == session and not suffered.note)
    return max(unnoted, key=list(Condition).index, default=None)


@record
class GetAway(OnOne):
    do: ClassVar[str] = "get_away"
    story: Told

    def apply(self, draft: Draft) -> None:
        who = hero(draft, self.who)
        draft.change_part(who, Pulp, narrow_escape=None)
        draft.say(who, sentence(f"How {who.name} got away", self.story), "P3")


@record
class Consequence(OnOne):
    do: ClassVar[str] = "consequence"
    gm_only: ClassVar[bool] = True
    condition: Condition
    note: Told

    def apply(self, draft: Draft) -> None:
        who = hero(draft, self.who)
        conditions, name = Pulp.of(who).conditions, house(draft).condition_names.of(self.condition)
        if self.condition not in conditions:
            raise Overtaken(f"{who.name} has no {name} Condition marked.", "P5")
        noted = replace(conditions[self.condition], note=self.note)
        draft.change_part(who, Pulp, conditions=conditions | {self.condition: noted})
        draft.say(who, sentence(f"The consequence of {who.name}'s {name} Condition", self.note), "P5")
