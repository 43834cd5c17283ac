"""G3."""

import pytest

from tests.playing import Game, merits, named, npc
from webapp.engine.refusal import Overtaken


def test_a_hit_without_its_choice_waits_until_it_is_answered():
    game = Game(trine={})
    assert game.do("damage", deals={"body": 2})[-1] == "It waits for Ada to choose which Attributes take it."
    assert (game.damage(), len(game.ada.waiting)) == ({}, 1)
    game.answer(spread={"AGI": 2})
    assert (game.damage(), game.ada.waiting) == ({"AGI": 2}, ())


def test_hits_wait_oldest_first_and_can_be_dismissed_in_any_order():
    game = Game(trine={}, merits=merits())
    game.do("damage", deals={"body": 2})
    game.do("harm", level="medium")
    assert [each.do for each in game.ada.waiting] == ["damage", "harm"]
    assert game.do("dismiss", waiting=game.ada.waiting[1].id) == ["Dismissed for Ada: medium harm."]
    assert ([each.do for each in game.ada.waiting], game.marks()) == (["damage"], {})


@pytest.mark.parametrize("do", ["answer", "dismiss"])
def test_what_no_longer_waits_has_been_overtaken(do):
    with pytest.raises(Overtaken, match="no longer waits for Ada"):
        Game(trine={}).do(do, waiting="gone")


@pytest.mark.parametrize("move", ["scene", "rest", "night", "new_session", "end_chapter"])
def test_a_hit_waits_through_any_move_of_the_clock(move):
    game = Game(merits=merits())
    game.do("harm", level="high", types=["flame"])
    assert "Still waiting for Ada: high flame harm." in game.do(move)
    game.answer(merit="dog")
    assert game.marks() == {"dog": 2}


def test_a_hit_is_worked_out_from_the_sheet_as_it_is_when_answered():
    game = Game(trine={}, merits=merits())
    game.do("damage", deals={"cold": 3})
    game.do("harm", level="high", types=["flame"])
    game.do("paste", text="Furs (<Co>2)")
    game.do("aspect", name="Rain", on=["ada"], resists=["flame"])
    game.answer(auto=True)
    game.answer(auto=True)
    assert (game.damage(), game.marks()) == ({"STR": 1}, {"wit": 1})


@pytest.mark.parametrize(
    ("trine", "dealt", "taken"),
    [
        ({"armor": [{"name": "Mail", "against": {"body": 2}}]}, 2, {}),
        ({"base": {"STR": 0, "FIT": 0}}, 2, {"AGI": 2}),
        ({}, 9, {"STR": 3, "FIT": 3, "AGI": 3}),
    ],
)
def test_damage_lands_at_once_with_nothing_to_choose_or_one_legal_spread(trine, dealt, taken):
    game = Game(trine=trine)
    game.do("damage", deals={"body": dealt})
    assert (game.damage(), game.ada.waiting) == (taken, ())


def test_a_choice_in_one_aspect_keeps_the_whole_hit_waiting():
    game = Game(trine={})
    game.do("damage", deals={"body": 9, "mind": 1})
    assert (game.damage(), len(game.ada.waiting)) == ({}, 1)


def test_harm_lands_at_once_on_a_lone_merit_only_if_no_injury_is_available():
    game = Game(merits=merits(named("wit"), injured_this_session=True))
    game.do("harm", level="high")
    assert game.marks() == {"wit": 2}
    game.do("new_session")
    game.do("harm", level="medium")
    assert (game.marks(), len(game.ada.waiting)) == ({"wit": 2}, 1)


@pytest.mark.parametrize(("types", "state"), [([], "dead"), (["stress"], "unstable")])
def test_harm_that_would_kill_a_player_character_waits_and_needs_no_choice_to_answer(types, state):
    game = Game(merits=merits(named("wit", marked=4), injured_this_session=True))
    steps = game.do("harm", level="medium", types=types)
    assert steps[-1] == "It waits for Ada to answer, as it could take their last open box."
    assert game.ada.merits.state == "active"
    game.answer()
    assert game.ada.merits.state == state


@pytest.mark.parametrize("choice", [{"auto": True}, {"merit": "wit"}])
def test_deadly_harm_that_comes_with_a_choice_lands(choice):
    game = Game(merits=merits(named("wit", marked=4)))
    game.do("harm", level="medium", **choice)
    assert game.ada.merits.state == "dead"


def test_harm_that_takes_the_last_box_of_an_npc_does_not_wait():
    game = Game(others=[npc("rat", merits=merits(named("fur", boxes=1)))])
    game.do("harm", who="rat", level="medium")
    assert game["rat"].merits.state == "defeated"


def test_an_answer_needs_its_choice_while_more_than_one_is_legal():
    game = Game(trine={}, merits=merits())
    game.do("damage", deals={"body": 2})
    game.do("harm", level="medium")
    damage, harm = game.ada.waiting
    assert game.refused("answer", waiting=damage.id) == "Ada must say which Attributes take the damage."
    assert game.refused("answer", waiting=harm.id) == "Ada must choose a merit for the harm, or take an injury."
    game.do("damage", deals={"body": 6}, spread={"STR": 3, "FIT": 3})
    game.answer()
    assert game.damage() == {"STR": 3, "FIT": 3, "AGI": 2}


def test_auto_takes_the_suggestion_and_ties_go_to_the_first_on_the_sheet():
    game = Game(trine={}, merits=merits())
    game.do("damage", deals={"spirit": 2}, auto=True)
    game.do("harm", level="medium", auto=True)
    game.do("harm", level="medium", merit="dog")
    game.do("harm", level="major", auto=True)
    assert (game.damage(), game.marks()) == ({"WIL": 1, "PRE": 1}, {"wit": 5, "dog": 1})


@pytest.mark.parametrize(
    ("do", "sent"),
    [
        ("damage", {"deals": {"body": 9}}),
        ("harm", {"level": "limited", "types": ["cold"], "six": True}),
        ("defeat", {"margin": "good"}),
        ("poison", {"poison": {"name": "Rot"}}),
    ],
)
def test_what_another_seat_sends_waits_even_with_nothing_to_choose_and_then_lands_alike(do, sent):
    game, direct = (Game(trine={}, merits=merits(), pulp={}) for _ in range(2))
    before = game.ada.parts
    game.do(do, held=["ada"], **sent)
    assert (game.ada.parts, game.ada.waiting[0].sender) == (before, "seat")
    assert game.answer() == direct.do(do, **sent)
    assert game.ada.parts != before
