"""Who struck, and what players learn of the foes whom they hit."""

import pytest

from tests.playing import merits, npc, pc
from tests.tables import ApiSeat


@pytest.fixture
def gm(app):
    armored = {"armor": [{"name": "Hide", "against": {"body": 2}}]}
    foes = [npc("ogre", shown="name", trine=armored), npc("spy", trine={}, merits=merits(), pulp={})]
    cast = [pc("ada", trine={}, merits=merits(), pulp={}), pc("bo", trine={}), *foes]
    file = {"name": "Abbey", "settings": {"foes_take_hits": True}, "characters": cast}
    return ApiSeat.at_new_table(app.test_client(), file)


@pytest.fixture
def pat(gm):
    return gm.seat("Pat", "ada")


def preview(seat, **action):
    return seat.post("/actions?preview=1", action).json["steps"]


def test_a_players_hit_lands_on_a_foe_and_they_learn_only_how_it_fares(gm, pat):
    hit = {"do": "damage", "who": "ogre", "attacker": "ada"}
    assert preview(pat, **hit, deals={"body": 1}) == preview(pat, **hit, deals={"body": 99})
    assert pat.do(**hit, deals={"body": 3})["steps"] == [
        "Ada attacks Ogre.",
        "It lands on Ogre at once.",
        "Ogre is hurt.",
    ]
    assert sum(gm.sheet("ogre")["trine"]["damage"].values()) == 1
    assert pat.do(**hit, deals={"body": 99})["steps"][-1] == "Ogre is incapacitated."


@pytest.mark.parametrize("amount", [1, 5])
def test_only_the_gm_undoes_a_hit_on_a_foe_shown_by_name_even_one_that_did_nothing(gm, pat, amount):
    entry = pat.do("damage", who="ogre", deals={"body": amount})["entry"]
    assert pat.attempt("undo", entry=entry).status_code == 403
    gm.do("undo", entry=entry)


def test_players_hear_how_a_foe_fares_after_the_gms_hit_but_not_while_it_waits(gm, pat):
    gm.do("damage", who="ogre", deals={"body": 3})
    assert pat.get("/log").json["entries"] == []
    gm.do("answer", who="ogre", waiting=gm.sheet("ogre")["waiting"][0]["id"], auto=True)
    assert pat.get("/log").json["entries"][0]["steps"][-1] == "Ogre is hurt."


def test_without_the_house_rule_a_players_hit_waits_as_does_one_on_a_hero(gm, pat):
    pat.do("damage", who="bo", deals={"body": 1})
    gm.do("edit", set={"settings.foes_take_hits": False})
    pat.do("damage", who="ogre", deals={"body": 99})
    assert len(gm.sheet("bo")["waiting"]) == len(gm.sheet("ogre")["waiting"]) == 1


def test_a_player_attacks_only_with_their_own_character_who_can_act(gm, pat):
    hit = {"do": "damage", "who": "ogre", "deals": {"body": 1}}
    assert pat.attempt(**hit, attacker="bo").status_code == 403
    gm.do("concede", who="ada")
    assert pat.attempt(**hit, attacker="ada").json["detail"].startswith("Ada is conceded, and cannot act")


@pytest.mark.parametrize("hit", [{"do": "damage", "deals": {"body": 1}}, {"do": "harm", "level": "medium"}])
def test_players_are_told_of_an_attacker_only_while_they_can_see_it(gm, pat, hit):
    gm.do(**hit, who="ada", attacker="spy")
    assert "spy" not in (pat.get().text + pat.get("/log").text).lower()
    gm.do("edit", who="spy", set={"shown": "name"})
    assert pat.sheet("ada")["waiting"][0]["attacker"] == "spy"


def test_a_hit_on_a_foe_whose_sheet_has_since_been_closed_is_the_gms_to_undo(gm, pat):
    gm.do("edit", who="ogre", set={"shown": "everything"})
    first, second = (pat.do("damage", who="ogre", deals={"body": 3})["entry"] for _ in range(2))
    undone = pat.do("undo", entry=second)["entry"]
    gm.do("edit", who="ogre", set={"shown": "name"})
    assert [pat.attempt("undo", entry=entry, with_later=True).status_code for entry in (first, undone)] == [403, 403]
    gm.do("undo", entry=first)


def test_players_hear_nothing_of_the_gm_changing_a_hit_that_waits_on_a_foe_shown_by_name(gm, pat):
    gm.do("damage", who="ogre", deals={"body": 3})
    gm.do("damage", who="ogre", deals={"body": 4}, replaces=gm.sheet("ogre")["waiting"][0]["id"])
    assert gm.sheet("ogre")["waiting"][0]["deals"] == {"body": 4}
    assert pat.get("/log").json["entries"] == []
