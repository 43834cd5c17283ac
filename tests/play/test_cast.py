"""Characters joining and leaving."""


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
