"""P10 and P11."""

from dataclasses import replace

import pytest

from tests.playing import Game, pc
from webapp.games.pulp.rules.growth import next_manifestation_is_last

OLD = {"session": 1}


def test_the_gm_awards_experience_to_one_or_many():
    game = Game(pulp={"xp": 2}, others=[pc("bram", pulp={})])
    game.do("award", who=["ada", "bram"], xp=3)
    assert (game.ada.pulp.xp, game["bram"].pulp.xp) == (5, 3)


@pytest.mark.parametrize(("settings", "cost", "left"), [({}, 5, 2), ({"advance_cost": 7}, 7, 0)])
def test_an_advance_costs_5_or_what_the_table_says(settings, cost, left):
    game = Game(pulp={"xp": 7}, settings=settings)
    game.do("advance")
    assert game.refused("advance") == f"An Advance costs {cost} experience, and Ada has {left}."


def test_its_healing_is_1_power_and_the_lowest_condition_once_when_the_chapter_ends():
    conditions = {"battered": OLD, "bruised": OLD, "bamboozled": OLD}
    game = Game(pulp={"xp": 10, "power": 0, "knacks": ["bamboozled"], "conditions": conditions}, clock={"session": 2})
    for do in ("advance", "advance", "scene", "rest", "new_session"):
        game.do(do)
    assert (game.ada.pulp.power, len(game.conditions())) == (0, 3)
    game.do("end_chapter")
    game.do("end_chapter")
    assert (game.ada.pulp.power, game.conditions()) == (1, {"bruised", "battered"})


def test_power_stops_at_the_heros_maximum():
    game = Game(pulp={"advanced": True, "power": 2, "power_max": 2})
    assert game.do("end_chapter")[-1] == "Ada's Advance finds Power already full: 2 of 2."
    assert game.ada.pulp.power == 2


def test_a_condition_from_this_session_stays_and_no_higher_one_heals_in_its_place():
    game = Game(pulp={"advanced": True, "conditions": {"bruised": {}, "bloodied": OLD}}, clock={"session": 2})
    assert game.do("end_chapter")[-1] == "Ada's Bruised Condition is from this session, so it stays."
    assert (game.conditions(), game.ada.pulp.advanced) == ({"bruised", "bloodied"}, False)


def test_a_condition_dated_ahead_of_the_clock_is_not_old_enough_to_heal():
    game = Game(pulp={"advanced": True, "conditions": {"bruised": {"session": 2}}})
    game.do("end_chapter")
    assert game.conditions() == {"bruised"}


def test_a_manifestation_clears_every_condition_and_nothing_else():
    game = Game(pulp={"state": "taken_out", "stress": 1, "power": 0, "conditions": {"bruised": {}, "battered": {}}})
    before = game.ada.pulp
    game.do("manifest")
    assert game.ada.pulp == replace(before, conditions={}, manifestation_used=True, manifestations=1)


def test_the_manifestation_box_returns_only_when_the_chapter_ends():
    game = Game(pulp={})
    for do in ("manifest", "scene", "rest", "new_session"):
        game.do(do)
    assert game.refused("manifest") == "Manifestation used this chapter, so Ada cannot manifest."
    game.do("end_chapter")
    game.do("manifest")
    assert game.ada.pulp.manifestations == 2


def test_the_sixth_is_shown_as_the_last_and_a_seventh_is_refused():
    game = Game(pulp={})
    shown_as_last = []
    for _ in range(6):
        shown_as_last.append(next_manifestation_is_last(game.ada.pulp))
        game.do("manifest")
        game.do("end_chapter")
    assert shown_as_last == [False] * 5 + [True]
    assert game.refused("manifest") == "The last Manifestation is spent, so Ada cannot manifest."
