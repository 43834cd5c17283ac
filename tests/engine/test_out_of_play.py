"""G5."""

import pytest

from tests.playing import Game, merits, named, pc

OUT = [("merits", "dead"), ("merits", "unstable"), ("pulp", "dead"), ("pulp", "retired")]


def out_of_play(part, state):
    tracks = (named("wit", burned=1), named("salts", antidote=True), named("vial", poison={"name": "Rot"}))
    sheet = {
        "trine": {"damage": {"STR": 1}},
        "merits": merits(*tracks, effects=["frozen"], injured_this_session=True, poisons=[named("bite")]),
        "pulp": {"stress": 1, "advanced": True, "concession_used": True},
    }
    sheet[part]["state"] = state
    return Game(others=[pc("bram", merits=merits(poisons=[named("bite")]))], **sheet)


@pytest.mark.parametrize(("part", "state"), OUT)
def test_every_action_on_one_who_is_out_in_any_part_or_with_their_merits_is_refused(part, state):
    game = out_of_play(part, state)
    refusals = {
        game.refused("damage", deals={"body": 1}),
        game.refused("heal", points={"STR": 1}),
        game.refused("paste", text="Sabre (S2)"),
        game.refused("harm", level="medium"),
        game.refused("harm", who="bram", level="medium", types=["blast"], six=True, splash=["ada"]),
        game.refused("mark", merit="wit", by=1),
        game.refused("shake_off", effect="frozen"),
        game.refused("aspect", name="Rain", on=["ada"]),
        game.refused("purge", poison="bite"),
        game.refused("poison", who="bram", holder="ada", merit="vial"),
        game.refused("antidote", who="bram", poison="bite", holder="ada", merit="salts"),
        game.refused("defeat", stress=1),
        game.refused("award", xp=1),
        game.refused("retire"),
    }
    assert refusals == {f"Ada is {state}, and out of play."}


@pytest.mark.parametrize(("part", "state"), OUT)
def test_a_merit_can_still_be_restored(part, state):
    game = out_of_play(part, state)
    game.do("restore", merit="wit")
    assert game.merit("wit").burned == 0


@pytest.mark.parametrize(("part", "state"), OUT)
def test_the_clock_passes_them_by(part, state):
    game = out_of_play(part, state)
    before = game.ada
    steps = [step for move in ("night", "scene", "rest", "new_session", "end_chapter") for step in game.do(move)]
    assert game.ada == before
    assert not [step for step in steps if "Ada" in step]


@pytest.mark.parametrize(("do", "given"), [("retire", {}), ("burn", {"merit": "wit", "by": 5})])
def test_going_out_of_play_drops_what_waits_in_every_part(do, given):
    game = Game(trine={}, merits=merits(named("wit")), pulp={})
    game.do("damage", deals={"body": 1})
    game.do("harm", level="medium")
    assert "What was waiting for Ada is dropped." in game.do(do, **given)
    assert game.ada.waiting == ()


def test_being_defeated_taken_out_or_incapacitated_is_not_being_out_of_play():
    game = Game(
        kind="npc",
        trine={"damage": {"STR": 3, "FIT": 3, "AGI": 3}},
        merits=merits(named("wit", marked=5), state="defeated"),
        pulp={"state": "taken_out"},
    )
    game.do("damage", deals={"mind": 1}, auto=True)
    assert (game.ada.out_of_play, game.damage()["REA"]) == (None, 1)
