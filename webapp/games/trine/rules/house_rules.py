"""The game's house rules."""

from typing import Annotated, Literal

from webapp.engine.draft import Draft
from webapp.engine.fields import Public
from webapp.engine.settings import Settings
from webapp.engine.table import Table
from webapp.engine.values import at_most, record
from webapp.games.trine.rules.damage_types import STANDARD_TYPES, DamageType


@record
class HouseRules(Settings):
    rounding: Public[Literal["down", "nearest"]] = "down"
    damage_types: Public[Annotated[tuple[DamageType, ...], at_most(100)]] = STANDARD_TYPES


def house(at: Table | Draft) -> HouseRules:
    return HouseRules.of(at.settings)
