"""C1 to C6."""

import pytest

from tests.playing import Game, merits, named, npc, pc
from webapp.store.documents import document

FRESH_MERITS = {"effects": [], "effect_notes": {}, "stripped": []}
FRESH_PULP = {
    "state": "active",
    "stress": 0,
    "surge": None,
    "sacrifice_used": False,
    "defeat_condition": None,
    "may_push_on": False,
}
NEW_CHAPTER = {"concession_used": False, "manifestation_used": False, "advanced": False, "power": 2}


def battle_worn():
    """A hero on whom every value that the clock could touch is waiting to be touched."""
    effects = {"effects": ["frozen", "brutalized"], "effect_notes": {"frozen": "boot"}, "stripped": ["cold"]}
    injury = {"injuries": [named("knee", invoked="own")], "injured_this_session": True}
    pulp = {"state": "taken_out", "abilities": {"courage": "good"}, "stress": 3, "surge": 1, "power": 1}
    pulp |= {"conditions": {"bruised": {}}, "defeat_condition": "bruised"}
    flags = ("may_push_on", "sacrifice_used", "concession_used", "manifestation_used", "advanced")
    return Game(
        trine={"damage": {"STR": 2}},
        merits=merits(named("wit", marked=2, burned=1), **effects, **injury),
        pulp=pulp | dict.fromkeys(flags, True),
        aspects=[named("fog", on=["ada"])],
    )


@pytest.mark.parametrize(
    ("move", "given", "aspects", "in_merits", "in_pulp"),
    [
        ("scene", {}, 0, FRESH_MERITS, FRESH_PULP),
        ("scene", {"continuing": True}, 0, {}, {"stress": 2}),
        ("rest", {}, 1, {}, FRESH_PULP),
        ("night", {}, 1, {}, {}),
        ("new_session", {}, 1, {"injured_this_session": False}, {}),
        ("end_chapter", {}, 0, FRESH_MERITS, FRESH_PULP | NEW_CHAPTER),
    ],
)
def test_each_move_changes_this_and_nothing_else_not_damage_nor_marks(move, given, aspects, in_merits, in_pulp):
    game = battle_worn()
    expected = document(game.ada)
    expected["merits"] |= in_merits
    expected["pulp"] |= in_pulp
    game.do(move, **given)
    assert (document(game.ada), len(game.table.aspects)) == (expected, aspects)


@pytest.mark.parametrize(
    ("move", "given", "clock"),
    [
        ("scene", {}, (1, 1, 2)),
        ("scene", {"continuing": True}, (1, 1, 2)),
        ("rest", {}, (1, 1, 1)),
        ("night", {}, (1, 1, 1)),
        ("new_session", {}, (1, 2, 1)),
        ("end_chapter", {}, (2, 1, 2)),
    ],
)
def test_the_table_counts_chapters_sessions_and_scenes_from_1(move, given, clock):
    game = Game(pulp={})
    game.do(move, **given)
    assert (game.table.clock.chapter, game.table.clock.session, game.table.clock.scene) == clock


@pytest.mark.parametrize(("move", "rule"), [("scene", "C1"), ("rest", "C3"), ("end_chapter", "C6")])
def test_time_moves_for_everyone_and_brings_back_those_who_conceded(move, rule):
    game = Game(pulp={"state": "conceded"}, others=[npc("ghoul", pulp={"stress": 1}), pc("bram", pulp={})])
    assert game.do(move)[1:] == ["Ada is active again.", "Ghoul clears 1 Stress."]
    assert {step.rule for step in game.outcome.steps} == {rule}
    assert (game.ada.pulp.state, game["ghoul"].pulp.stress) == ("active", 0)


def test_a_night_ticks_each_nightly_poison_in_sheet_order_and_gives_no_choice():
    poisons = [named("rot", harm="acidic"), named("itch", trigger="dawn"), named("ague", harm="cold", trigger="Night")]
    game = Game(merits=merits(poisons=poisons), others=[npc("rat", merits=merits(named("fur"), poisons=poisons))])
    game.do("night")
    assert [each.ticks for each in game.ada.merits.poisons] == [1, 0, 1]
    assert ([each.source for each in game.ada.waiting], game.marks("rat")) == (["Rot", "Ague"], {"fur": 2})


def test_nobody_dies_in_the_night_without_answering():
    poisons = [named("rot", harm="acidic"), named("ague", harm="cold")]
    game = Game(merits=merits(named("wit", marked=3), poisons=poisons, injured_this_session=True))
    game.do("night")
    assert (game.marks(), game.ada.merits.state, len(game.ada.waiting)) == ({"wit": 4}, "active", 1)


def test_a_chapter_closed_at_the_end_of_an_evening_belongs_to_that_evenings_session():
    def conditions_after(*moves):
        game = Game(pulp={"advanced": True})
        game.do("defeat", stress=2)
        for move in moves:
            game.do(move)
        return game.conditions()

    assert conditions_after("end_chapter", "new_session") == {"bruised"}
    assert conditions_after("new_session", "end_chapter") == set()


def test_the_preview_says_who_holds_an_antidote_for_a_poison_about_to_tick():
    def holder(id, state="active", **salts):
        return npc(id, merits=merits(named("salts", **{"antidote": True} | salts), state=state))

    others = [holder("bram"), holder("cleo", antidote="Itch"), holder("dirk", marked=5), holder("edda", "dead")]
    poisons = [named("rot"), named("itch", trigger="dawn"), named("ague", ticks=4), named("pox", blocked=1)]
    preview = Game(merits=merits(poisons=poisons), others=others).preview("night")
    reminders = [(step.text, set(step.reveals)) for step in preview.steps if "holds" in step.text]
    assert reminders == [("Bram holds an antidote for Ada's Rot.", {"ada", "bram"})]
