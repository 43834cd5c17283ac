"""What the actions of this part share: reaching a hero, and marking a Condition on them."""

from dataclasses import replace
from typing import Any

from webapp.rules.pulp.abilities import Ability
from webapp.rules.pulp.part import Condition, Pulp, Suffered
from webapp.rules.refusal import Refusal
from webapp.rules.settings import Part
from webapp.rules.sheet import Character
from webapp.rules.turn import Turn

BACK_IN: dict[str, Any] = {"state": "active", "defeat_condition": None, "may_push_on": False}


def pulp_of(who: Character) -> Pulp:
    assert who.pulp
    return who.pulp


def change_pulp(turn: Turn, who: Character, **values: Any) -> Character:
    return turn.change(who, pulp=replace(pulp_of(turn.characters[who.id]), **values))


def not_dying(who: Character) -> Character:
    if pulp_of(who).state == "dying":
        raise Refusal(f"{who.name} is dying: the GM must rule on that first.", "P7")
    return who


def hero(turn: Turn, id: str) -> Character:
    return not_dying(turn.in_play(id, Part.PULP))


def without_condition(pulp: Pulp, condition: Condition | None) -> dict[Condition, Suffered]:
    return {each: suffered for each, suffered in pulp.conditions.items() if each != condition}


def face_death(turn: Turn, who: Character) -> None:
    change_pulp(turn, who, state="dying", may_push_on=False)
    turn.say(who, f"{who.name} has no Condition left to take, and is dying until the GM rules.", "P7")
    turn.warnings.append(f"{who.name} has no free Condition, and dies if the GM agrees.")


def mark_condition(turn: Turn, who: Character, condition: Condition, ability: Ability | None = None) -> None:
    conditions = pulp_of(who).conditions | {condition: Suffered(session=turn.table.clock.session)}
    who = change_pulp(turn, who, conditions=conditions)
    turn.say(who, f"{who.name} takes the {turn.settings.condition_names.of(condition)} Condition.", "P5")
    if ability:
        impair(turn, who, condition, ability)
    elif pulp_of(who).impairable:
        turn.say(who, "The GM picks the Ability that it impairs.", "P6")
    else:
        turn.say(who, "No Ability stands at Fair or better, so none is impaired.", "P6")


def impair(turn: Turn, who: Character, condition: Condition, ability: Ability) -> None:
    pulp = pulp_of(who)
    if ability not in pulp.impairable:
        stands = pulp.rank(ability).capitalize()
        raise Refusal(f"{who.name}'s {ability.label} is {stands}: pick an Ability at Fair or better.", "P6")
    conditions = pulp.conditions | {condition: replace(pulp.conditions[condition], impairs=ability)}
    pulp = pulp_of(change_pulp(turn, who, conditions=conditions))
    name = turn.settings.condition_names.of(condition)
    turn.say(who, f"{who.name}'s {ability.label} counts as Terrible until the {name} Condition is gone.", "P6")
    if pulp.stress > (boxes := pulp.stress_boxes(turn.settings.impaired_courage_shrinks_stress)):
        change_pulp(turn, who, stress=boxes)
        turn.say(who, f"That leaves {who.name} one Stress box, and the Stress beyond it is dropped.", "P2")
