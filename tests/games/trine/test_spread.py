"""T7."""

import pytest

from tests.playing import Game


def test_the_victim_divides_each_aspects_damage_as_they_like():
    game = Game(trine={})
    game.do("damage", deals={"body": 4, "mind": 1}, spread={"STR": 1, "AGI": 3, "QUI": 1})
    assert game.damage() == {"STR": 1, "AGI": 3, "QUI": 1}


@pytest.mark.parametrize(
    ("spread", "refusal"),
    [
        ({"STR": 1, "AGI": 1}, "Ada has no Agility, so no damage can go there."),
        ({"FIT": 2}, "Ada's Fitness is at 1, so it cannot take 2."),
        ({"STR": 1}, "Ada has 2 Body damage to place, not 1."),
        ({"STR": 3}, "Ada has 2 Body damage to place, not 3."),
        ({"STR": 1, "REA": 1}, "Ada has 0 Mind damage to place, not 1."),
        ({}, "Ada has 2 Body damage to place, not 0."),
    ],
)
def test_all_of_it_must_be_placed_in_its_aspect_on_no_dash_and_within_current_values(spread, refusal):
    game = Game(trine={"base": {"AGI": None}, "damage": {"FIT": 2}})
    assert game.refused("damage", deals={"body": 3}, spread=spread) == refusal


def test_what_exceeds_the_aspects_remaining_points_is_lost():
    game = Game(trine={"damage": {"STR": 2}})
    steps = game.do("damage", deals={"body": 10}, spread={"STR": 1, "FIT": 3, "AGI": 3})
    assert "That is 3 more than Body has left. The excess is lost." in steps
    assert game.damage() == {"STR": 3, "FIT": 3, "AGI": 3}


def test_the_suggestion_takes_a_point_at_a_time_from_the_highest_current_value():
    game = Game(trine={"base": {"STR": 9, "FIT": 4, "AGI": 6}, "damage": {"STR": 6}})
    assert game.preview("damage", deals={"body": 5}).offers["ada"].suggested == {"STR": 1, "FIT": 1, "AGI": 3}
