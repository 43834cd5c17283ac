"""Dice rolled into the log."""

import pytest

from tests.playing import Game
from webapp.engine.book import resolve
from webapp.engine.dice import Roll
from webapp.engine.draft import Context


@pytest.mark.parametrize(
    ("roll", "faces", "step"),
    [
        ({}, [1, 2, 3, 3], "Someone rolls +1. Four Fate dice (− 0 + +)."),
        ({"dice": "fate"}, [1, 1, 1, 1], "Someone rolls −4. Four Fate dice (− − − −)."),
        ({"dice": "d6-d6"}, [1, 6], "Someone rolls −5. One d6 minus another (1 − 6)."),
        ({"dice": "d6-d6"}, [4, 4], "Someone rolls 0. One d6 minus another (4 − 4)."),
        ({"dice": "pool", "count": 3}, [2, 6, 4], "Someone rolls a hit: the best die of 3d6 (2 6 4) is 6."),
        ({"dice": "pool", "count": 2}, [5, 1], "Someone rolls a glance: the best die of 2d6 (5 1) is 5."),
        ({"dice": "pool"}, [4], "Someone rolls a glance: the best die of 1d6 (4) is 4."),
        ({"dice": "pool", "count": 2}, [3, 3], "Someone rolls a miss: the best die of 2d6 (3 3) is 3."),
    ],
)
def test_a_roll_shows_its_dice_and_what_they_come_to(roll, faces, step):
    assert Game().do("roll", rolls=faces, **roll) == [step]


@pytest.mark.parametrize(("dice", "sides"), [("fate", [3, 3, 3, 3]), ("d6-d6", [6, 6]), ("pool", [6, 6, 6])])
def test_each_roll_asks_for_the_right_dice_and_changes_nothing(dice, sides):
    table, asked = Game().table, []
    outcome = resolve(table, Roll(dice=dice, count=3), Context(str, lambda sides: asked.append(sides) or 1))
    assert (asked, outcome.table) == (sides, table)


def test_a_preview_rolls_nothing():
    assert [step.text for step in Game().preview("roll").steps] == ["The dice are rolled when this is applied."]


@pytest.mark.parametrize("count", [0, 21])
def test_a_pool_has_1_to_20_dice(count):
    assert Game().refused("roll", dice="pool", count=count).startswith("count: ")
