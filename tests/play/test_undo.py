"""G7: undo puts back exactly what an entry changed."""

from itertools import permutations

import pytest

from tests.tables import game


def hit(seat, who="ada", **spread):
    return seat.do("damage", who=who, deals={"mind": sum(spread.values())}, spread=spread)["entry"]


def damage(gm, attribute):
    return gm.sheet("ada")["trine"]["damage"][attribute]


def blockers(seat, entry):
    reply = seat.attempt("undo", entry=entry)
    assert reply.status_code == 409, reply.text
    return reply.json["later"]


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("delete", {"who": ["abbot", "ada", "door"]}),
        ("copy", {"who": "eel", "count": 3}),
        ("add_character", {"character": {"name": "Eve"}}),
        ("remove", {"who": "ada", "path": "merits.tracks.lungs"}),
        ("reorder", {"who": "ada", "path": "merits.tracks.cloak", "by": 2}),
        ("reorder", {"path": "characters.door", "by": -3}),
        ("edit", {"who": "ada", "set": {"merits": None}}),
        ("edit", {"set": {"name": "New", "settings.harm_boxes.high": 3, "settings.damage_types": ["fire"]}}),
        ("night", {}),
        ("end_chapter", {}),
        ("burn", {"who": "door", "merit": "oak", "by": 8}),
    ],
)
def test_undo_restores_the_table_and_undoing_it_is_redo(gm, do, fields):
    before = game(gm.table())
    gm.do(do, **fields)
    after = game(gm.table())
    assert after != before
    for entry, expected in enumerate((before, after, before), 1):
        gm.do("undo", entry=entry)
        assert game(gm.table()) == expected


def test_an_undo_tells_what_it_undid_and_not_the_reminders(gm):
    pat = gm.seat("Pat", "ada")
    sent = pat.do("damage", who="bram", deals={"body": 1})["steps"][0]
    gm.do("night")
    assert not any("waiting" in step or "antidote" in step for step in gm.do("undo", entry=2)["steps"])
    assert pat.do("undo", entry=1)["steps"] == [f"Undone: {sent}"]
    assert pat.do("undo", entry=4)["steps"] == [f"Redone: {sent}"]


def test_the_undo_of_an_edit_tells_each_value(gm):
    gm.do("edit", who="ada", set={"pulp.stress": 0, "pulp.xp": 9})
    assert gm.do("undo", entry=1)["steps"] == [
        "Undone: Ada Quill, by hand: Stress 1 → 0.",
        "Undone: Ada Quill, by hand: experience 3 → 9.",
    ]


def test_a_blocked_undo_names_what_is_in_the_way_and_with_later_takes_only_that(gm):
    first, _, chained, further = hit(gm, REA=1), hit(gm, KNO=1), hit(gm, REA=1, QUI=1), hit(gm, QUI=1)
    assert blockers(gm, first) == [chained, further]
    assert "entry 3 (Ada Quill" in gm.attempt("undo", entry=first).json["detail"]
    together = gm.do("undo", entry=first, with_later=True)["entry"]
    assert [damage(gm, each) for each in ("REA", "KNO", "QUI")] == [0, 1, 0]
    assert "already been undone" in gm.attempt("undo", entry=chained).json["detail"]
    gm.do("undo", entry=together)
    assert [damage(gm, each) for each in ("REA", "KNO", "QUI")] == [2, 1, 2]


def test_a_later_entry_and_its_undo_cancel_out_until_it_is_redone(gm):
    first, second = hit(gm, REA=1), hit(gm, REA=2)
    undo = gm.do("undo", entry=second)["entry"]
    assert gm.post("/actions?preview=1", {"do": "undo", "entry": first}).status_code == 200
    gm.do("undo", entry=undo)
    assert blockers(gm, first) == [second]


def test_entries_that_happen_to_restore_a_value_still_stand_in_the_way(gm):
    hit(gm, REA=1)
    hit(gm, REA=1)
    gm.do("heal", who="ada", points={"REA": 1})
    assert blockers(gm, 1) == [2, 3]


def test_a_redo_is_blocked_by_what_came_after_the_undo(gm):
    undo = gm.do("undo", entry=hit(gm, REA=1))["entry"]
    later = hit(gm, REA=2)
    assert blockers(gm, undo) == [later]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"trine.base.REA": 6}, {"trine.damage.REA": 1}),
        ({"merits.tracks.cloak.marked": 1}, {"merits.tracks.cloak.name": "Cape"}),
        ({"pulp.stress": 2}, {"pulp": None}),
    ],
)
def test_an_attribute_a_merit_and_what_a_part_holds_are_each_one_value(gm, first, second):
    for values in (first, second):
        gm.do("edit", who="ada", set=values)
    assert blockers(gm, 1) == [2]


def test_a_hit_that_waited_is_undone_only_with_its_answer_and_undoing_the_answer_makes_it_wait_again(gm):
    gm.do("damage", who="ada", deals={"mind": 2})
    waiting = gm.sheet("ada")["waiting"]
    gm.do("answer", who="ada", waiting=waiting[0]["id"], auto=True)
    assert blockers(gm, 1) == [2]
    gm.do("undo", entry=2)
    assert gm.sheet("ada")["waiting"] == waiting


