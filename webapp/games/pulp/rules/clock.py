"""What the clock does to Stress and Conditions."""

from collections.abc import Sequence

from webapp.engine.draft import Draft
from webapp.engine.moments import Moment
from webapp.engine.sheet import Character
from webapp.engine.steps import listed
from webapp.games.pulp.rules.hero import BACK_IN, change_pulp, pulp_of, without_condition

_RECOVERIES = {Moment.FRESH_SCENE: "C1", Moment.REST: "C3", Moment.CHAPTER_END: "C6"}


def pass_time(draft: Draft, moment: Moment, everyone: Sequence[Character]) -> None:
    for who in everyone:
        pulp = pulp_of(who)
        if moment in _RECOVERIES:
            _recover(draft, who, moment)
        if moment is Moment.CHAPTER_END and pulp.advanced:
            _heal_for_advance(draft, who)
        if moment is Moment.CONTINUING_SCENE and pulp.stress:
            change_pulp(draft, who, stress=pulp.stress - 1)
            draft.say(who, f"{who.name} clears 1 Stress.", "C2")
        if moment is Moment.NEW_SESSION and pulp.conditions:
            draft.say(who, f"{who.name}'s Conditions may now heal with an Advance.", "P10")


def _recover(draft: Draft, who: Character, moment: Moment) -> None:
    pulp, chapter_ends = pulp_of(who), moment is Moment.CHAPTER_END
    concession = pulp.concession_used and (chapter_ends or draft.settings.concession_returns == "scene")
    manifestation = pulp.manifestation_used and chapter_ends
    changes = {
        "is active again": pulp.plight,
        f"clears {pulp.stress} Stress": pulp.stress,
        "loses the surge": pulp.surge is not None,
        "regains the Sacrifice box": pulp.sacrifice_used,
        "regains the Concession box": concession,
        "regains the Manifestation box": manifestation,
    }
    if not any(changes.values()):
        return
    change_pulp(
        draft,
        who,
        **BACK_IN,
        stress=0,
        surge=None,
        sacrifice_used=False,
        concession_used=pulp.concession_used and not concession,
        manifestation_used=pulp.manifestation_used and not manifestation,
    )
    told = listed(change for change, happens in changes.items() if happens)
    draft.say(who, f"{who.name} {told}.", _RECOVERIES[moment])


def _heal_for_advance(draft: Draft, who: Character) -> None:
    pulp = pulp_of(who)
    power = min(pulp.power + 1, pulp.power_max)
    change_pulp(draft, who, advanced=False, power=power)
    gain = "restores 1 Power" if power > pulp.power else "finds Power already full"
    draft.say(who, f"{who.name}'s Advance {gain}: {power} of {pulp.power_max}.", "P10")
    lowest = next((each for each in pulp.ladder if each in pulp.conditions), None)
    if lowest is None:
        return
    name = draft.settings.condition_names.of(lowest)
    # It may be dated ahead of the clock, if the start of its session was undone.
    if (pulp.conditions[lowest].session or 0) >= draft.table.clock.session:
        draft.say(who, f"{who.name}'s {name} Condition is from this session, so it stays.", "P10")
    else:
        change_pulp(draft, who, conditions=without_condition(pulp, lowest))
        draft.say(who, f"{who.name}'s {name} Condition heals.", "P10")
