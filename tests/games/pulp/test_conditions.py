"""P5 to P8."""

import pytest

from tests.playing import Game, merits, named, refusal_of_file

ALL_THREE = {"bruised": {}, "bloodied": {}, "battered": {}}


def dying(**sheet):
    game = Game(pulp={"stress": 1, "conditions": ALL_THREE, "xp": 5, "surge": 1}, **sheet)
    game.do("defeat", stress=1)
    return game


@pytest.mark.parametrize(
    ("knacks", "marked", "overflow", "taken"),
    [
        ("", "", 1, "bruised"),
        ("", "", 2, "bloodied"),
        ("", "", 3, "battered"),
        ("bamboozled", "", 1, "bamboozled"),
        ("bamboozled broken", "", 3, "bloodied"),
        ("broken", "", 3, "battered"),
        ("", "bloodied", 2, "battered"),
        ("", "bruised bloodied", 1, "battered"),
        ("broken", "battered", 3, "broken"),
        ("", "battered", 3, "bruised"),
        ("bamboozled", "bloodied battered", 3, "bamboozled"),
    ],
)
def test_the_overflow_points_at_a_condition_or_the_next_free_above_or_the_lowest_free(knacks, marked, overflow, taken):
    game = Game(pulp={"stress": 1, "knacks": knacks.split(), "conditions": {name: {} for name in marked.split()}})
    game.do("defeat", stress=overflow)
    assert game.conditions() == {*marked.split(), taken}


def test_a_knacks_condition_needs_the_knack():
    assert refusal_of_file(pulp={"conditions": {"broken": {}}}) == "Ada needs a Knack to have the Broken Condition."


def test_the_table_may_call_the_conditions_what_it_likes():
    game = Game(pulp={}, settings={"condition_names": {"bruised": "Trifling", "bloodied": "Grievous"}})
    assert "Ada takes the Grievous Condition." in game.do("defeat", stress=3)
    assert game.conditions() == {"bloodied"}


def test_a_condition_records_its_session_and_its_note_goes_when_it_does():
    game = Game(pulp={"conditions": {"bruised": {"session": 2, "note": "A limp"}}}, clock={"session": 4})
    game.do("manifest")
    game.do("defeat", stress=2)
    suffered = game.ada.pulp.conditions["bruised"]
    assert (suffered.session, suffered.note) == (4, "")


def test_a_condition_is_marked_at_once_and_the_gm_is_prompted_until_they_pick_an_ability():
    game = Game(pulp={"abilities": {"charm": "fair", "daring": "great"}})
    assert game.do("defeat", stress=2)[-1] == "The GM picks the Ability that it impairs."
    game.do("scene")
    assert game.ada.pulp.awaiting_impairment == ["bruised"]
    game.do("impair", condition="bruised", ability="charm")
    assert (game.ada.pulp.awaiting_impairment, game.derived("pulp")["ranks"]["charm"]) == ([], "terrible")
    game.do("manifest")
    assert game.derived("pulp")["ranks"]["charm"] == "fair"


def test_the_gm_is_not_prompted_if_no_ability_qualifies():
    game = Game(pulp={})
    assert game.do("defeat", stress=2)[-1] == "No Ability stands at Fair or better, so none is impaired."
    assert game.ada.pulp.awaiting_impairment == []


@pytest.mark.parametrize(
    ("condition", "ability", "refusal"),
    [
        ("bloodied", "worldly", "Ada's Worldly is Poor: pick an Ability at Fair or better."),
        ("bloodied", "charm", "Ada's Charm is Terrible: pick an Ability at Fair or better."),
        ("bruised", "daring", "Ada's Bruised Condition already impairs Charm."),
        ("battered", "daring", "Ada has no Battered Condition marked."),
    ],
)
def test_a_marked_condition_impairs_one_ability_that_now_stands_at_fair_or_better(condition, ability, refusal):
    conditions = {"bruised": {"impairs": "charm"}, "bloodied": {}}
    game = Game(pulp={"abilities": {"charm": "great", "daring": "fair"}, "conditions": conditions})
    assert game.refused("impair", condition=condition, ability=ability) == refusal


