"""P3 to P8: losing, and the ways out of a scene."""

from typing import ClassVar

from webapp.engine.action import Hit, OnOne, Player
from webapp.engine.attacks import able, deliver, struck_by
from webapp.engine.draft import Draft
from webapp.engine.headlines import HIT
from webapp.engine.refusal import Refusal, only_gm, refuse_if
from webapp.engine.sheet import Character
from webapp.engine.steps import counted
from webapp.engine.values import Phrase, record, without
from webapp.games.pulp.rules.abilities import Ability, Rank
from webapp.games.pulp.rules.conditions import Condition
from webapp.games.pulp.rules.hero import face_death, hero, impair, mark_condition, not_dying, return_aspects
from webapp.games.pulp.rules.house_rules import house
from webapp.games.pulp.rules.part import Cost, Pulp, WaitingDefeat

STRESS_FOR = {Rank.GOOD: 1, Rank.GREAT: 1, Rank.SUPERB: 2, Rank.SPECTACULAR: 2, Rank.LEGENDARY: 3}
DEFEATS = ((Rank.FAIR, 1), *STRESS_FOR.items())
"""Each margin, with the Stress that it costs if it costs any."""


def cost_of(margin: Rank | None, stress: int | None) -> int:
    if margin and margin.bonus < 0:
        raise Refusal(f"A defeat is by Fair or better, not by {margin.capitalize()}.", "P3")
    if margin is Rank.FAIR and stress not in (0, 1):
        raise Refusal("For a defeat by Fair, the GM must say whether it costs 0 or 1 Stress.", "P3")
    if stress is not None:
        return stress
    if margin is None:
        raise Refusal("A defeat needs its margin, or the Stress that it costs.", "P3")
    return STRESS_FOR[margin]


def condition_for(pulp: Pulp, overflow: int) -> Condition | None:
    """The one that the overflow points at; else the next free one above; else the lowest free one."""
    free = pulp.free_conditions
    return next((each for each in (*pulp.ladder[overflow - 1 :], *free) if each in free), None)


def check_active(who: Character) -> None:
    if not Pulp.of(not_dying(who)).is_active:
        raise Refusal(f"{who.name} is out of the scene, and only an active hero can suffer a defeat.", "P3")


def tell_story(draft: Draft, who: Character, story: str) -> None:
    if story:
        draft.stories[who.id] = story
        draft.say(who, f"“{story}”")


def land(draft: Draft, who: Character, defeat: WaitingDefeat, ability: Ability | None) -> None:
    check_active(who)
    pulp = Pulp.of(who)
    boxes = pulp.stress_boxes(house(draft))
    overflow, stress = pulp.stress + defeat.stress - boxes, min(boxes, pulp.stress + defeat.stress)
    who = draft.change_part(who, Pulp, stress=stress)
    filled = f"{stress} of {counted(boxes, 'Stress box')} filled" if boxes else "there is no Stress box to fill"
    draft.say(who, f"{who.name} suffers {defeat.label}: {filled}.", "P3")
    tell_story(draft, who, defeat.story)
    if overflow <= 0:
        if defeat.stress and who.is_pc:
            draft.change_part(who, Pulp, narrow_escape=None if defeat.story else draft.table.clock.scene)
        cost = f"{defeat.stress or 'no'} Stress"
        draft.headline(who, HIT, f"{who.name} takes {cost}", cost)
        return
    if pulp.foe:
        draft.change_part(who, Pulp, state="taken_out")
        draft.say(who, f"That is more Stress than fits: {who.name} is Taken Out.", "P16")
        return
    draft.say(who, f"The Stress overflows by {overflow}: {who.name} is Taken Out.", "P4")
    condition = condition_for(pulp, overflow)
    who = draft.change_part(
        who, Pulp, state="taken_out", defeat_condition=condition, may_push_on=False, narrow_escape=None
    )
    if condition is None:
        face_death(draft, who)
        return
    if condition != (pointed := pulp.ladder[overflow - 1]):
        name = house(draft).condition_names.of(pointed)
        draft.say(who, f"An overflow of {overflow} points at {name}, which is already marked.", "P5")
    draft.offers[who.id] = pulp.impairable
    mark_condition(draft, who, condition, ability)


