"""M8 and M9."""

import pytest

from tests.playing import Game, merits, named

KNEE, RIBS, EYE = named("knee", severity=2), named("ribs", severity=3), named("eye")


def injuries(game):
    return [(each.name, each.severity) for each in game.ada.merits.injuries]


@pytest.mark.parametrize(
    ("hit", "severity"),
    [
        ({"level": "high"}, 2),
        ({"level": "high", "merit": "dog"}, 1),
        ({"level": "major"}, 1),
        ({"level": "medium", "target": "dog", "merit": "wit"}, 3),
        ({"level": "high", "types": ["flame"]}, 1),
    ],
)
def test_an_injury_spares_the_merit_and_is_as_severe_as_the_marks_on_the_named_or_suggested_one(hit, severity):
    game = Game(merits=merits(named("wit"), named("dog", marked=4), injuries=[EYE], resists=["flame"]))
    game.do("harm", injury="Limp", **hit)
    assert (injuries(game), game.marks()) == ([("Eye", 1), ("Limp", severity)], {"dog": 4})


def test_an_injury_can_save_the_last_box_and_side_effects_still_apply():
    game = Game(merits=merits(named("wit", marked=4)))
    game.do("harm", level="major", types=["cold"], six=True)
    game.answer(injury="Frostbite")
    assert (game.ada.merits.state, game.ada.merits.effects, game.outcome.warning) == ("active", ("frozen",), "")


def test_only_a_player_character_can_take_one():
    assert "Only a player character" in Game(kind="npc", merits=merits()).refused("harm", level="high", injury="Limp")


def test_one_can_be_taken_once_a_session_even_if_it_is_mended():
    game = Game(merits=merits())
    game.do("harm", level="high", injury="Limp")
    game.do("mend", injury=game.ada.merits.injuries[0].id)
    assert game.refused("harm", level="high", injury="Cut") == "Ada has already taken an injury this session."
    game.do("new_session")
    game.do("harm", level="high", injury="Cut")
    assert injuries(game) == [("Cut", 2)]


def test_it_needs_one_of_3_slots_or_as_many_as_the_table_gives():
    three = merits(injuries=[KNEE, RIBS, EYE])
    for game in (Game(merits=three), Game(merits=merits(), settings={"injury_slots": 0})):
        assert game.refused("harm", level="high", injury="Limp") == "Ada has no free injury slot."
    game = Game(merits=three, settings={"injury_slots": 4})
    game.do("harm", level="high", injury="Limp")
    assert len(injuries(game)) == 4


def test_an_injury_stays_until_it_is_mended():
    game = Game(merits=merits(injuries=[KNEE, EYE]))
    for move in ("scene", "rest", "night", "new_session", "end_chapter"):
        game.do(move)
    game.do("mend", injury="knee")
    assert injuries(game) == [("Eye", 1)]
    assert game.refused("mend", injury="knee") == "Ada has no injury “knee”."


def test_the_cut_adds_up_the_invoked_injuries_and_being_brutalized_and_a_check_clears_it():
    game = Game(merits=merits(injuries=[KNEE, RIBS, EYE], effects=["brutalized", "frozen"]))
    game.do("invoke", injury="knee")
    assert game.do("invoke", injury="ribs", own=True) == ["Ada invokes their own Ribs: the next check takes 6 cut."]
    assert game.derived("merits")["cut"] == 6
    assert game.do("check", success=False) == ["Ada fails the check, with 6 cut.", "Ada is no longer brutalized."]
    assert (game.derived("merits")["cut"], game.ada.merits.effects) == (0, ("frozen",))


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("second", [True, False])
def test_nobody_can_invoke_an_injury_again_for_the_same_check(first, second):
    game = Game(merits=merits(injuries=[KNEE]))
    game.do("invoke", injury="knee", own=first)
    assert game.refused("invoke", injury="knee", own=second) == "Ada's Knee is already invoked for this check."
    game.do("check", success=False)
    game.do("invoke", injury="knee", own=second)
    assert game.derived("merits")["cut"] == 2


def test_a_success_with_injuries_that_their_owner_invoked_earns_one_word_which_must_be_given():
    game = Game(merits=merits(injuries=[KNEE | {"invoked": "own"}, EYE | {"invoked": "own"}], lost_words=["Tide"]))
    assert game.refused("check", success=True, word=" ") == "Ada has earned a lost word. Say which word it is."
    assert game.refused("check", success=True, word="x" * 121).startswith("word: this is too long")
    game.do("check", success=True, word="Ember")
    assert game.ada.merits.lost_words == ("Tide", "Ember")
