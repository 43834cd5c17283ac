"""R5: the titles of what the clock begins, and the table's notes."""

import pytest


def titles(seat):
    return {unit: title for unit, title in seat.table()["clock"]["titles"].items() if title}


@pytest.mark.parametrize(
    ("move", "unit", "step"),
    [
        ("scene", "scene", "It has a title: The nave."),
        ("new_session", "session", "It has a title: The nave."),
        ("end_chapter", "chapter", "Chapter 3 has a title: The nave."),
    ],
)
def test_a_move_titles_what_it_begins_and_the_next_starts_without_one(gm, move, unit, step):
    ann = gm.seat("Ann", "ada")
    gm.do(move, title=" The  nave ")
    assert titles(ann) == {unit: "The nave"}
    assert step in ann.get("/log").text
    gm.do(move)
    assert titles(ann) == {}


def test_a_chapters_end_drops_the_scenes_title_and_keeps_the_sessions(gm):
    gm.do("new_session", title="Low tide")
    gm.do("scene", title="The nave")
    gm.do("end_chapter")
    assert titles(gm) == {"session": "Low tide"}


def test_a_title_is_no_longer_than_a_name(gm):
    assert gm.attempt("scene", title="x" * 121).status_code == 422


def test_a_scene_is_undone_without_touching_a_later_sessions_title(gm):
    scene = gm.do("scene", title="The nave")["entry"]
    gm.do("edit", set={"clock.titles.session": "Low tide"})
    gm.do("undo", entry=scene)
    assert titles(gm) == {"session": "Low tide"}


def test_a_title_given_afterwards_does_not_outlive_the_undoing_of_its_scene(gm):
    scene = gm.do("scene")["entry"]
    gm.do("edit", set={"clock.titles.scene": "The nave"})
    assert gm.attempt("undo", entry=scene).status_code == 409
    gm.do("undo", entry=scene, with_later=True)
    assert titles(gm) == {}


def test_players_read_the_notes_but_not_the_gms_and_write_neither(gm):
    ann = gm.seat("Ann", "ada")
    gm.do("edit", set={"notes": "Low tide", "gm_notes": "A mimic"})
    assert (gm.table()["gm_notes"], ann.table()["notes"]) == ("A mimic", "Low tide")
    assert "gm_notes" not in ann.table()
    assert "GM's notes" not in ann.get("/log").text
    assert ann.attempt("edit", set={"notes": ""}).status_code == 403
