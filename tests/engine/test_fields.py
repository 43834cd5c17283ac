"""Which fields of an action are ignored when they turn out not to be needed, and which refuse it."""

import pytest

from tests.playing import Game, merits, named, pc

SIX = {"level": "limited", "six": True}


def new_game(invoked=None):
    sheet = merits(resists=["cold"], injuries=[named("knee", invoked=invoked)])
    trine = {"base": {"PRE": None}, "armor": [named("mail", against={"mind": 1})]}
    return Game(trine=trine, merits=sheet, pulp={"abilities": {"charm": "good"}}, others=[pc("bram", merits=merits())])


@pytest.mark.parametrize(
    ("do", "needed", "spare"),
    [
        ("damage", {"deals": {"body": 1}, "spread": {"AGI": 1}}, {"auto": True}),
        ("damage", {"deals": {"body": 1}, "spread": {"AGI": 1}}, {"spread": {"AGI": 1, "PRE": 0, "REA": 0}}),
        ("damage", {"deals": {"mind": 1}}, {"spread": {"REA": 0}}),
        ("harm", {"level": "high", "merit": "dog"}, {"auto": True}),
        ("harm", {"level": "high", "injury": "Limp"}, {"auto": True}),
        ("harm", {"level": "limited"}, {"merit": "nothing"}),
        ("harm", {"level": "limited"}, {"injury": "Limp"}),
        ("harm", {"level": "medium", "types": ["cold"]}, {"merit": "wit", "injury": "Limp"}),
        ("harm", {"level": "limited", "types": ["acidic"]}, {"strip": "cold"}),
        ("harm", SIX | {"types": ["flame"]}, {"strip": "cold"}),
        ("harm", {"level": "high", "types": ["blast"], "auto": True}, {"splash": ["bram"]}),
        ("harm", SIX | {"types": ["hacking"]}, {"splash": ["bram", "ada", "nobody"]}),
        ("defeat", {"stress": 1}, {"impair": "charm"}),
        ("defeat", {"stress": 1}, {"impair": "worldly"}),
        ("check", {"success": True}, {"word": "Ember"}),
    ],
)
def test_a_field_that_is_not_needed_is_ignored(do, needed, spare):
    assert new_game().preview(do, **needed | spare) == new_game().preview(do, **needed)


@pytest.mark.parametrize(("invoked", "success"), [("own", False), ("other", True)])
def test_a_word_that_was_not_earned_is_ignored(invoked, success):
    game = new_game(invoked)
    game.do("check", success=success, word="Ember")
    assert game.ada.merits.lost_words == ()


def test_an_impairment_is_ignored_when_the_hero_has_no_condition_left_to_take():
    game = Game(pulp={"conditions": {"bruised": {}, "bloodied": {}, "battered": {}}})
    game.do("defeat", stress=2, impair="worldly")
    assert game.ada.pulp.state == "dying"


@pytest.mark.parametrize(
    ("do", "given", "cause"),
    [
        ("harm", {"level": "high", "merit": "axe", "auto": True}, "no merit “axe”"),
        ("harm", SIX | {"types": ["blast"], "splash": ["nobody"]}, "There is no character"),
        ("defeat", {"stress": 2, "impair": "worldly"}, "pick an Ability at Fair or better"),
        ("damage", {"deals": {"body": 2}, "spread": {"STR": 1}, "auto": True}, "2 Body damage to place, not 1"),
        ("damage", {"deals": {"mind": 1}, "spread": {"REA": 1}}, "0 Mind damage to place, not 1"),
        ("damage", {"deals": {"body": 9}, "spread": {"STR": 3}}, "9 Body damage to place, not 3"),
        ("damage", {"deals": {"body": 1}, "spread": {"STR": 2, "AGI": -1}}, "the least is 0"),
        ("damage", {"deals": {"body": 1}, "merit": "wit"}, "“merit” is not a known field"),
        ("night", {"who": "ada"}, "“who” is not a known field"),
        ("mark", {"merit": "wit", "by": 0}, "“by” cannot be 0"),
        ("burn", {"merit": "wit", "by": 0}, "by: “0” is too low"),
        ("mark", {"who": ["ada", "bram"], "merit": "wit", "by": 1}, "who: this should be text"),
    ],
)
def test_a_needed_field_that_is_not_legal_an_unknown_field_or_a_zero_refuses_the_action(do, given, cause):
    assert cause in new_game().refused(do, **given)
