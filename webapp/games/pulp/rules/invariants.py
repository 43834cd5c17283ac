"""What must hold between the values of the Stress & Conditions part."""

from collections.abc import Iterator
from dataclasses import replace

from webapp.engine.sheet import Character
from webapp.engine.steps import counted
from webapp.engine.table import Table
from webapp.games.pulp.rules.hero import BACK_IN
from webapp.games.pulp.rules.house_rules import HouseRules, house
from webapp.games.pulp.rules.part import Pulp


def faults(table: Table) -> Iterator[str]:
    for who in table.characters:
        if pulp := who.part(Pulp):
            yield from _on_sheet(who, pulp, house(table))


def _on_sheet(who: Character, pulp: Pulp, settings: HouseRules) -> Iterator[str]:
    if pulp.stress > (boxes := pulp.stress_boxes(settings)):
        yield f"{who.name} has {counted(boxes, 'Stress box')}, too few for {pulp.stress} Stress."
    if pulp.power > pulp.power_max:
        yield f"{who.name}'s Power can be at most {pulp.power_max}, not {pulp.power}."
    for condition in pulp.conditions:
        if condition not in pulp.ladder:
            yield f"{who.name} needs a Knack to have the {settings.condition_names.of(condition)} Condition."


def settled(pulp: Pulp, _before: Pulp | None, table: Table) -> Pulp:
    return replace(
        pulp.dated(table.clock.session),
        stress=min(pulp.stress, pulp.stress_boxes(house(table))),
        power=min(pulp.power, pulp.power_max),
        **(BACK_IN if pulp.state == "active" else {}),
    )
