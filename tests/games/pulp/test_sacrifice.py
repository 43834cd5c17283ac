"""P9."""

import pytest

from tests.playing import Game

PENALTY = {"sacrifice_penalty": True}


def taken_out(*earlier, settings=None, impair=None, **pulp):
    """A hero of Good Courage, with three boxes of Stress, whom a defeat has just given their lowest free Condition."""
    conditions = {name: {} for name in earlier}
    sheet = {"abilities": {"courage": "good", "charm": "fair"}, "stress": 3, "conditions": conditions} | pulp
    game = Game(pulp=sheet, settings=settings)
    game.do("defeat", stress=1, impair=impair)
    return game


def sacrifice(game, **given):
    return game.do("sacrifice", story="My airship", **given)


@pytest.mark.parametrize("state", ["active", "conceded"])
def test_only_a_hero_who_is_taken_out_can_make_one(state):
    refusal = Game(pulp={"state": state}).refused("sacrifice", story="My hat", dice=0)
    assert refusal == "Ada is not Taken Out, so cannot make a Sacrifice."


def test_the_player_must_say_what_they_give_up_and_a_players_offer_waits_for_the_gm():
    game = taken_out()
    assert game.refused("sacrifice", story=" ", dice=0) == "story: this cannot be empty."
    sacrifice(game, modifier=1, held=["ada"])
    assert (game.ada.pulp.state, game.ada.pulp.sacrifice_used) == ("taken_out", False)
    assert "already offered" in game.refused("sacrifice", story="My hat", held=["ada"])
    game.answer(rolls=[3, 3, 2, 2])
    assert game.ada.pulp.surge == 4


@pytest.mark.parametrize("dice", [-5, 5])
def test_the_box_is_used_and_the_sacrifice_made_whatever_the_roll(dice):
    game = taken_out()
    assert sacrifice(game, dice=dice)[0] == "Ada makes a Sacrifice of “My airship”."
    assert game.refused("sacrifice", story="My hat", dice=0) == "Ada has already made a Sacrifice this scene."


@pytest.mark.parametrize(
    ("roll", "total"),
    [
        ({"dice": 2}, 3),
        ({"dice": 2, "modifier": -1}, 2),
        ({"rolls": [3, 3, 3, 1]}, 3),
        ({"roll": "d6-d6", "rolls": [6, 1]}, 6),
    ],
)
def test_the_roll_is_courage_plus_typed_or_rolled_dice_plus_any_modifier(roll, total):
    game = taken_out()
    sacrifice(game, **roll)
    assert game.ada.pulp.surge == total


@pytest.mark.parametrize("dice", [-6, 6])
def test_typed_dice_run_from_minus_5_to_5(dice):
    assert taken_out().refused("sacrifice", story="My hat", dice=dice).startswith("dice: ")


def test_a_preview_stops_at_dice_that_are_not_rolled_yet():
    game = taken_out()
    preview = game.preview("sacrifice", story="My hat")
    assert (preview.steps[-1].text, preview.table) == ("The dice are rolled when this is applied.", game.table)


@pytest.mark.parametrize(("settings", "total"), [({}, 4), (PENALTY, 2)])
def test_each_earlier_condition_costs_1_only_by_house_rule(settings, total):
    game = taken_out("bloodied", "battered", settings=settings)
    sacrifice(game, dice=3)
    assert game.ada.pulp.surge == total


def test_this_defeats_condition_counts_for_nothing_but_an_earlier_one_impairs_courage():
    fresh = taken_out(settings=PENALTY, impair="courage")
    old = taken_out(conditions={"battered": {"impairs": "courage"}})
    sacrifice(fresh, dice=3)
    sacrifice(old, dice=3)
    assert (fresh.ada.pulp.surge, old.ada.pulp.surge) == (4, 1)


@pytest.mark.parametrize(
    ("settings", "left"), [({}, {"bruised"}), ({"sacrifice_spares_condition": False}, {"bruised", "bloodied"})]
)
def test_fair_is_enough_to_stay_in_with_stress_as_it_was_and_be_spared_this_defeats_condition(settings, left):
    game = taken_out("bruised", settings=settings)
    sacrifice(game, dice=-1)
    pulp = game.ada.pulp
    assert (pulp.state, pulp.stress, pulp.surge, pulp.defeat_condition, game.conditions()) == (
        "active",
        3,
        0,
        None,
        left,
    )


def test_a_hero_who_was_spared_death_has_no_condition_to_be_spared():
    game = taken_out("bruised", "bloodied", "battered")
    game.do("rule_death", dead=False)
    sacrifice(game, dice=0)
    assert (game.ada.pulp.state, len(game.conditions())) == ("active", 3)


@pytest.mark.parametrize("state", ["active", "taken_out", "conceded"])
def test_a_surge_even_of_0_is_spent_once_in_the_scene_or_out_of_it(state):
    game = Game(pulp={"state": state, "surge": 0})
    assert game.do("use_surge") == ["Ada spends the surge: 0 or the Ability, whichever is higher."]
    assert game.refused("use_surge") == "Ada has no surge."


def test_worse_than_fair_leaves_them_out_unless_they_push_on_for_the_lowest_free_condition():
    game = taken_out(knacks=["broken"])
    sacrifice(game, dice=-2)
    assert (game.ada.pulp.state, game.conditions()) == ("taken_out", {"bruised"})
    game.do("push_on")
    pulp = game.ada.pulp
    assert (pulp.state, pulp.surge, pulp.stress, pulp.may_push_on) == ("active", None, 3, False)
    assert pulp.awaiting_impairment == ["bruised", "bloodied"]


def test_pushing_on_is_only_after_a_failed_sacrifice_once_and_while_still_out():
    unrolled, pushed, recovered = taken_out(), taken_out(), taken_out()
    sacrifice(pushed, dice=-2)
    pushed.do("push_on")
    pushed.do("defeat", stress=1)
    sacrifice(recovered, dice=-2)
    recovered.do("rest")
    for game in (unrolled, pushed, recovered):
        assert "can push on only once" in game.refused("push_on")


def test_pushing_on_with_no_free_condition_is_warned_of_and_leaves_them_dying():
    game = taken_out("bruised", "bloodied")
    sacrifice(game, dice=-2)
    game.do("push_on")
    assert (game.ada.pulp.state, bool(game.outcome.warning)) == ("dying", True)
    game.do("rule_death", dead=False)
    assert "can push on only once" in game.refused("push_on")
