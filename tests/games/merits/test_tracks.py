"""M1, M2 and M12."""

import pytest

from tests.playing import Game, merits, named, pc, refusal_of_file

VIAL = named("vial", boxes=2, temporary=True, poison={"name": "Rot"})
SALTS = named("salts", boxes=2, temporary=True, antidote=True)


def boxes(merit):
    return merit.open, merit.marked, merit.burned


def test_a_track_has_1_to_12_boxes_and_usually_5():
    game = Game(merits=merits(named("wit"), named("pin", boxes=1), named("hide", boxes=12)))
    assert [merit.open for merit in game.ada.merits.tracks] == [5, 1, 12]
    assert "the least is 1" in refusal_of_file(merits=merits(named("wit", boxes=0)))
    assert "the most is 12" in refusal_of_file(merits=merits(named("wit", boxes=13)))


def test_no_box_is_both_marked_and_burned():
    assert "too few for 3 marked and 3 burned" in refusal_of_file(merits=merits(named("wit", marked=3, burned=3)))


def test_a_temporary_merit_takes_harm_and_keeps_its_owner_alive_like_any_other():
    game = Game(merits=merits(named("wit", marked=4), named("ward", temporary=True)))
    game.do("harm", level="high", merit="ward")
    game.do("mark", merit="wit", by=1)
    assert (game.marks(), game.ada.merits.state) == ({"wit": 5, "ward": 2}, "active")


@pytest.mark.parametrize("doses", [VIAL, SALTS])
def test_harm_never_lands_on_doses(doses):
    game = Game(merits=merits(doses, named("wit"), injured_this_session=True))
    assert "only holds doses" in game.refused("harm", level="medium", merit=doses["id"])
    game.do("harm", level="medium")
    assert game.marks() == {"wit": 1}


def test_marking_and_clearing_stop_at_either_end_and_never_touch_a_burn():
    game = Game(merits=merits(named("wit", burned=1), named("dog")))
    assert game.do("mark", merit="wit", by=9) == [
        "Ada marks 4 boxes of Wit: 4 of 5 marked. With no box open, it cannot be used."
    ]
    assert game.do("mark", merit="wit", by=1) == ["Ada's Wit has no open box."]
    game.do("mark", merit="wit", by=-1)
    assert boxes(game.merit("wit")) == (1, 3, 1)
    game.do("mark", merit="wit", by=-9)
    assert game.do("mark", merit="wit", by=-1) == ["Ada's Wit has no marked box."]
    assert boxes(game.merit("wit")) == (4, 0, 1)


@pytest.mark.parametrize(("by", "after"), [(1, (1, 3, 1)), (3, (0, 2, 3)), (9, (0, 0, 5))])
def test_burning_takes_open_boxes_first_and_then_marked_ones(by, after):
    game = Game(merits=merits(named("wit", marked=3), named("dog")))
    game.do("burn", merit="wit", by=by)
    assert boxes(game.merit("wit")) == after


def test_burning_a_merit_that_is_all_burned_says_so():
    game = Game(merits=merits(named("wit", burned=5), named("dog")))
    assert game.do("burn", merit="wit", by=1) == ["Ada's Wit has no box left to burn."]


def test_restoring_opens_every_burned_box_of_one_merit_and_needs_one_to_open():
    game = Game(merits=merits(named("wit", marked=1, burned=3), named("dog", burned=1)))
    game.do("restore", merit="wit")
    assert (boxes(game.merit("wit")), game.merit("dog").burned) == ((4, 1, 0), 1)
    assert game.refused("restore", merit="wit") == "Ada's Wit has no burned box."


def test_clearing_all_marks_leaves_burns_and_spent_doses_and_revives_a_defeated_npc():
    tracks = (named("wit", marked=3, burned=2), named("dog", marked=5), VIAL | {"marked": 1})
    game = Game(kind="npc", merits=merits(*tracks, state="defeated"), others=[pc("bram", merits=merits())])
    steps = game.do("clear_marks", who=["ada", "bram"])
    assert (steps[0], steps[-1]) == ("Ada clears 8 marked boxes.", "Bram has no marks to clear.")
    assert (game.marks(), game.merit("wit").burned, game.ada.merits.state) == ({"vial": 1}, 2, "active")


@pytest.mark.parametrize(
    ("do", "given", "state"),
    [
        ("mark", {"by": 1}, "dead"),
        ("burn", {"by": 1}, "dead"),
        ("harm", {"level": "medium", "types": ["flame"]}, "dead"),
        ("harm", {"level": "medium", "types": ["flame", "stress"]}, "unstable"),
    ],
)
def test_losing_the_last_open_box_is_warned_of_kills_and_burns_all_but_the_doses(do, given, state):
    game = Game(merits=merits(named("wit", marked=4), named("dog", marked=2, burned=3), VIAL, SALTS))
    game.do(do, merit="wit", **given)
    assert game.outcome.warning == f"This takes Ada's last open box, and leaves them {state}."
    assert game.ada.merits.state == state
    assert [boxes(merit) for merit in game.ada.merits.tracks] == [(0, 0, 5), (0, 0, 5), (2, 0, 0), (2, 0, 0)]


def test_nobody_dies_of_their_last_dose_or_of_having_had_no_open_box():
    game = Game(merits=merits(named("wit", marked=5), SALTS))
    game.do("mark", merit="salts", by=2)
    game.do("burn", merit="wit", by=1)
    assert (game.ada.merits.state, game.outcome.warning) == ("active", "")


@pytest.mark.parametrize("state", ["dead", "unstable"])
def test_they_return_when_every_merit_but_the_doses_has_been_restored(state):
    game = Game(merits=merits(named("wit", burned=5), named("dog", burned=5), VIAL | {"burned": 1}, state=state))
    assert game.do("restore", merit="wit")[-1] == f"Ada is still {state}, with 1 merit to restore."
    assert game.ada.merits.state == state
    game.do("restore", merit="dog")
    assert game.ada.merits.state == "active"


def test_an_npc_is_only_defeated_burns_nothing_and_is_active_once_a_box_is_open():
    game = Game(kind="npc", merits=merits(named("fur", marked=4)))
    game.do("harm", level="major", types=["stress"])
    assert (game.ada.merits.state, boxes(game.merit("fur")), game.outcome.warning) == ("defeated", (0, 5, 0), "")
    game.do("mark", merit="fur", by=-1)
    assert game.ada.merits.state == "active"
    game.do("burn", merit="fur", by=1)
    assert game.ada.merits.state == "defeated"
    game.do("restore", merit="fur")
    assert game.ada.merits.state == "active"


def test_an_npc_whom_the_gm_has_called_defeated_is_not_revived_by_more_harm():
    game = Game(kind="npc", merits=merits(named("fur"), state="defeated"))
    game.do("harm", level="medium")
    assert (game.marks(), game.ada.merits.state) == ({"fur": 1}, "defeated")
