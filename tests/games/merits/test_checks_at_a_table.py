"""A check through the API, with a player's rights."""

import pytest

from tests.playing import merits, named, npc, pc
from tests.tables import ApiSeat
from tests.web.visitor import Visitor, parsed

GLANCE = {"who": "ada", "skill": "brawl", "against": "ogre", "position": "high", "dice": [4]}


@pytest.fixture
def gm(app):
    cast = [pc("ada", merits=merits(skills=[named("brawl")])), npc("ogre", shown="name", merits=merits())]
    file = {"name": "Abbey", "settings": {"foes_take_hits": True}, "characters": cast}
    return ApiSeat.at_new_table(app.test_client(), file)


def test_a_players_roll_and_all_that_follows_is_one_entry_that_only_the_gm_takes_back(gm):
    pat, before = gm.seat("Pat", "ada"), gm.table()["characters"]
    reply = pat.do("roll_check", **GLANCE)
    assert (reply["roll"], reply["steps"][-1]) == ({"dice": [4], "outcome": "glance"}, "Ogre is hurt.")
    assert pat.attempt("dismiss", who="ada", waiting=pat.sheet("ada")["waiting"][0]["id"]).status_code == 403
    assert pat.attempt("undo", entry=reply["entry"]).status_code == 403
    gm.do("undo", entry=reply["entry"])
    assert gm.table()["characters"] == before
    assert pat.get("/log").json["entries"][-1]["roll"] == reply["roll"]


def test_a_foe_that_is_hidden_again_drops_out_of_its_call_and_of_the_log(gm):
    pat = gm.seat("Pat", "ada")
    pat.do("roll_check", **GLANCE | {"position": None})
    gm.do("call", who="ada", roll={"do": "roll_check", "attacker": "ogre", "against": "ogre", "position": "high"})
    gm.do("edit", who="ogre", set={"shown": "nothing"})
    ogre = gm.sheet("ogre")
    pat.do("roll_check", who="ada", skill="brawl", dice=[5], waiting=pat.sheet("ada")["waiting"][0]["id"])
    assert gm.sheet("ogre") == ogre
    assert "ogre" not in (pat.get().text + pat.get("/log").text).lower()


def test_undoing_a_roll_is_not_shown_as_another_roll(app, gm):
    pat = Visitor(app, gm.seat("Pat", "ada"))
    assert 'class="throw' in pat.tap({"do": "roll_check", "who": "ada", "dice": [6, 6]}).text
    assert 'class="throw' not in pat.tap({"do": "undo", "entry": 1}).text
    assert "roll" not in pat.api.do("undo", entry=2)
    assert ["roll" in entry for entry in gm.get("/log").json["entries"]] == [False, False, True]


def test_a_call_for_a_skill_that_has_left_the_sheet_is_rolled_with_the_players_choice(app, gm):
    gm.do("call", who="ada", roll={"do": "roll_check", "skill": "brawl"})
    gm.do("remove", who="ada", path="merits.skills.brawl")
    ann, call = Visitor(app, gm.seat("Ann", "ada")), gm.sheet("ada")["waiting"][0]["id"]
    assert ann.form("roll_check", "ada", item=f"call.{call}").controls("basis")
    choice = parsed(ann.get(f"{ann.base}/sheet/ada")).css_first("#head .dice-tiles button")
    assert ann.press(choice).status_code == 200
    assert gm.sheet("ada")["waiting"] == []
