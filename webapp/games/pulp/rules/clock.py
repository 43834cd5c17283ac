"""What the clock does to Stress and Conditions."""

from collections.abc import Sequence

from webapp.engine.clock import Moment
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import listed
from webapp.games.pulp.rules.hero import BACK_IN, return_aspects, without_condition
from webapp.games.pulp.rules.house_rules import house
from webapp.games.pulp.rules.part import Pulp

_RECOVERIES = {Moment.FRESH_SCENE: "C1", Moment.REST: "C3", Moment.CHAPTER_END: "C6"}


def pass_time(draft: Draft, moment: Moment, everyone: Sequence[Character]) -> None:
    for who in everyone:
        if Pulp.of(who).state == "dying":
            raise Refusal(f"{who.name} is dying: the GM must rule on that before time moves.", "P7")
    for who in everyone:
        pulp = Pulp.of(who)
        if moment in _RECOVERIES:
            _recover(draft, who, moment)
        if moment is Moment.CHAPTER_END and pulp.advanced:
            _heal_for_advance(draft, who)
        if moment is Moment.CONTINUING_SCENE and pulp.stress:
            draft.change_part(who, Pulp, stress=pulp.stress - 1)
            draft.say(who, f"{who.name} clears 1 Stress.", "C2")
        if moment is Moment.NEW_SESSION:
            return_aspects(draft, who)
        if moment is Moment.NEW_SESSION and pulp.conditions:
            draft.say(who, f"{who.name}'s Conditions may now heal with an Advance.", "P10")


def _recover(draft: Draft, who: Character, moment: Moment) -> None:
    pulp, chapter_ends = Pulp.of(who), moment is Moment.CHAPTER_END
    concession = pulp.concession_used and (chapter_ends or house(draft).concession_returns == "scene")
    manifestation = pulp.manifestation_used and chapter_ends
    changes = {
        "is active again": not (pulp.is_active or pulp.foe),
        f"clears {pulp.stress} Stress": pulp.stress,
        "loses the surge": pulp.surge is not None,
        "regains the Sacrifice box": pulp.sacrifice_used,
        "regains the Concession box": concession,
        "regains the Manifestation box": manifestation,
    }
    if not any(changes.values()):
        return
    draft.change_part(
        who,
        Pulp,
        **({} if pulp.foe else BACK_IN),
        stress=0,
        surge=None,
        sacrifice_used=False,
        concession_used=pulp.concession_used and not concession,
        manifestation_used=pulp.manifestation_used and not manifestation,
    )
    told = listed(change for change, happens in changes.items() if happens)
    draft.say(who, f"{who.name} {told}.", _RECOVERIES[moment])


def _heal_for_advance(draft: Draft, who: Character) -> None:
    pulp = Pulp.of(who)
    power = min(pulp.power + 1, pulp.power_max)
    draft.change_part(who, Pulp, advanced=False, power=power)
    gain = "restores 1 Power" if power > pulp.power else "finds Power already full"
    draft.say(who, f"{who.name}'s Advance {gain}: {power} of {pulp.power_max}.", "P10")
    lowest = next((each for each in pulp.ladder if each in pulp.conditions), None)
    if lowest is None:
        return
    name = house(draft).condition_names.of(lowest)
    # It may be dated ahead of the clock, if the start of its session was undone.
    if (pulp.conditions[lowest].session or 0) >= draft.table.clock.session:
        draft.say(who, f"{who.name}'s {name} Condition is from this session, so it stays.", "P10")
    else:
        draft.change_part(who, Pulp, conditions=without_condition(pulp, lowest))
        draft.say(who, f"{who.name}'s {name} Condition heals.", "P10")
