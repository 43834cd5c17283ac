"""Taking all that waits at once, and changing a hit that waits."""

import pytest

from tests.playing import Game, merits, named, npc, pc

HIGH, CALL = {"do": "harm", "level": "high"}, {"do": "roll_check"}


def kinds(who):
    return [each.do for each in who.waiting]


def test_everything_is_taken_as_suggested_but_calls_rulings_and_what_waits_on_the_bench():
    ruling = {"do": "sacrifice", "story": "My boat"}
    others = [pc("bo", merits=merits(), pulp={"state": "taken_out"}, waiting=[ruling, HIGH])]
    others += [npc("bat", merits=merits(), benched=True, waiting=[HIGH])]
    game = Game(merits=merits(), waiting=[HIGH, CALL, HIGH], others=others)
    game.do("answer_all")
    assert [sum(game.marks(id).values()) for id in ("ada", "bo", "bat")] == [4, 2, 0]
    assert [kinds(game[id]) for id in ("ada", "bo", "bat")] == [["roll_check"], ["sacrifice"], ["harm"]]
    assert game.refused("answer_all") == "Nothing waits that can be taken as suggested."


def test_a_hit_that_cannot_land_stays_and_the_rest_are_taken():
    defeat = {"do": "defeat", "stress": 1}
    game = Game(merits=merits(), pulp={"state": "taken_out"}, waiting=[defeat, HIGH])
    game.do("answer_all")
    assert (kinds(game.ada), game.marks()) == (["defeat"], {"wit": 2})


def test_taking_everything_warns_of_a_death():
    game = Game(merits=merits(named("wit", boxes=3)), settings={"injury_slots": 0}, waiting=[HIGH] * 3)
    assert game.preview("answer_all").warning == "This takes Ada's last open box, and leaves them dead."


@pytest.fixture
def game():
    blow = HIGH | {"id": "blow", "attacker": "eel", "weapon": "Bite"}
    return Game(merits=merits(named("wit")), waiting=[blow, CALL | {"id": "call"}], others=[npc("eel", merits={})])


def test_a_changed_hit_goes_on_waiting_with_its_attacker(game):
    game.do("harm", level="limited", replaces="blow")
    _, new = game.ada.waiting
    assert (new.level, new.attacker, new.weapon) == ("limited", "eel", "Bite")


def test_a_changed_hit_lands_if_it_brings_its_choice(game):
    game.do("harm", level="medium", replaces="blow", auto=True)
    assert (kinds(game.ada), game.marks()) == (["roll_check"], {"wit": 1})


def test_only_one_characters_waiting_hit_can_be_changed(game):
    assert "no hit to change" in game.refused("harm", level="high", replaces="call")
    assert "no longer waits" in game.refused("harm", level="high", replaces="gone")
    assert "just that character" in game.refused("harm", who=["ada", "eel"], level="high", replaces="blow")
