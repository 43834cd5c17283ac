"""M11."""

import pytest

from tests.playing import Game, merits, named, pc

VIAL = named("vial", boxes=1, temporary=True, poison={"name": "Hush", "pattern": "countdown", "harm": "stress"})


def with_antidote(antidote=True, doses=5, **poison):
    salts = named("salts", boxes=doses, temporary=True, antidote=antidote)
    poisons = [named("itch", harm="flame", trigger="scratching"), named("rot", harm="acidic", **poison)]
    return Game(
        merits=merits(named("hide", boxes=12), salts, poisons=poisons), others=[pc("bram", merits=merits(salts))]
    )


def give(game, **given):
    return game.do("antidote", poison="rot", merit="salts", **given)


def rot(game):
    return game.ada.merits.poisons[1]


def test_a_dose_marks_a_box_of_the_vial_and_starts_a_fresh_track_on_the_victim():
    game = Game(merits=merits(), others=[pc("bram", merits=merits(VIAL))])
    game.do("poison", holder="bram", merit="vial")
    [poison] = game.ada.merits.poisons
    assert (poison.name, poison.pattern, poison.harm, poison.ticks) == ("Hush", "countdown", "stress", 0)
    assert (game.marks("bram"), game["bram"].merits.state) == ({"vial": 1}, "active")
    assert game.refused("poison", holder="bram", merit="vial") == "Bram's Vial has no dose left."


def test_the_holder_is_the_victim_unless_another_is_named():
    game = Game(merits=merits(VIAL))
    game.do("poison", merit="vial")
    assert (game.marks(), len(game.ada.merits.poisons)) == ({"vial": 1}, 1)


def test_a_dose_that_must_wait_is_spent_on_sending():
    game = Game(merits=merits(VIAL), others=[pc("bram", merits=merits())])
    game.do("poison", who="bram", holder="ada", merit="vial", held=["bram"])
    game.do("dismiss", who="bram", waiting=game["bram"].waiting[0].id)
    assert (game.marks(), game["bram"].merits.poisons) == ({"vial": 1}, ())


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "Describe the poison"),
        ({"merit": "wit"}, "is not a vial"),
        ({"merit": "vial", "poison": {"name": "Rot"}}, "not both"),
        ({"merit": "vial", "who": ["ada", "bram"]}, "poisons one character"),
    ],
)
def test_a_dose_is_a_description_or_one_dose_of_a_vial(given, cause):
    game = Game(merits=merits(named("wit"), VIAL), others=[pc("bram", merits=merits())])
    assert cause in game.refused("poison", **given)


def test_an_antidote_may_be_anyones_and_made_for_poisons_of_one_name():
    game = with_antidote("ROT", doses=1)
    assert game.refused("antidote", poison="itch", merit="salts") == "Ada's Salts is no antidote to Itch."
    assert game.refused("antidote", poison="rot", merit="hide") == "Ada's Hide is no antidote to Rot."
    give(game, holder="bram")
    assert (game.marks(), game.marks("bram"), rot(game).blocked) == ({}, {"salts": 1}, 1)
    assert game.refused("antidote", poison="rot", merit="salts", holder="bram") == "Bram's Salts has no dose left."


def test_it_negates_that_poisons_oldest_waiting_tick_before_any_to_come():
    game = with_antidote(pattern="worsening", ticks=2)
    game.do("tick", poison="itch")
    game.do("night")
    game.do("night")
    give(game)
    assert [each.label for each in game.ada.waiting] == ["medium flame harm from Itch", "high acidic harm from Rot"]
    assert (rot(game).blocked, rot(game).ticks, game.marks()) == (0, 4, {"salts": 1})


def test_otherwise_it_blocks_the_next_unblocked_tick_which_advances_the_track_and_does_nothing():
    game = with_antidote(pattern="diminishing")
    give(game)
    assert give(game)[-1] == "It will negate tick 2 of Ada's Rot."
    assert rot(game).coming == [None, None, "limited", "limited"]
    game.do("tick", poison="rot", merit="hide")
    assert (rot(game).ticks, rot(game).blocked, rot(game).latest, game.marks()) == (1, 1, "nothing", {"salts": 2})


@pytest.mark.parametrize("track", [{"ticks": 4}, {"ticks": 1, "blocked": 3}])
def test_a_dose_with_no_tick_left_to_negate_is_refused(track):
    refusal = with_antidote(**track).refused("antidote", poison="rot", merit="salts")
    assert refusal == "Ada's Rot has no tick left to negate."


def test_a_tick_that_still_waits_can_be_negated_after_its_poison_has_left_the_sheet():
    game = with_antidote(ticks=3)
    for _ in range(2):
        game.do("night")
    assert ([poison.id for poison in game.ada.merits.poisons], len(game.ada.waiting)) == (["itch"], 1)
    assert give(game)[-1] == "It negates the tick of Rot that was waiting for Ada."
    assert (game.ada.waiting, game.marks()) == ((), {"salts": 1})
    assert game.refused("antidote", poison="rot", merit="salts") == "Ada has no poison “rot”."
