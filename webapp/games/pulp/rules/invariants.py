"""What must hold between the values of the Stress & Conditions part."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine.settings import Settings
from webapp.engine.sheet import Character
from webapp.engine.steps import counted
from webapp.games.pulp.rules.hero import BACK_IN
from webapp.games.pulp.rules.part import Pulp


def faults(who: Character, settings: Settings) -> Iterator[str]:
    if not (pulp := who.pulp):
        if any(waiting.part == "pulp" for waiting in who.waiting):
            yield f"{who.name} has a defeat or a Sacrifice waiting, but no Stress & Conditions."
        return
    if pulp.stress > (boxes := pulp.stress_boxes(settings.impaired_courage_shrinks_stress)):
        yield f"{who.name} has {counted(boxes, 'Stress box')}, too few for {pulp.stress} Stress."
    if pulp.power > pulp.power_max:
        yield f"{who.name}'s Power can be at most {pulp.power_max}, not {pulp.power}."
    for condition in pulp.conditions:
        if condition not in pulp.ladder:
            yield f"{who.name} needs a Knack to have the {settings.condition_names.of(condition)} Condition."


def dated(pulp: Pulp, session: int) -> Pulp:
    """A Condition with no session was suffered in the current one."""
    undated = {name: replace(each, session=session) for name, each in pulp.conditions.items() if each.session is None}
    return replace(pulp, conditions=pulp.conditions | undated)


def settled(pulp: Pulp, settings: Settings, session: int) -> Pulp:
    return replace(
        dated(pulp, session),
        stress=min(pulp.stress, pulp.stress_boxes(settings.impaired_courage_shrinks_stress)),
        power=min(pulp.power, pulp.power_max),
        **(BACK_IN if pulp.state == "active" else {}),
    )
