"""What the actions of this part share: reaching a hero, and marking a Condition on them."""

from dataclasses import replace
from typing import Any

from webapp.engine.attacks import lands_unasked
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.games.pulp.rules.abilities import Ability, Rank
from webapp.games.pulp.rules.aspects import returned
from webapp.games.pulp.rules.conditions import Condition, Suffered
from webapp.games.pulp.rules.house_rules import house
from webapp.games.pulp.rules.part import Pulp

BACK_IN: dict[str, Any] = {"state": "active", "defeat_condition": None, "may_push_on": False}


def is_dying(who: Character) -> bool:
    return Pulp.of(who).state == "dying"


def not_dying(who: Character) -> Character:
    if is_dying(who):
        raise Refusal(f"{who.name} is dying: the GM must rule on that first.", "P7")
    return who


def hero(draft: Draft, id: str) -> Character:
    return not_dying(draft.in_play(id, Pulp))


def without_condition(pulp: Pulp, condition: Condition | None) -> dict[Condition, Suffered]:
    return {each: suffered for each, suffered in pulp.conditions.items() if each != condition}


def face_death(draft: Draft, who: Character) -> None:
    draft.change_part(who, Pulp, state="dying", may_push_on=False)
    draft.say(who, f"{who.name} has no Condition left to take, and is dying until the GM rules.", "P7")
    if not lands_unasked(draft, who):  # G10: the player who struck is not told beforehand.
        draft.warnings.append(f"{who.name} has no free Condition, and dies if the GM agrees.")


def return_aspects(draft: Draft, who: Character) -> None:
    aspects = Pulp.of(who).aspects
    if any(each.used for each in aspects):
        draft.change_part(who, Pulp, aspects=returned(aspects))
        draft.say(who, f"{who.name}'s Aspects return.", "P14")


def mark_condition(draft: Draft, who: Character, condition: Condition, ability: Ability | None = None) -> None:
    conditions = Pulp.of(who).conditions | {condition: Suffered(session=draft.table.clock.session)}
    who = draft.change_part(who, Pulp, conditions=conditions)
    draft.say(who, f"{who.name} takes the {house(draft).condition_names.of(condition)} Condition.", "P5")
    if ability:
        impair(draft, who, condition, ability)
    elif Pulp.of(who).impairable:
        draft.say(who, "The GM picks the Ability that it impairs.", "P6")
    else:
        draft.say(who, "No Ability stands at Fair or better, so none is impaired.", "P6")


def impair(draft: Draft, who: Character, condition: Condition, ability: Ability) -> None:
    pulp = Pulp.of(who)
    if ability not in pulp.impairable:
        stands = pulp.rank(ability).capitalize()
        raise Refusal(f"{who.name}'s {ability.label} is {stands}: pick an Ability at Fair or better.", "P6")
    conditions = pulp.conditions | {condition: replace(pulp.conditions[condition], impairs=ability)}
    pulp = Pulp.of(draft.change_part(who, Pulp, conditions=conditions))
    name = house(draft).condition_names.of(condition)
    draft.say(who, f"{who.name}'s {ability.label} counts as Terrible until the {name} Condition is gone.", "P6")
    if pulp.stress > (boxes := pulp.stress_boxes(house(draft))):
        draft.change_part(who, Pulp, stress=boxes)
        draft.say(who, f"That leaves {who.name} one Stress box, and the Stress beyond it is dropped.", "P2")


def best_first(pulp: Pulp) -> list[Ability]:
    """As they now stand."""
    return sorted(Ability, key=lambda each: -pulp.rank(each).bonus)


def notable(pulp: Pulp) -> list[Ability]:
    """The Abilities that are not simply Poor, best first. An Impaired one keeps its place."""
    named = (each for each in Ability if pulp.abilities[each] != Rank.POOR or pulp.is_impaired(each))
    return sorted(named, key=lambda each: -pulp.abilities[each].bonus)
