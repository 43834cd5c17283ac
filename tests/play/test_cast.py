"""Characters joining and leaving."""

import pytest


def newest(seat):
    return seat.table()["characters"][-1]


def test_a_new_character_goes_last_with_the_tables_parts_unless_they_bring_or_ask_for_others(gm):
    gm.do("edit", set={"settings.parts": ["merits", "pulp"]})
    parts = []
    for fields in ({}, {"parts": ["trine"]}, {"character": {"name": "Eve", "pulp": {}}}):
        gm.do("add_character", **{"character": {"name": "Eve"}} | fields)
        parts.append([part for part in ("trine", "merits", "pulp") if part in newest(gm)])
    assert parts == [["merits", "pulp"], ["trine"], ["pulp"]]


def test_foes_are_added_from_a_stat_block_in_numbered_copies(gm):
    gm.do("add_character", character={"name": "Rat", "kind": "npc"}, stat_block="B2(1/2/4)", count=3)
    assert [who["name"] for who in gm.table()["characters"][6:]] == ["Rat", "Rat 2", "Rat 3"]
    assert newest(gm)["trine"]["base"]["AGI"] == 4


def test_a_new_character_never_takes_an_id_that_is_or_was_in_use(gm):
    gm.do("delete", who="bram")
    for id in ("ada", "bram", "eve"):
        gm.do("add_character", character={"id": id, "name": "Eve"})
        assert (newest(gm)["id"] == id) == (id == "eve")
    assert gm.sheet("ada")["name"] == "Ada Quill"


def test_an_unsound_character_is_refused(gm):
    reply = gm.attempt("add_character", character={"name": "Eve", "pulp": {"stress": 2}})
    assert "too few for 2 Stress" in reply.json["detail"]


def test_a_copy_takes_the_lowest_free_number_and_nothing_that_waits(gm):
    gm.do("damage", who="eel", deals={"body": 1})
    gm.do("copy", who="eel", count=2)
    gm.do("delete", who=gm.table()["characters"][6]["id"])
    gm.do("copy", who=newest(gm)["id"])
    assert (newest(gm)["name"], newest(gm)["waiting"]) == ("Crypt eel 2", [])
    assert newest(gm)["merits"] == gm.sheet("eel")["merits"]


def test_the_deleted_leave_the_scenes_aspects(gm):
    gm.do("delete", who=["abbot", "eel"])
    assert [who["id"] for who in gm.table()["characters"]] == ["ada", "bram", "cosima", "door"]
    assert gm.table()["aspects"][0]["on"] == ["ada"]


def test_a_player_plays_the_character_that_they_add_and_cannot_pick_its_id(gm):
    pat = gm.seat("Pat")
    pat.do("add_character", character={"id": "eve", "name": "Eve"})
    assert newest(pat)["id"] != "eve"
    assert pat.attempt("concede", who=newest(pat)["id"]).status_code == 200


def names(seat):
    return [who["name"] for who in seat.table()["characters"][6:]]


def add_foes(gm, name, count=1, **options):
    gm.do("add_character", character={"name": name, "kind": "npc"}, count=count, **options)


def test_a_second_pack_is_numbered_on_from_the_first(gm):
    add_foes(gm, "Wolf", 3)
    add_foes(gm, "wolf", 2)
    assert names(gm) == ["Wolf", "Wolf 2", "Wolf 3", "wolf 4", "wolf 5"]


def test_one_alone_is_numbered_only_when_that_is_asked_for(gm):
    for numbered in (True, True, False):
        add_foes(gm, "Wolf", numbered=numbered)
    assert names(gm) == ["Wolf", "Wolf 2", "Wolf"]


@pytest.mark.parametrize(
    ("name", "copies"),
    [
        ("Unit 731", ["Unit 731 2", "Unit 731 3"]),
        ("Agent 47", ["Agent 47 2", "Agent 47 3"]),
        ("Agent 007", ["Agent 007 2", "Agent 007 3"]),
        ("Wolf 5", ["Wolf 6", "Wolf 7"]),
        ("x" * 117 + " yz", ["x" * 117 + " 2", "x" * 117 + " 3"]),
    ],
)
def test_a_copy_keeps_the_number_that_is_part_of_its_name(gm, name, copies):
    add_foes(gm, name, 2)
    gm.do("copy", who=newest(gm)["id"])
    assert names(gm) == [name, *copies]


def test_a_heros_name_does_not_give_away_a_hidden_namesake(gm):
    add_foes(gm, "Vampire Lord")
    pat = gm.seat("Pat")
    pat.do("add_character", character={"name": "Vampire Lord"}, numbered=True)
    assert newest(pat)["name"] == "Vampire Lord"


def test_a_fresh_copy_is_unhurt_in_every_game_and_a_plain_one_is_not(gm):
    whole = {"trine": {"base": {"STR": 5}}, "merits": {"resists": ["cold"]}, "pulp": {"abilities": {"courage": "good"}}}
    hide = {"id": "hide", "name": "Hide", "boxes": 2}
    wounds = {"state": "defeated", "effects": ["frozen"], "poisons": [{"name": "Hemlock"}], "stripped": ["cold"]}
    hurt = {
        "trine": whole["trine"] | {"damage": {"STR": 5}},
        "merits": whole["merits"] | wounds | {"tracks": [hide | {"marked": 1, "burned": 1}]},
        "pulp": whole["pulp"] | {"state": "taken_out", "stress": 2, "conditions": {"bruised": {}}},
    }
    whole["merits"] |= {"tracks": [hide]}
    gm.do("add_character", character={"id": "whole", "name": "Ogre"} | whole)
    gm.do("add_character", character={"id": "hurt", "name": "Troll"} | hurt)
    for fresh, like in ((True, "whole"), (False, "hurt")):
        gm.do("copy", who="hurt", fresh=fresh)
        assert [newest(gm)[part] for part in whole] == [gm.sheet(like)[part] for part in whole]
