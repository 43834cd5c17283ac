"""T12: Aspect armor, turned into typed points."""

import pytest

from tests.playing import Game, named


def wearing(settings=None, **coat):
    return Game(trine={"armor": [named("coat", **coat)]}, settings=settings)


def test_body_3_becomes_nine_typed_points_and_keeps_its_cost():
    game = wearing(against={"body": 3})
    steps = game.do("convert_armor", armor="coat", against={"slashing": 5, "heat": 4})
    assert steps == ["Ada's Coat now stops 5 Slashing and 4 Heat, not 3 Body.", "With it on, Cold hurts 4 more."]
    [coat] = game.ada.trine.armor
    assert (coat.against, coat.points) == ({"slashing": 5, "heat": 4}, 3)


def test_the_points_that_were_paid_count_and_need_not_all_be_placed():
    game = wearing(against={"body": 1}, points=2)
    assert "That leaves 2 typed points to place later." in game.do(
        "convert_armor", armor="coat", against={"hacking": 4}
    )
    assert game.ada.trine.armor[0].points == 2


@pytest.mark.parametrize(
    ("had", "against", "cause"),
    [
        ({"body": 3}, {"slashing": 10}, "That is 10 typed points, and Coat has 3 build points, enough for 9."),
        ({"body": 3}, {"mind": 1}, "Mind is a whole Aspect."),
        ({"body": 3}, {"heat": 1}, "nor a damage type in play"),
        ({"body": 3}, {"slashing": 0}, "Choose the damage types that Coat stops."),
        ({"slashing": 3}, {"slashing": 1}, "Coat covers no whole Aspect"),
    ],
)
def test_a_conversion_stays_within_the_build_points_and_the_types_in_play(had, against, cause):
    game = wearing({"damage_types": ["slashing"]}, against=had)
    assert cause in game.refused("convert_armor", armor="coat", against=against)
