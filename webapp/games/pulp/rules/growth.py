"""P10 and P11: experience, Advances and Manifestations."""

from typing import ClassVar

from webapp.engine.action import OnGroup, OnOne
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal, refuse_if
from webapp.engine.steps import counted
from webapp.engine.values import Amount, record
from webapp.games.pulp.rules.aftermath import tell_advance
from webapp.games.pulp.rules.hero import hero, not_dying, return_aspects
from webapp.games.pulp.rules.house_rules import house
from webapp.games.pulp.rules.part import MAX_MANIFESTATIONS, Pulp


def why_no_advance(pulp: Pulp, cost: int) -> str | None:
    return f"Needs {cost} experience" if pulp.xp < cost else None


def why_no_manifestation(pulp: Pulp) -> str | None:
    if pulp.manifestations >= MAX_MANIFESTATIONS:
        return "The last Manifestation is spent"
    return "Manifestation used this chapter" if pulp.manifestation_used else None


def next_manifestation_is_last(pulp: Pulp) -> bool:
    return pulp.manifestations == MAX_MANIFESTATIONS - 1


@record
class Award(OnGroup):
    do: ClassVar[str] = "award"
    gm_only: ClassVar[bool] = True
    xp: Amount

    def apply(self, draft: Draft) -> None:
        for who in map(not_dying, self.each(draft, Pulp)):
            xp = Pulp.of(who).xp + self.xp
            draft.change_part(who, Pulp, xp=xp)
            draft.say(who, f"{who.name} gains {self.xp} experience, and has {xp}.", "P10")


@record
class Advance(OnOne):
    do: ClassVar[str] = "advance"

    def apply(self, draft: Draft) -> None:
        who, cost = hero(draft, self.who), house(draft).advance_cost
        pulp = Pulp.of(who)
        if why_no_advance(pulp, cost):
            raise Refusal(f"An Advance costs {cost} experience, and {who.name} has {pulp.xp}.", "P10")
        draft.change_part(who, Pulp, xp=pulp.xp - cost, advanced=True)
        tell_advance(draft, who)
        draft.say(
            who, f"{who.name} buys an Advance for {cost} experience. Its healing comes when the chapter ends.", "P10"
        )


@record
class Manifest(OnOne):
    do: ClassVar[str] = "manifest"

    def apply(self, draft: Draft) -> None:
        who = hero(draft, self.who)
        pulp = Pulp.of(who)
        reason = why_no_manifestation(pulp)
        refuse_if(reason and f"{reason}, so {who.name} cannot manifest.", "P11")
        draft.change_part(who, Pulp, conditions={}, manifestation_used=True, manifestations=pulp.manifestations + 1)
        cleared = (
            f"clears {counted(len(pulp.conditions), 'Condition')}" if pulp.conditions else "has no Condition to clear"
        )
        draft.say(who, f"{who.name} manifests, and {cleared}.", "P11")
        return_aspects(draft, who)
        if next_manifestation_is_last(pulp):
            draft.say(who, "That was the last Manifestation of the campaign.", "P11")
