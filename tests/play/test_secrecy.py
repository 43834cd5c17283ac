"""What players learn as the GM hides, shows and renames a foe. The twin tables hold what stays secret throughout."""

import re

import pytest

from tests.tables import ApiSeat, example

FOE = {
    "id": "zq",
    "name": "Zq the Unseen",
    "kind": "npc",
    "trine": {"base": {"STR": 77, "REA": 77}},
    "merits": {"tracks": [{"name": "Zq balm", "antidote": True}]},
}


@pytest.fixture
def gm(app):
    file = example()
    file["characters"].append(FOE)
    return ApiSeat.at_new_table(app.test_client(), file)


@pytest.fixture
def pat(gm):
    return gm.seat("Pat", "ada")


def steps(seat):
    return [step for line in seat.get("/log").json["entries"] for step in line["steps"]]


def leaks(*texts):
    return re.findall(r"(?i).{0,30}(?:zq|\b7[4-8]\b).{0,30}", str(texts))


def test_an_entry_that_is_all_secret_is_refused_to_a_players_undo_as_if_it_had_not_been(gm, pat):
    absent = pat.attempt("undo", entry=1).json
    gm.do("copy", who="zq")
    assert (pat.attempt("undo", entry=1).json, steps(pat)) == (absent, [])


def test_a_foe_shown_by_name_has_a_word_for_how_it_fares_and_no_numbers(gm, pat):
    gm.do("mark", who="abbot", merit="crozier", by=6)
    glimpse = {"id": "abbot", "name": "The Drowned Abbot", "kind": "npc", "shown": "name", "faring": "badly hurt"}
    assert (pat.sheet("abbot"), steps(pat)) == (glimpse, [])


def test_the_gms_notes_come_back_unseen_when_a_player_undoes_a_deletion(gm, pat):
    pat.do("delete", who="ada")
    pat.do("undo", entry=1)
    assert "brother" in gm.sheet("ada")["gm_notes"]
    assert "brother" not in pat.get("/log").text


def test_hiding_a_foe_again_takes_it_out_of_old_entries_repeated_replies_and_errors(gm, pat):
    gm.do("edit", who="zq", set={"shown": "everything"})
    hit, key = {"do": "damage", "who": ["zq", "ada"], "deals": {"mind": 1}}, {"Idempotency-Key": "tap"}
    assert leaks(pat.post("/actions", hit, key).json)
    gm.do("answer", who="zq", waiting=gm.sheet("zq")["waiting"][0]["id"], auto=True)
    gm.do("edit", who="zq", set={"shown": "nothing"})
    again, undo = pat.post("/actions", hit, key).json, pat.attempt("undo", entry=2, with_later=True)
    assert (again["entry"], undo.status_code) == (2, 403)
    assert not leaks(again, undo.json, pat.table(), steps(pat))


@pytest.mark.parametrize("shown", ["name", "everything"])
def test_a_foe_renamed_before_it_is_shown_keeps_its_old_name_out_of_the_log(gm, pat, shown):
    gm.do("aspect", name="Fog", on=["zq", "ada"])
    gm.do("damage", who="zq", deals={"mind": 1}, auto=True)
    gm.do("edit", who="zq", set={"name": "A stranger", "notes": "Hooded", "shown": shown})
    gm.do("undo", entry=1)
    gm.do("undo", entry=4)
    gm.do("aspect", name="Rain", on=["zq"])
    assert {"It is on Ada Quill.", "It is on A stranger."} <= set(steps(pat))
    assert not leaks(steps(pat))


@pytest.mark.parametrize("namesake", ["ada", "abbot"])
def test_someone_else_taking_a_foes_secret_name_does_not_show_its_past(gm, pat, namesake):
    gm.do("damage", who="zq", deals={"mind": 1}, auto=True)
    gm.do("edit", who="zq", set={"name": "A stranger", "shown": "everything"})
    (pat if namesake == "ada" else gm).do("edit", who=namesake, set={"name": "Zq the Unseen"})
    assert pat.get("/log?who=zq").json["entries"] == []
    assert 1 not in [line["entry"] for line in pat.get("/log").json["entries"]]


