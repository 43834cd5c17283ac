"""The game's house rules."""

from typing import Annotated, Literal

from webapp.engine.draft import Draft
from webapp.engine.fields import Fact, Public
from webapp.engine.settings import Settings
from webapp.engine.table import Table
from webapp.engine.values import between, record
from webapp.games.pulp.rules.conditions import ConditionNames


@record
class HouseRules(Settings):
    impaired_courage_shrinks_stress: Public[bool] = False
    condition_names: Public[Annotated[ConditionNames, Fact(label="name for")]] = ConditionNames()
    concession_returns: Public[Literal["chapter", "scene"]] = "chapter"
    sacrifice_penalty: Public[bool] = False
    sacrifice_spares_condition: Public[bool] = True
    advance_cost: Public[Annotated[int, between(0, 999)]] = 5
    aspect_bonus: Public[Annotated[int, between(0, 20)]] = 2


def house(at: Table | Draft) -> HouseRules:
    return HouseRules.of(at.settings)