@record
class Defeat(Hit):
    do: ClassVar[str] = "defeat"
    margin: Rank | None = None
    stress: Cost | None = None
    impair: Ability | None = None
    story: Phrase = ""

    def authorise(self, player: Player) -> frozenset[str]:
        if self.impair:
            raise only_gm("pick an Impairment")
        return super().authorise(player)

    def apply(self, draft: Draft) -> None:
        defeat = WaitingDefeat(stress=cost_of(self.margin, self.stress), margin=self.margin, story=self.story)
        defeat = struck_by(defeat, able(draft, self.attacker) if self.attacker else None)
        for who in self.each(draft, Pulp):
            strike(draft, who, defeat, self.impair)


def strike(draft: Draft, who: Character, defeat: WaitingDefeat, ability: Ability | None = None) -> None:
    check_active(who)
    deliver(draft, who, defeat, lambda _: land(draft, who, defeat, ability), None)


@record
class Impair(OnOne):
    do: ClassVar[str] = "impair"
    gm_only: ClassVar[bool] = True
    condition: Condition
    ability: Ability

    def apply(self, draft: Draft) -> None:
        who = hero(draft, self.who)
        suffered = Pulp.of(who).conditions.get(self.condition)
        name = house(draft).condition_names.of(self.condition)
        if not suffered:
            raise Refusal(f"{who.name} has no {name} Condition marked.", "P6")
        if suffered.impairs:
            raise Refusal(f"{who.name}'s {name} Condition already impairs {suffered.impairs.label}.", "P6")
        impair(draft, who, self.condition, self.ability)


@record
class RuleDeath(OnOne):
    do: ClassVar[str] = "rule_death"
    gm_only: ClassVar[bool] = True
    dead: bool

    def apply(self, draft: Draft) -> None:
        who = draft.in_play(self.who, Pulp)
        if Pulp.of(who).state != "dying":
            raise Refusal(f"{who.name} is not dying.", "P7")
        draft.say(who, f"{who.name} {'dies' if self.dead else 'is spared, and is Taken Out'}.", "P7")
        draft.change_part(who, Pulp, state="dead" if self.dead else "taken_out")
        if self.dead:
            draft.warnings.append(f"This is the end of {who.name}.")


def why_no_concession(pulp: Pulp, returns: str) -> str | None:
    if pulp.concession_used:
        return f"Concession used this {returns}"
    return None if pulp.is_active else "Already out of the scene"


@record
class Concede(OnOne):
    do: ClassVar[str] = "concede"
    story: Phrase = ""

    def apply(self, draft: Draft) -> None:
        who = hero(draft, self.who)
        reason = why_no_concession(Pulp.of(who), house(draft).concession_returns)
        refuse_if(reason and f"{reason}, so {who.name} cannot concede.", "P8")
        draft.change_part(who, Pulp, state="conceded", stress=0, concession_used=True)
        draft.say(who, f"{who.name} concedes, and leaves the scene with no Condition and no Stress.", "P8")
        return_aspects(draft, who)
        tell_story(draft, who, self.story)
        for waiting in who.waiting:
            if isinstance(waiting, WaitingDefeat):
                draft.change(who, waiting=without(draft.characters[who.id].waiting, waiting.id))
                draft.say(who, f"With {who.name} out of the scene, {waiting.label} no longer waits.")


@record
class Retire(OnOne):
    do: ClassVar[str] = "retire"
    story: Phrase = ""

    def apply(self, draft: Draft) -> None:
        who = hero(draft, self.who)
        draft.say(who, f"{who.name} retires from play.", "P7")
        tell_story(draft, who, self.story)
        draft.change_part(who, Pulp, state="retired")