def test_undoing_a_death_brings_back_every_box_and_what_was_waiting(gm):
    gm.do("burn", who="cosima", merit="picks", by=3)
    gm.do("damage", who="cosima", deals={"mind": 1})
    before = gm.sheet("cosima")
    fatal = gm.do("mark", who="cosima", merit="tongue", by=5)
    assert gm.sheet("cosima")["merits"]["state"] == "dead"
    gm.do("undo", entry=fatal["entry"])
    assert gm.sheet("cosima") == before


def test_a_deleted_characters_entry_is_undone_only_with_the_deletion(gm):
    start = game(gm.table())
    hit(gm, REA=1)
    gm.do("delete", who="ada")
    assert blockers(gm, 1) == [2]
    gm.do("undo", entry=1, with_later=True)
    assert game(gm.table()) == start


def test_undoing_a_reordering_keeps_later_marks_and_merits(gm):
    gm.do("reorder", who="ada", path="merits.tracks.cloak", by=2)
    gm.do("mark", who="ada", merit="cloak", by=1)
    gm.do("add", who="ada", to="merits.tracks", item={"id": "rope", "name": "Rope"})
    gm.do("undo", entry=1)
    tracks = [(merit["id"], merit["marked"]) for merit in gm.sheet("ada")["merits"]["tracks"]]
    assert tracks == [("cloak", 3), ("lungs", 0), ("otter", 0), ("rope", 0)]


def test_the_clock_is_undone_counter_by_counter(gm):
    for do in ("new_session", "scene", "scene"):
        gm.do(do)
    assert blockers(gm, 2) == [3]
    gm.do("undo", entry=1)
    assert gm.table()["clock"].items() >= {"chapter": 2, "session": 3, "scene": 9}.items()


def test_undo_goes_by_the_stored_values_and_not_by_todays_house_rules(gm):
    gm.do("harm", who="ada", level="high", merit="lungs")
    gm.do("edit", set={"settings.harm_boxes.high": 1})
    gm.do("undo", entry=1)
    assert gm.sheet("ada")["merits"]["tracks"][1]["marked"] == 0


def test_stress_in_a_new_box_blocks_undoing_the_courage_that_gave_it_and_other_parts_do_not(gm):
    gm.do("edit", who="cosima", set={"pulp.abilities.courage": "great"})
    gm.do("defeat", who="cosima", stress=2)
    gm.do("mark", who="cosima", merit="tongue", by=1)
    assert blockers(gm, 1) == [2]


def test_a_foes_defeat_blocks_undoing_the_marks_that_it_rests_on(gm):
    gm.do("edit", who="door", set={"merits.tracks": [{"id": id, "name": id} for id in ("oak", "iron")]})
    for merit in ("oak", "iron"):
        gm.do("mark", who="door", merit=merit, by=5)
    assert blockers(gm, 2) == [3]
    gm.do("undo", entry=2, with_later=True)
    assert gm.sheet("door")["merits"]["state"] == "active"


def test_a_hit_that_waits_blocks_undoing_the_return_that_let_it(gm):
    gm.do("retire", who="ada")
    gm.do("edit", who="ada", set={"pulp.state": "active"})
    gm.do("damage", who="ada", deals={"mind": 1})
    assert blockers(gm, 2) == [3]


def test_undo_can_bring_back_an_odd_sheet_that_was_set_by_hand(gm):
    for state in ("defeated", "active"):
        gm.do("edit", who="door", set={"merits.state": state})
    hit(gm, REA=1)
    gm.do("undo", entry=2)
    assert gm.sheet("door")["merits"]["state"] == "defeated"


def test_an_aspect_on_a_newcomer_blocks_undoing_their_arrival_and_other_entries_do_not(gm):
    gm.do("add_character", character={"id": "eve", "name": "Eve"})
    hit(gm, REA=1)
    gm.do("aspect", name="Fog", on=["eve"])
    assert blockers(gm, 1) == [3]


def test_a_player_undoes_their_own_entries_together_and_nobody_elses(gm):
    pat = gm.seat("Pat", "ada")
    gms, first, _ = hit(gm, KNO=1), hit(pat, REA=1), hit(pat, REA=1)
    assert pat.attempt("undo", entry=gms).status_code == 403
    pat.do("undo", entry=first, with_later=True)
    assert (damage(gm, "KNO"), damage(gm, "REA")) == (1, 0)


def test_a_player_cannot_undo_along_with_another_seats_later_entry(gm):
    pat = gm.seat("Pat", "ada")
    first, _ = hit(pat, REA=1), hit(gm, REA=1)
    assert pat.attempt("undo", entry=first).json["detail"].endswith("The GM can undo them together.")
    assert pat.attempt("undo", entry=first, with_later=True).status_code == 403
    assert damage(gm, "REA") == 2


def test_a_player_cannot_redo_what_the_gm_undid(gm):
    pat = gm.seat("Pat", "ada")
    undo = gm.do("undo", entry=hit(pat, REA=1))["entry"]
    assert pat.attempt("undo", entry=undo).status_code == 403