def test_a_deleted_foes_past_stays_secret_from_its_namesake(gm, pat):
    gm.do("damage", who="zq", deals={"mind": 1}, auto=True)
    gm.do("edit", who="zq", set={"name": "A stranger", "shown": "everything"})
    gm.do("delete", who="zq")
    pat.do("add_character", character={"name": "Zq the Unseen"})
    assert [line["entry"] for line in pat.get("/log").json["entries"]] == [4, 3]


def test_a_step_about_a_hero_and_a_hidden_foe_is_not_shown_by_the_hero_taking_the_foes_name(gm, pat):
    gm.do("night")
    assert any(step.startswith("Zq the Unseen holds an antidote") for step in steps(gm))
    gm.do("edit", who="zq", set={"name": "A stranger", "shown": "everything"})
    gm.do("edit", who="bram", set={"name": "Zq the Unseen"})
    assert not any(step.startswith("Zq the Unseen holds") for step in steps(pat))


def test_showing_a_foe_under_the_same_name_shows_its_past(gm, pat):
    gm.do("aspect", name="Fog", on=["zq"])
    gm.do("edit", who="zq", set={"shown": "name"})
    assert "It is on Zq the Unseen." in steps(pat)


def test_a_blocked_undo_does_not_name_entries_that_the_player_cannot_read(gm, pat):
    pat.do("damage", who="abbot", deals={"mind": 1})
    gm.do("remove", who="abbot", path=f"waiting.{gm.sheet('abbot')['waiting'][0]['id']}")
    reply = pat.attempt("undo", entry=1).json
    assert reply["detail"] == "Later entries changed the same values. The GM can undo them together."
    assert reply["later"] == []


def test_whoever_hit_a_foe_known_by_name_reads_what_they_sent_and_that_it_landed_and_no_more(gm, pat):
    pat.do("damage", who="abbot", deals={"water": 5})
    gm.do("answer", who="abbot", waiting=gm.sheet("abbot")["waiting"][0]["id"], auto=True)
    assert [entry["steps"] for entry in pat.get("/log").json["entries"]] == [
        ["What was sent to The Drowned Abbot has landed."],
        ["Sent to The Drowned Abbot: 5 Water damage. It waits for an answer."],
    ]


def test_a_deleted_foe_stays_in_the_log_as_it_was_last_shown(gm, pat):
    gm.do("mark", who="abbot", merit="crozier", by=1)
    gm.do("delete", who="abbot")
    assert steps(pat) == ["The Drowned Abbot is removed from the table."]


@pytest.mark.parametrize(("shown", "refusal"), [("nothing", 422), ("everything", 403)])
def test_a_hero_who_becomes_an_npc_is_lost_to_their_player(gm, pat, shown, refusal):
    pat.do("concede", who="ada")
    gm.do("edit", who="ada", set={"kind": "npc", "shown": shown})
    assert ("Ada" in pat.get().text + pat.get("/log").text) == (shown == "everything")
    assert [pat.attempt("retire", who="ada").status_code, pat.attempt("undo", entry=1).status_code] == [refusal, 403]


def test_a_player_cannot_undo_their_hit_on_a_foe_who_is_hidden_since(gm, pat):
    pat.do("damage", who="abbot", deals={"mind": 1})
    gm.do("edit", who="abbot", set={"shown": "nothing"})
    assert pat.attempt("undo", entry=1).status_code == 403


def test_a_players_edit_touches_no_other_sheet(app):
    foe = FOE | {"pulp": {"may_push_on": True}}
    gm = ApiSeat.at_new_table(app.test_client(), {"name": "T", "characters": [{"id": "ada", "name": "Ada"}, foe]})
    before = gm.sheet("zq")
    gm.seat("Pat", "ada").do("edit", who="ada", set={"notes": "Mine"})
    assert gm.sheet("zq") == before
