"""The game's house rules."""

from typing import Annotated

from webapp.engine.draft import Draft
from webapp.engine.fields import Fact, Public
from webapp.engine.settings import Settings
from webapp.engine.table import Table
from webapp.engine.values import at_most, between, record
from webapp.games.merits.rules.harm_types import HarmBoxes, HarmType
from webapp.games.merits.rules.pool import CutTakes


@record
class HouseRules(Settings):
    harm_boxes: Public[Annotated[HarmBoxes, Fact(label="boxes of harm for")]] = HarmBoxes()
    harm_types: Public[Annotated[tuple[HarmType, ...], at_most(100)]] = ()
    injury_slots: Public[Annotated[int, between(0, 30)]] = 3
    cut_takes: Public[CutTakes] = "highest"


def house(at: Table | Draft) -> HouseRules:
    return HouseRules.of(at.settings)