def test_taking_the_last_free_condition_does_not_kill():
    game = Game(pulp={"conditions": {"bruised": {}, "bloodied": {}}})
    game.do("defeat", stress=3)
    assert (game.ada.pulp.state, game.outcome.warning) == ("taken_out", "")


@pytest.mark.parametrize(("dead", "state"), [(True, "dead"), (False, "taken_out")])
def test_a_hero_with_no_free_condition_is_dying_until_the_gm_rules(dead, state):
    game = dying()
    assert game.ada.pulp.state == "dying"
    assert game.outcome.warning == "Ada has no free Condition, and dies if the GM agrees."
    game.do("rule_death", dead=dead)
    assert game.ada.pulp.state == state


def test_the_gm_rules_only_on_the_dying():
    assert Game(pulp={"state": "taken_out"}).refused("rule_death", dead=True) == "Ada is not dying."


def test_every_other_action_of_this_part_is_refused_for_the_dying_but_not_those_of_other_parts():
    game = dying(trine={})
    refusals = {
        *(game.refused(do) for do in ("concede", "retire", "push_on", "use_surge", "advance", "manifest")),
        game.refused("defeat", stress=1),
        game.refused("impair", condition="bruised", ability="charm"),
        game.refused("sacrifice", story="My hat", dice=4),
        game.refused("award", xp=1),
    }
    assert refusals == {"Ada is dying: the GM must rule on that first."}
    game.do("damage", deals={"body": 1}, auto=True)
    assert game.damage() == {"STR": 1}


@pytest.mark.parametrize("move", ["scene", "rest", "night", "new_session", "end_chapter"])
def test_the_clock_cannot_move_while_a_hero_is_dying_unless_they_are_out_of_play(move):
    game = dying(merits=merits(named("wit")))
    assert game.refused(move) == "Ada is dying: the GM must rule on that before time moves."
    game.do("mark", merit="wit", by=5)
    game.do(move)
    assert game.ada.pulp.state == "dying"


@pytest.mark.parametrize("state", ["active", "taken_out", "conceded"])
def test_a_hero_may_retire(state):
    game = Game(pulp={"state": state})
    assert game.do("retire", story="Bees") == ["Ada retires from play.", "“Bees”"]
    assert game.ada.pulp.state == "retired"


def test_conceding_leaves_the_scene_with_no_new_condition_and_no_stress():
    game = Game(pulp={"stress": 1, "conditions": {"bruised": {}}})
    game.do("concede")
    assert (game.ada.pulp.state, game.ada.pulp.stress, game.conditions()) == ("conceded", 0, {"bruised"})


def test_only_an_active_hero_can_concede():
    assert Game(pulp={"state": "taken_out"}).refused("concede") == "Already out of the scene, so Ada cannot concede."


@pytest.mark.parametrize(
    ("settings", "move", "returns"),
    [
        ({}, "scene", False),
        ({}, "rest", False),
        ({}, "end_chapter", True),
        ({"concession_returns": "scene"}, "scene", True),
        ({"concession_returns": "scene"}, "rest", True),
        ({"concession_returns": "scene"}, "end_chapter", True),
        ({"concession_returns": "scene"}, "new_session", False),
    ],
)
def test_the_concession_box_returns_with_the_chapter_or_by_house_rule_each_fresh_scene(settings, move, returns):
    game = Game(pulp={}, settings=settings)
    game.do("concede")
    game.do(move)
    assert game.ada.pulp.concession_used is not returns


def test_a_used_concession_box_cannot_be_used_again():
    assert (
        Game(pulp={"concession_used": True}).refused("concede")
        == "Concession used this chapter, so Ada cannot concede."
    )
