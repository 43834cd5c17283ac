"""A character means the same at another table."""

import pytest

from tests.tables import ApiSeat, game

LIGHT = {"name": "light", "aspect": "spirit", "short": "Li", "opposite": "dark"}
DREAD = {"name": "dread", "side_effect": {"name": "shaken", "text": "", "lasting": True}}
HOME = {
    "damage_types": ["fire", LIGHT, {"name": "dark", "aspect": "spirit"}, {"name": "unused"}],
    "harm_types": [DREAD, "rot", "unused", {"name": "flame", "side_effect": {"name": "alight"}}],
}
EVE = {
    "id": "eve",
    "name": "Eve",
    "trine": {"armor": [{"name": "Veil", "against": {"light": 2}}]},
    "merits": {"resists": ["flame"], "effects": ["shaken"], "poisons": [{"name": "Mould", "harm": "rot"}]},
}


def new_table(app, **fields):
    return ApiSeat.at_new_table(app.test_client(), {"name": "T"} | fields)


def names(gm, family):
    return [kind["name"] for kind in gm.table()["settings"][f"{family}_types"]]


def test_a_character_brings_the_types_that_they_need_and_no_others_in_one_entry(app):
    gm = new_table(app, settings={"damage_types": []})
    before = game(gm.table())
    done = gm.do("import_character", character=EVE, settings=HOME)
    assert (names(gm, "damage"), names(gm, "harm")) == (["light", "dark"], ["dread", "rot"])
    blow = gm.post("/actions?preview=1", {"do": "damage", "who": "eve", "deals": {"dark": 1}})
    assert blow.json["steps"][1] == "1 Dark, +2 for Veil's Light armor: 3 Spirit damage."
    gm.do("undo", entry=done["entry"])
    assert game(gm.table()) == before


def test_the_tables_own_types_win_and_the_gm_is_told_where_they_differ(app):
    gm = new_table(app, settings={"damage_types": ["Light"], "harm_types": ["dread"]})
    steps = gm.do("import_character", character=EVE, settings=HOME)["steps"]
    assert "Light damages the Body here, and not the Spirit." in steps
    assert (names(gm, "damage"), gm.table()["settings"]["harm_types"][0]["side_effect"]) == (["light", "dark"], None)


def test_a_type_arrives_without_a_short_form_or_an_opposite_that_is_taken(app):
    gm = new_table(app, settings={"damage_types": [{"name": "lime", "short": "LI", "opposite": "dark"}, "dark"]})
    steps = gm.do("import_character", character=EVE, settings=HOME)["steps"]
    assert gm.table()["settings"]["damage_types"][2] == LIGHT | {"short": "", "opposite": None}
    assert "It has no opposite here, since Dark already has one." in steps


def test_a_hidden_foes_types_do_not_name_it_and_only_the_gm_imports(app):
    gm = new_table(app)
    pat = gm.seat("Pat")
    assert pat.attempt("import_character", character=EVE, settings=HOME).status_code == 403
    gm.do("import_character", character=EVE | {"kind": "npc"}, settings=HOME)
    assert "Eve" not in pat.get("/log").text


def bruised(session):
    return {"id": "eve", "name": "Eve", "pulp": {"xp": 5, "conditions": {"bruised": {"session": session}}}}


@pytest.mark.parametrize(
    ("suffered", "theirs", "ours", "heals"), [(2, 2, 1, False), (2, 3, 1, True), (2, 2, 9, False), (1, 2, 9, True)]
)
def test_a_condition_is_as_old_as_it_was(app, suffered, theirs, ours, heals):
    gm = new_table(app, clock={"session": ours})
    gm.do("import_character", character=bruised(suffered), clock={"session": theirs})
    gm = ApiSeat.at_new_table(gm.client, gm.table())
    gm.do("advance", who="eve")
    gm.do("end_chapter")
    assert (not gm.sheet("eve")["pulp"]["conditions"]) == heals


def test_a_condition_added_from_a_session_still_to_come_is_from_this_one(app):
    gm = new_table(app)
    gm.do("add_character", character=bruised(2))
    assert gm.sheet("eve")["pulp"]["conditions"]["bruised"]["session"] == 1


def test_stress_that_this_tables_rules_have_no_box_for_is_dropped(app):
    pulp = {"abilities": {"courage": "great"}, "stress": 3, "conditions": {"bruised": {"impairs": "courage"}}}
    gm = new_table(app, settings={"impaired_courage_shrinks_stress": True})
    gm.do("import_character", character={"id": "eve", "name": "Eve", "pulp": pulp}, settings={})
    assert gm.sheet("eve")["pulp"]["stress"] == 1
