"""G4."""

from tests.playing import Game, armor, merits, named, npc, pc


def test_each_of_a_group_is_worked_out_separately_and_lands_or_waits_separately():
    game = Game(
        trine={},
        others=[pc("bram", trine={"armor": [armor(fire=4)]}), npc("wisp", trine={"base": {"STR": 0, "FIT": 0}})],
    )
    game.do("damage", who=["ada", "bram", "wisp"], deals={"fire": 2})
    assert [(game.damage(id), len(game[id].waiting)) for id in ("ada", "bram", "wisp")] == [
        ({}, 1),
        ({}, 0),
        ({"AGI": 2}, 0),
    ]


def test_harm_and_defeats_take_a_group_too():
    game = Game(merits=merits(), pulp={}, others=[pc("bram", merits=merits(resists=["cold"]), pulp={"stress": 1})])
    game.do("harm", who=["ada", "bram"], level="high", types=["cold"], merit="dog")
    game.do("defeat", who=["ada", "bram"], margin="good")
    assert (game.marks(), game.marks("bram")) == ({"dog": 2}, {"dog": 1})
    assert (game.ada.pulp.state, game["bram"].pulp.state) == ("active", "taken_out")


def test_each_of_a_group_may_be_given_a_choice_of_their_own():
    game = Game(merits=merits(), others=[pc("bram", merits=merits())])
    game.do("harm", who=["ada", "bram"], level="medium", auto=True, choices={"bram": {"merit": "dog"}})
    assert (game.marks(), game.marks("bram")) == ({"wit": 1}, {"dog": 1})


def test_nobody_may_be_named_twice_even_as_a_bystander():
    game = Game(trine={}, merits=merits(), others=[pc("bram", merits=merits())])
    blast = {"level": "medium", "types": ["blast"], "six": True}
    assert game.refused("damage", who=["ada", "ada"], deals={"body": 1}) == "Ada is named twice."
    assert game.refused("harm", splash=["ada"], **blast) == "Ada is named twice."
    assert game.refused("harm", splash=["bram", "bram"], **blast) == "Bram is named twice."


def test_if_one_is_refused_all_are():
    game = Game(merits=merits(), others=[pc("bram", merits=merits(named("axe"))), pc("cleo")])
    assert game.refused("harm", who=["ada", "bram"], level="high", merit="wit") == "Bram has no merit “wit”."
    assert game.refused("harm", who=["ada", "cleo"], level="high") == "Cleo's sheet has no Merits part."
    assert "There is no character" in game.refused("harm", who=["ada", "dirk"], level="high")
    assert game.marks() == {}
