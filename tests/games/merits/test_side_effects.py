"""M6."""

import pytest

from tests.playing import Game, merits, named, npc, pc

RINGING = {"name": "sonic", "side_effect": {"name": "Ringing ears", "text": "They hear nothing.", "lasting": True}}
JOLT = {"name": "shock", "side_effect": {"name": "Jolt", "text": "they drop what they hold"}}


def six(game, *types, level="limited", **given):
    return game.do("harm", level=level, types=types, six=True, **given)


def test_only_a_six_has_side_effects_and_it_has_them_even_at_0_boxes():
    game = Game(merits=merits())
    game.do("harm", level="high", types=["cold", "hacking"], auto=True)
    assert game.ada.merits.effects == ()
    six(game, "cold", "hacking")
    assert game.ada.merits.effects == ("frozen", "brutalized")


def test_a_type_that_the_victim_resists_has_no_side_effect():
    game = Game(merits=merits(resists=["cold", "sonic"], vulnerable=["cold"]), settings={"harm_types": [RINGING]})
    steps = six(game, "cold", "hacking", "sonic")
    assert game.ada.merits.effects == ("brutalized",)
    assert {f"Ada resists {name}, so it has no side-effect." for name in ("cold", "sonic")} <= set(steps)


def test_resistance_is_judged_as_it_was_before_the_hit():
    game = Game(merits=merits(named("furs", boxes=1, resists=["cold"]), named("wit")))
    six(game, "cold", level="high", merit="furs")
    assert (game.marks(), game.ada.merits.effects) == ({"furs": 1}, ())
    game = Game(merits=merits(resists=["cold"]))
    six(game, "acidic", "cold", strip="cold")
    assert (game.ada.merits.stripped, game.ada.merits.effects) == (("cold",), ())


def test_the_side_effect_of_a_waiting_hit_waits_with_it():
    game = Game(merits=merits())
    six(game, "cold", level="medium", note="boot to floor")
    assert game.ada.merits.effects == ()
    assert game.answer(auto=True)[-1] == "Ada is frozen: stuck fast, boot to floor."


def test_knockback_is_only_told():
    game = Game(merits=merits())
    before = game.table
    assert six(game, "bludgeoning")[-1] == "Knockback: Ada is shoved to somewhere nearby."
    assert game.table == before


def test_side_effects_do_not_stack_and_a_second_freezing_adds_to_the_note():
    game = Game(merits=merits())
    six(game, "cold", "hacking", note="boot to floor")
    six(game, "cold", "hacking", note="hand to rail")
    assert game.ada.merits.effects == ("frozen", "brutalized")
    assert game.ada.merits.effect_notes == {"frozen": "boot to floor; hand to rail"}
    assert game.derived("merits")["cut"] == 1


def test_an_effect_that_they_have_can_be_shaken_off_with_its_note():
    game = Game(merits=merits(effects=["frozen", "brutalized"], effect_notes={"frozen": "boot to floor"}))
    assert game.do("shake_off", effect="frozen") == ["Ada is no longer frozen."]
    assert (game.ada.merits.effects, game.ada.merits.effect_notes) == (("brutalized",), {})
    assert game.refused("shake_off", effect="frozen") == "Ada has no side-effect “frozen” to shake off."


@pytest.mark.parametrize(("name", "left"), [("flame", ()), ("bludgeoning", ()), ("blast", ()), ("shock", ("frozen",))])
def test_flame_bludgeoning_and_blast_thaw_even_when_resisted(name, left):
    game = Game(merits=merits(effects=["frozen"], resists=[name]))
    game.do("harm", level="medium", types=[name])
    assert game.ada.merits.effects == left


def test_thawing_comes_before_new_side_effects():
    game = Game(merits=merits(effects=["frozen"], effect_notes={"frozen": "boot to floor"}))
    six(game, "cold", "flame", note="hand to rail")
    assert game.ada.merits.effect_notes == {"frozen": "hand to rail"}


