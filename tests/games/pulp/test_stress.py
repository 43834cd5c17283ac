"""P1 to P4."""

import pytest

from tests.playing import Game
from webapp.games.pulp.rules.abilities import Rank

BRAVE = {"abilities": {"courage": "legendary"}}


def test_there_are_twelve_abilities_each_poor_unless_set():
    ranks = Game(pulp={"abilities": {"daring": "great"}}).derived("pulp")["ranks"]
    assert " ".join(ranks) == (
        "charm courage daring deduction drudgery educated ferocity prestige shenanigans tinkering uncanny worldly"
    )
    assert list(ranks.values()) == ["poor", "poor", "great", *["poor"] * 9]


@pytest.mark.parametrize(
    ("rank", "bonus", "boxes"),
    [
        ("terrible", -2, 1),
        ("poor", -1, 1),
        ("fair", 0, 2),
        ("good", 1, 3),
        ("great", 2, 4),
        ("superb", 3, 5),
        ("spectacular", 4, 6),
        ("legendary", 5, 7),
    ],
)
def test_each_rank_has_its_bonus_and_as_courage_its_stress_boxes(rank, bonus, boxes):
    assert Rank(rank).bonus == bonus
    assert Game(pulp={"abilities": {"courage": rank}}).derived("pulp")["stress_boxes"] == boxes


@pytest.mark.parametrize(("settings", "boxes"), [({}, 4), ({"impaired_courage_shrinks_stress": True}, 1)])
def test_impaired_courage_takes_boxes_and_their_stress_away_only_by_house_rule(settings, boxes):
    game = Game(pulp={"abilities": {"courage": "great"}, "stress": 4}, settings=settings)
    game.do("defeat", stress=1, impair="courage")
    assert (game.derived("pulp")["stress_boxes"], game.ada.pulp.stress) == (boxes, boxes)
    game.do("manifest")
    assert (game.derived("pulp")["stress_boxes"], game.ada.pulp.stress) == (4, boxes)


@pytest.mark.parametrize(
    ("defeat", "stress"),
    [
        ({"margin": "good"}, 1),
        ({"margin": "great"}, 1),
        ({"margin": "superb"}, 2),
        ({"margin": "spectacular"}, 2),
        ({"margin": "legendary"}, 3),
        ({"margin": "fair", "stress": 0}, 0),
        ({"margin": "fair", "stress": 1}, 1),
        ({"stress": 3}, 3),
        ({"margin": "legendary", "stress": 0}, 0),
        ({"margin": "good", "stress": 3}, 3),
    ],
)
def test_a_defeat_costs_stress_by_its_margin_or_outright_whatever_they_wear_or_resist(defeat, stress):
    mail = {"name": "Mail", "against": {"body": 9}}
    game = Game(pulp=BRAVE, trine={"armor": [mail]}, merits={"resists": ["stress"]})
    game.do("defeat", **defeat)
    assert game.ada.pulp.stress == stress


@pytest.mark.parametrize(
    ("defeat", "cause"),
    [
        ({}, "needs its margin"),
        ({"margin": "fair"}, "0 or 1 Stress"),
        ({"margin": "fair", "stress": 2}, "0 or 1 Stress"),
        ({"margin": "poor", "stress": 1}, "Fair or better"),
        ({"stress": 4}, "the most is 3"),
        ({"stress": -1}, "the least is 0"),
    ],
)
def test_a_defeat_with_no_sound_cost_is_refused(defeat, cause):
    assert cause in Game(pulp=BRAVE).refused("defeat", **defeat)


def test_the_player_may_tell_how_the_hero_got_away():
    assert Game(pulp=BRAVE).do("defeat", margin="great", story="Down the coal chute") == [
        "Ada suffers a defeat by Great that costs 1 Stress: 1 of 7 Stress boxes filled.",
        "“Down the coal chute”",
    ]


@pytest.mark.parametrize("state", ["taken_out", "conceded"])
def test_only_an_active_hero_can_suffer_a_defeat(state):
    refusal = Game(pulp={"state": state}).refused("defeat", stress=0)
    assert refusal == "Ada is out of the scene, and only an active hero can suffer a defeat."


def test_filling_the_last_box_is_safe():
    game = Game(pulp={"abilities": {"courage": "fair"}})
    game.do("defeat", stress=2)
    game.do("defeat", stress=0)
    assert (game.ada.pulp.stress, game.ada.pulp.state, game.conditions()) == (2, "active", set())


def test_overflow_fills_every_box_takes_the_hero_out_and_marks_exactly_one_condition():
    game = Game(pulp={"abilities": {"courage": "good"}, "stress": 2})
    game.do("defeat", stress=3)
    assert (game.ada.pulp.stress, game.ada.pulp.state, game.conditions()) == (3, "taken_out", {"bloodied"})
