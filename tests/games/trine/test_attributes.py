"""T1, T2, T8 and T9."""

import pytest

from tests.playing import Game, pc, refusal_of_file
from webapp.games.trine.rules.attributes import Aspect


def body(strength, fitness, agility, **trine):
    return Game(trine={"base": {"STR": strength, "FIT": fitness, "AGI": agility}, **trine})


def test_there_are_three_aspects_of_three_attributes():
    assert {aspect.label: [f"{each.label} {each}" for each in aspect.attributes] for aspect in Aspect} == {
        "Mind": ["Reason REA", "Knowledge KNO", "Quickness QUI"],
        "Body": ["Strength STR", "Fitness FIT", "Agility AGI"],
        "Spirit": ["Willpower WIL", "Presence PRE", "Intuition INT"],
    }


def test_a_base_value_is_3_unless_given_and_runs_from_0_to_100():
    assert list(body(0, 100, "-").ada.trine.base.values()) == [3, 3, 3, 0, 100, None, 3, 3, 3]
    assert "the most is 100" in refusal_of_file(trine={"base": {"STR": 101}})
    assert "the least is 0" in refusal_of_file(trine={"base": {"STR": -1}})


def test_the_current_value_is_base_less_damage_and_a_dash_is_not_a_zero():
    current = body(5, 0, None, damage={"STR": 2}).derived("trine")["current"]
    assert (current["STR"], current["FIT"], current["AGI"]) == (3, 0, None)


def test_the_current_value_is_never_negative():
    assert refusal_of_file(trine={"damage": {"STR": 4}}) == "Ada: Strength can take at most 3 damage, not 4."


@pytest.mark.parametrize(
    ("values", "score"),
    [((5, 3, 4), 4), ((5, 3, 3), 3), ((6, 3, None), 3), ((1, 0, None), 1), ((0, 0, 0), 0), ((None, None, None), 0)],
)
def test_a_score_is_a_third_of_the_bases_rounded_down_and_at_least_1_if_any_is_above_0(values, score):
    assert body(*values).derived("trine")["scores"] == {"mind": 3, "body": score, "spirit": 3}


def test_a_bid_is_the_lower_of_the_current_value_and_the_score_which_damage_never_lowers():
    derived = body(9, 6, None, damage={"FIT": 4}).derived("trine")
    assert derived["scores"]["body"] == 5
    assert (derived["bids"]["STR"], derived["bids"]["FIT"], derived["bids"]["AGI"]) == (5, 2, None)


def test_an_attribute_at_0_can_bid_nothing_but_does_not_incapacitate():
    derived = body(3, 3, 3, damage={"STR": 3, "FIT": 3}).derived("trine")
    assert (derived["bids"]["STR"], derived["incapacitated"]) == (0, [])


def test_emptying_the_attributes_that_an_aspect_has_incapacitates_until_it_has_a_point_again():
    game = body(2, None, None)
    assert game.do("damage", deals={"body": 6})[-1] == "With nothing left in Body, Ada is Incapacitated."
    assert game.derived("trine")["incapacitated"] == ["body"]
    assert game.do("heal", points={"STR": 1}) == ["Ada heals: Strength 0 → 1.", "Ada can act again."]
    assert game.derived("trine")["incapacitated"] == []


def test_the_incapacitated_can_still_be_hit_and_need_every_empty_aspect_healed():
    game = body(0, 0, 0)
    game.do("damage", deals={"mind": 9})
    assert game.derived("trine")["incapacitated"] == ["mind", "body"]
    assert game.do("heal", points={"REA": 1}) == ["Ada heals: Reason 0 → 1."]


def test_an_aspect_of_three_dashes_incapacitates_nobody():
    assert body(None, None, None).derived("trine")["incapacitated"] == []


def test_healing_removes_damage_from_the_named_attributes_and_never_passes_the_base():
    game = body(5, 3, 3, damage={"STR": 4, "FIT": 1, "AGI": 2})
    game.do("heal", points={"STR": 1, "FIT": 50})
    assert game.damage() == {"STR": 3, "AGI": 2}
    assert game.do("heal", points={"FIT": 1}) == ["Ada has no damage in Fitness to heal."]


def test_a_dash_cannot_be_healed():
    assert (
        body(3, 3, None, damage={"STR": 1}).refused("heal", points={"STR": 1, "AGI": 1})
        == "Ada has no Agility to heal."
    )


def test_healing_all_removes_every_point_of_damage_from_everyone_named():
    hurt = {"base": {"PRE": None}, "damage": {"STR": 3, "REA": 1}}
    game = Game(trine=hurt, others=[pc("bram", trine={}), pc("cleo", trine=hurt)])
    steps = game.do("heal_all", who=["ada", "bram"])
    assert steps == ["Ada heals: Reason 2 → 3, Strength 0 → 3.", "Bram has no damage to heal."]
    assert (game.damage(), game.damage("cleo")) == ({}, {"STR": 3, "REA": 1})