@pytest.mark.parametrize(
    ("kind", "cut", "told"),
    [("pc", 1, "1 cut on their next action"), ("npc", 0, "+1 aspect to whoever opposes their next action")],
)
def test_being_brutalized_cuts_a_player_character_aids_the_foe_of_an_npc_and_ends_with_a_check(kind, cut, told):
    game = Game(kind=kind, merits=merits())
    assert six(game, "hacking")[-1] == f"Ada is brutalized: {told}."
    assert game.derived("merits")["cut"] == cut
    game.do("check", success=False)
    assert game.ada.merits.effects == ()


def test_acid_strips_the_named_resistance_from_every_source_until_a_fresh_scene():
    rain = named("rain", on=["ada"], resists=["flame"])
    game = Game(merits=merits(named("hide", boxes=12, resists=["flame"]), resists=["flame"]), aspects=[rain])
    six(game, "acidic", strip="flame")
    game.do("harm", level="medium", types=["flame"], auto=True)
    game.do("scene")
    game.do("harm", level="medium", types=["flame"], auto=True)
    assert game.marks() == {"hide": 1}


def test_acid_strips_nothing_that_they_do_not_have():
    game = Game(merits=merits())
    assert six(game, "acidic", strip="cold")[-1] == "Ada has no resistance to cold for the acid to strip."
    assert game.ada.merits.stripped == ()


def bystanders(**ada):
    rat = npc("rat", merits=merits(named("fur")))
    return Game(
        merits=merits(**ada), others=[pc("bram", merits=merits()), rat, npc("ox", merits=merits(resists=["blast"]))]
    )


def test_a_blast_takes_the_same_hit_to_each_bystander_who_does_not_resist_blast():
    game = bystanders()
    six(game, "blast", "cold", level="high", splash=["rat", "ox"], merit="wit")
    assert [(game.marks(id), game[id].merits.effects) for id in ("rat", "ox")] == [({"fur": 2}, ("frozen",)), ({}, ())]


def test_the_target_and_the_choice_are_not_for_bystanders_but_auto_is():
    game = bystanders()
    six(game, "blast", level="medium", splash=["bram"], target="dog", merit="dog")
    assert (game.marks(), game.marks("bram"), len(game["bram"].waiting)) == ({"dog": 1}, {}, 1)
    game = bystanders()
    six(game, "blast", level="medium", splash=["bram"], target="dog", auto=True)
    assert (game.marks(), game.marks("bram")) == ({"dog": 1}, {"wit": 1})


def test_bystanders_are_reached_when_the_hit_is_sent_even_if_its_victim_resists_blast_and_waits():
    game = bystanders(resists=["blast"])
    six(game, "blast", level="high", splash=["rat"])
    assert (game.marks(), game.marks("rat")) == ({}, {"fur": 2})
    game.answer(auto=True)
    assert (game.marks(), game.marks("rat")) == ({"wit": 1}, {"fur": 2})


def test_a_sender_who_cannot_see_the_bystanders_sheets_is_not_told_who_resists():
    game = bystanders()
    six(game, "blast", splash=["rat", "ox"], held=["rat", "ox"])
    public = [step.text for step in game.outcome.steps if not step.reveals]
    assert public == ["The blast spreads toward Rat.", "The blast spreads toward Ox."]
    assert (len(game["rat"].waiting), len(game["ox"].waiting)) == (1, 0)


def test_the_other_types_have_no_side_effect_until_the_gm_writes_one():
    others = ("flame", "piercing", "shock", "sonic", "stress")
    assert six(Game(merits=merits()), *others)[-1] == "It marks nothing."
    game = Game(merits=merits(), settings={"harm_types": [RINGING, JOLT]})
    assert six(game, *others)[-2:] == [
        "Ada suffers the side-effect “jolt”: they drop what they hold.",
        "Ada has the lasting side-effect “ringing ears”: They hear nothing.",
    ]
    assert game.ada.merits.effects == ("ringing ears",)
    assert game.do("scene")[-1] == "Ada is rid of the side-effect “ringing ears”."
