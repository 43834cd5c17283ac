"""R2, R4 and R6: turns, secret rolls and tags, through the API."""

import pytest

from tests.playing import npc, pc
from tests.tables import ApiSeat

START = {"round": 0, "now": None, "acted": []}


@pytest.fixture
def gm(app):
    cast = [pc("ada"), pc("bram"), npc("imp", shown="name"), npc("spy"), npc("rat")]
    cast += [npc("door", shown="name", inert=True), pc("cy", benched=True), pc("dov", pulp={"state": "taken_out"})]
    return ApiSeat.at_new_table(app.test_client(), {"name": "Abbey", "characters": cast})


def go(seat, *ids):
    return [seat.do("turn", who=id)["entry"] for id in ids]


def turns(seat):
    return tuple(seat.table()["turns"].values())


def tags(seat, id):
    return [tag["name"] for tag in seat.sheet(id).get("tags", ())]


def test_a_round_waits_for_nobody_hidden_inert_benched_or_fallen(gm):
    go(gm, "ada", "bram", "imp")
    assert turns(gm) == (1, "imp", ["ada", "bram"])
    assert gm.do("turn", who="ada")["steps"] == ["Round 2 begins.", "Ada is up."]
    assert turns(gm) == (2, "ada", [])


def test_only_the_gm_names_someone_who_has_acted(gm):
    pat = gm.seat("Pat", "ada")
    assert pat.attempt("turn", who="ada").status_code == 403
    go(gm, "bram", "ada")
    assert [pat.attempt("turn", who=id).status_code for id in ("bram", "ada", "spy")] == [422] * 3
    go(pat, "imp")
    assert pat.attempt("turn", who="ada").status_code == 403
    go(gm, "spy", "ada", "bram", "ada")
    assert turns(gm) == (2, "ada", ["spy", "ada", "bram"])


def test_the_last_to_act_may_name_themselves_to_open_the_next_round(gm):
    go(gm, "bram", "imp", "ada")
    go(gm.seat("Pat", "ada"), "ada")
    assert turns(gm) == (2, "ada", [])


def test_players_see_no_hidden_or_benched_foes_turn(gm):
    pat = gm.seat("Pat", "ada")
    go(gm, "imp", "ada", "spy", "rat")
    assert turns(pat) == (1, None, ["imp", "ada"])
    assert len(pat.get("/log").json["entries"]) == 3
    gm.do("bench", who="imp")
    assert turns(pat) == (1, None, ["ada"])


def test_a_pass_between_hidden_foes_never_begins_a_round(gm):
    go(gm, "ada", "bram", "spy")
    gm.do("delete", who="imp")
    go(gm, "rat")
    assert turns(gm)[0] == 1
    go(gm, "ada")
    assert turns(gm) == (2, "ada", [])


@pytest.mark.parametrize("do", ["end_turns", "scene", "rest", "end_chapter"])
def test_these_end_the_turns_and_undo_brings_them_back(gm, do):
    go(gm, "ada", "bram")
    entry = gm.do(do)["entry"]
    assert gm.table()["turns"] == START
    gm.do("undo", entry=entry)
    assert turns(gm) == (1, "bram", ["ada"])


def test_a_deletion_a_benching_and_a_turn_never_block_each_others_undo(gm):
    go(gm, "imp", "ada")
    deleted, benched = gm.do("delete", who="ada")["entry"], gm.do("bench", who="imp")["entry"]
    assert turns(gm) == (1, None, ["imp"])
    (passed,) = go(gm, "bram")
    for entry in (deleted, benched, passed):
        gm.do("undo", entry=entry)
    assert turns(gm) == (1, "ada", ["imp"])


def test_a_later_turn_stands_in_the_way_of_an_earlier_one(gm):
    first, second = go(gm, "ada", "ada")
    assert gm.attempt("undo", entry=first).json["later"] == [second]


def test_turns_and_tags_travel_in_a_file(gm):
    go(gm, "ada", "spy")
    gm.do("tag", who="spy", name="Prone")
    there = ApiSeat.at_new_table(gm.client, gm.table())
    assert (turns(there), tags(there, "spy")) == ((1, "spy", ["ada"]), ["Prone"])


def test_a_tag_ends_when_it_says_but_not_on_the_bench(gm):
    for name, until in (("Prone", "scene"), ("Blessed", "scene"), ("blessed", "session"), ("Cursed", None)):
        gm.do("tag", who=["ada", "cy"], name=name, until=until)
    gm.do("scene", continuing=True)
    assert tags(gm, "ada") == ["Prone", "blessed", "Cursed"]
    gm.do("end_chapter")
    assert tags(gm, "ada") == ["blessed", "Cursed"]
    gm.do("new_session")
    assert (tags(gm, "ada"), tags(gm, "cy")) == (["Cursed"], ["Prone", "blessed", "Cursed"])


def test_players_see_the_tags_of_a_foe_whose_name_they_see(gm):
    pat = gm.seat("Pat", "ada")
    gm.do("tag", who=["spy", "imp"], name="Prone", until="scene")
    assert tags(pat, "imp") == ["Prone"]
    assert pat.get("/log").json["entries"][0]["steps"] == ["Imp is tagged “Prone”, for this scene."]


def test_no_other_seat_sees_a_secret_roll_or_its_undoing(gm):
    done = gm.do("roll", dice="pool", secret=True)
    assert "secretly rolls" in done["steps"][0]
    gm.do("undo", entry=done["entry"])
    assert gm.seat("Pat", "ada").get("/log").json["entries"] == []
