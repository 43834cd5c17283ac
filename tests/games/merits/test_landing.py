"""M5."""

import pytest

from tests.playing import Game, merits, named

SALTS = named("salts", antidote=True)


def test_all_of_the_harm_goes_on_one_merit_and_what_does_not_fit_is_discarded():
    game = Game(merits=merits(named("wit", marked=2), named("dog")))
    assert "Wit has room for only 3 of the 5 boxes. The rest is discarded." in game.do(
        "harm", level="major", merit="wit"
    )
    assert game.marks() == {"wit": 5}


def test_the_merit_must_be_theirs_and_have_an_open_box():
    game = Game(merits=merits(named("wit", marked=5), named("dog")))
    assert game.refused("harm", level="medium", merit="wit") == "Ada's Wit has no open box."
    assert game.refused("harm", level="medium", merit="axe") == "Ada has no merit “axe”."


@pytest.mark.parametrize(("merit", "marks"), [("dog", {"dog": 1}), ("wit", {"wit": 3})])
def test_targeted_harm_goes_to_its_target_or_is_turned_for_2_more(merit, marks):
    game = Game(merits=merits(injured_this_session=True))
    game.do("harm", level="medium", target="dog")
    game.answer(merit=merit)
    assert game.marks() == marks


def test_a_target_must_be_on_the_victims_sheet():
    assert Game(merits=merits()).refused("harm", level="limited", target="axe") == "Ada has no merit “axe”."


@pytest.mark.parametrize("target", ["dog", "salts"])
def test_a_target_that_harm_cannot_land_on_is_ignored(target):
    game = Game(merits=merits(named("wit"), named("dog", burned=5), SALTS))
    steps = game.do("harm", level="medium", target=target, merit="wit")
    assert f"It is aimed at {target.capitalize()}, where harm cannot land, so the aim is ignored." in steps
    assert game.marks() == {"wit": 1}


def test_harm_of_0_boxes_marks_nothing_even_when_turned_and_needs_no_choice():
    game = Game(merits=merits())
    game.do("harm", level="limited")
    assert game.do("harm", level="limited", target="dog", merit="wit")[-1] == "It marks nothing."
    assert (game.marks(), game.ada.waiting) == ({}, ())


def test_harm_on_one_with_no_open_box_needs_no_choice_and_still_has_its_side_effect():
    game = Game(merits=merits(named("wit", marked=5), SALTS))
    game.do("harm", level="major", types=["cold"], six=True)
    assert (game.marks(), game.ada.waiting, game.ada.merits.effects) == ({"wit": 5}, (), ("frozen",))


@pytest.mark.parametrize(
    ("hit", "suggested"),
    [({"boxes": 1, "target": "dog"}, "dog"), ({"boxes": 3}, "axe"), ({"boxes": 4}, "pin")],
)
def test_the_suggestion_is_the_target_or_the_roomiest_if_it_stays_usable_or_else_the_fullest(hit, suggested):
    tracks = (named("wit", marked=5), named("dog", marked=2), named("axe", boxes=4), named("pin", boxes=2), SALTS)
    assert Game(merits=merits(*tracks)).preview("harm", **hit).offers["ada"].suggested.id == suggested