def test_only_the_gear_is_in_the_way_of_its_damage_type_and_all_else_stays(gm):
    gm.do("add", to="settings.damage_types", item={"name": "rust"})
    gm.do("edit", who="ada", set={"trine.armor.robe.name": "Shift"})
    gm.do("edit", who="ada", set={"trine.armor.robe.against.rust": 1})
    for _ in range(5):
        gm.do("award", who=["ada", "bram"], xp=1)
        gm.do("edit", set={"settings.advance_cost": 6 + gm.table()["revision"] % 4})
    gm.do("add", who="bram", to="trine.weapons", item={"name": "Nail", "deals": {"rust": 1}})
    reply = gm.attempt("undo", entry=1).json
    assert reply["later"] == [3, 14]
    assert reply["detail"].startswith("Later entries depend on this one: entry 3 (")
    gm.do("undo", entry=1, with_later=True)
    assert (gm.sheet("ada")["pulp"]["xp"], gm.sheet("ada")["trine"]["armor"][1]["name"]) == (8, "Shift")


def test_only_the_stress_that_no_longer_fits_is_in_the_way_of_the_courage(gm):
    gm.do("edit", who="bram", set={"pulp.abilities.courage": "great"})
    for _ in range(4):
        gm.do("nudge", who="bram", path="pulp.stress", by=1)
        gm.do("award", who="bram", xp=1)
    assert blockers(gm, 1) == [8]


def test_a_deletion_is_in_the_way_of_an_aspect_that_would_return_to_that_character(gm):
    gm.do("aspect", name="Fog", on=["door"])
    gm.do("remove", path=f"aspects.{gm.table()['aspects'][-1]['id']}")
    gm.do("delete", who="door")
    hit(gm, REA=1)
    assert blockers(gm, 2) == [3]


def test_every_entry_that_would_go_is_listed(gm):
    for _ in range(9):
        gm.do("award", who="ada", xp=1)
    assert gm.attempt("undo", entry=1).json["detail"].endswith("; entries 7, 8 and 9. They can be undone together.")


def test_undoing_a_redo_is_blocked_by_a_later_undo_of_the_same_entry(gm):
    gm.do("roll")
    for entry in (1, 2, 1):
        gm.do("undo", entry=entry)
    assert blockers(gm, 3) == [4]


@pytest.mark.parametrize("order", list(permutations((1, 2, 3))))
def test_deletions_undone_in_any_order_put_everyone_back_in_their_place(gm, order):
    start = game(gm.table())
    for id in ("bram", "cosima", "ada"):
        gm.do("delete", who=id)
    for entry in order:
        gm.do("undo", entry=entry)
    assert game(gm.table()) == start


def test_a_deleted_merit_returns_to_its_place_once_its_move_is_undone(gm):
    start = game(gm.table())
    gm.do("reorder", who="ada", path="merits.tracks.cloak", by=2)
    gm.do("remove", who="ada", path="merits.tracks.cloak")
    for entry in (1, 2):
        gm.do("undo", entry=entry)
    assert game(gm.table()) == start


def wolves(gm):
    return [who["name"] for who in gm.table()["characters"] if who["name"].startswith("Wolf")]


def test_a_foe_who_returns_to_find_its_number_taken_gets_the_next(gm):
    gm.do("add_character", character={"id": "wolf", "name": "Wolf", "kind": "npc"}, count=3)
    gm.do("delete", who=gm.table()["characters"][-2]["id"])
    gm.do("copy", who="wolf")
    assert gm.do("undo", entry=2)["steps"][-1] == "There is another Wolf 2 now, so this one is called Wolf 4."
    assert wolves(gm) == ["Wolf", "Wolf 4", "Wolf 3", "Wolf 2"]


def test_a_foe_whose_renaming_is_undone_gets_the_next_number_if_its_own_is_taken(gm):
    gm.do("add_character", character={"id": "wolf", "name": "Wolf", "kind": "npc"}, count=2)
    gm.do("edit", who=gm.table()["characters"][-1]["id"], set={"name": "Alpha"})
    gm.do("copy", who="wolf")
    gm.do("undo", entry=2)
    assert wolves(gm) == ["Wolf", "Wolf 3", "Wolf 2"]


def test_foes_that_were_given_one_name_keep_it_when_they_return(gm):
    for id in ("eel", "door"):
        gm.do("edit", who=id, set={"name": "Wolf"})
    for id in ("eel", "door"):
        gm.do("delete", who=id)
    for entry in (3, 4):
        gm.do("undo", entry=entry)
    assert wolves(gm) == ["Wolf", "Wolf"]


def test_a_heros_return_does_not_tell_that_a_hidden_foe_has_their_name(gm):
    pat = gm.seat("Pat", "ada")
    pat.do("delete", who="ada")
    gm.do("edit", who="eel", set={"name": "Ada Quill"})
    pat.do("undo", entry=1)
    assert pat.sheet("ada")["name"] == "Ada Quill"
