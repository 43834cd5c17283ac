"""M10."""

import pytest

from tests.playing import Game, merits, named, pc, refusal_of_file

HIDE = named("hide", boxes=12)


def poisoned(part=None, **poison):
    return Game(merits=merits(HIDE, poisons=[named("rot", **poison)], **part or {}))


def rot(game):
    return game.ada.merits.poisons[0]


def test_a_poison_has_4_boxes_and_ticks_at_night_unless_it_says_otherwise():
    poison = rot(poisoned())
    assert (poison.boxes, poison.trigger, poison.pattern, poison.harm) == (4, "night", "persistent", None)


@pytest.mark.parametrize(("boxes", "cause"), [(1, "the least is 2"), (13, "the most is 12")])
def test_its_track_has_2_to_12_boxes(boxes, cause):
    assert cause in refusal_of_file(merits=merits(poisons=[named("rot", boxes=boxes)]))


@pytest.mark.parametrize(
    ("pattern", "levels"),
    [
        ("persistent", "medium medium medium medium"),
        ("diminishing", "high limited limited limited"),
        ("worsening", "limited limited medium high"),
        ("countdown", "limited limited limited major"),
        ("persistent", "medium medium"),
        ("diminishing", "high limited"),
        ("worsening", "medium high"),
        ("countdown", "limited major"),
        ("diminishing", "high limited limited limited limited"),
        ("worsening", "limited limited limited medium high"),
        ("countdown", "limited limited limited limited major"),
    ],
)
def test_the_pattern_sets_the_level_of_each_tick_and_a_harmful_tick_is_a_hit_of_that_level(pattern, levels):
    coming = levels.split()
    game = poisoned(pattern=pattern, boxes=len(coming), harm="acidic")
    while coming:
        assert rot(game).coming == coming
        before = game.merit("hide").marked
        game.do("tick", poison="rot", merit="hide")
        assert game.merit("hide").marked - before == {"limited": 0, "medium": 1, "high": 2, "major": 5}[coming.pop(0)]


def test_a_harmful_tick_is_of_its_harm_type_and_never_a_six():
    game = poisoned({"vulnerable": ["cold"]}, harm="cold")
    game.do("tick", poison="rot", auto=True)
    assert (game.marks(), game.ada.merits.effects, rot(game).latest) == ({"hide": 2}, (), "high")


def test_a_tick_can_be_taken_as_an_injury():
    game = poisoned(harm="acidic")
    game.do("tick", poison="rot", injury="Ulcer")
    assert (game.marks(), game.ada.merits.injuries[0].name) == ({}, "Ulcer")


def test_the_track_advances_at_once_while_its_harm_waits():
    game = poisoned(harm="acidic")
    game.do("tick", poison="rot")
    assert (rot(game).ticks, game.marks(), game.ada.waiting[0].label) == (1, {}, "medium acidic harm from Rot")
    game.answer(auto=True)
    assert (rot(game).ticks, game.marks()) == (1, {"hide": 1})


@pytest.mark.parametrize(
    ("part", "latest"), [({}, "medium"), ({"resists": ["fear"]}, "nothing"), ({"vulnerable": ["fear"]}, "high")]
)
def test_any_other_poison_marks_nothing_and_keeps_its_latest_level_after_resistance_out_of_the_cut(part, latest):
    game = poisoned(part, effect="Fear")
    assert game.do("tick", poison="rot")[0] == "Ada's Rot ticks (1 of 4) at medium level: Fear."
    assert (rot(game).latest, game.marks(), game.ada.waiting, game.derived("merits")["cut"]) == (latest, {}, (), 0)


def test_any_trigger_but_night_is_ticked_by_hand():
    game = poisoned(trigger="each lie")
    game.do("night")
    assert rot(game).ticks == 0
    game.do("tick", poison="rot")
    assert rot(game).ticks == 1


@pytest.mark.parametrize(("do", "given"), [("night", {}), ("tick", {"poison": "rot"})])
def test_a_full_track_stays_until_its_next_trigger_takes_it_off_harmlessly(do, given):
    game = poisoned({"injured_this_session": True}, ticks=3, harm="acidic")
    game.do(do, **given)
    assert rot(game).ticks == 4
    assert game.do(do, **given)[-1] == "Ada's Rot has run its course, and leaves the sheet."
    assert (game.ada.merits.poisons, game.marks()) == ((), {"hide": 1})


def test_a_poison_can_be_purged_at_any_time_but_harm_that_waits_stays():
    game = poisoned(harm="acidic")
    game.do("night")
    game.do("purge", poison="rot")
    assert (game.ada.merits.poisons, len(game.ada.waiting)) == ((), 1)
    assert game.refused("purge", poison="rot") == "Ada has no poison “rot”."


def test_the_gm_needs_no_vial_and_may_poison_a_group_each_with_a_fresh_track():
    game = Game(merits=merits(poisons=[named("rot", ticks=2)]), others=[pc("bram", merits=merits())])
    game.do("poison", who=["ada", "bram"], poison={"name": "Rot", "boxes": 6})
    tracks = [[(each.ticks, each.boxes) for each in game[id].merits.poisons] for id in ("ada", "bram")]
    assert tracks == [[(2, 4), (0, 6)], [(0, 6)]]


def test_a_poisons_harm_is_one_of_the_tables_types():
    assert "“void” is not a harm type" in poisoned().refused("poison", poison={"name": "Rot", "harm": "void"})
