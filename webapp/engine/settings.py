"""A table's house rules."""

from enum import StrEnum
from typing import Annotated, Literal

from webapp.engine.values import NotEmpty, at_most, between, record
from webapp.games.merits.rules.harm_types import HarmBoxes, HarmType
from webapp.games.pulp.rules.part import ConditionNames
from webapp.games.trine.rules.damage_types import STANDARD_TYPES, DamageType


class Part(StrEnum):
    TRINE = "trine"
    MERITS = "merits"
    PULP = "pulp"

    @property
    def label(self) -> str:
        return {"trine": "Attributes", "merits": "Merits", "pulp": "Stress & Conditions"}[self]


@record
class Settings:
    parts: Annotated[tuple[Part, ...], NotEmpty("a table needs at least one of the games", max_length=len(Part))] = (
        tuple(Part)
    )
    rounding: Literal["down", "nearest"] = "down"
    damage_types: Annotated[tuple[DamageType, ...], at_most(100)] = STANDARD_TYPES
    harm_boxes: HarmBoxes = HarmBoxes()
    harm_types: Annotated[tuple[HarmType, ...], at_most(100)] = ()
    injury_slots: Annotated[int, between(0, 30)] = 3
    impaired_courage_shrinks_stress: bool = False
    condition_names: ConditionNames = ConditionNames()
    concession_returns: Literal["chapter", "scene"] = "chapter"
    sacrifice_penalty: bool = False
    sacrifice_spares_condition: bool = True
    advance_cost: Annotated[int, between(0, 999)] = 5
