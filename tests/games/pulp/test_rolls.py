"""P12 to P16."""

from functools import partial
from itertools import product

import pytest

from tests.playing import Game, named, npc, pc
from webapp.engine.headlines import roll_in

ASPECTS = [named("duel"), named("sky")]


def foe(id="count", rank="great", boxes=2, shown="name", **pulp):
    return npc(id, shown=shown, pulp={"foe": {"rank": rank, "stress_boxes": boxes}, **pulp})


def duel(*others, settings=None, **pulp):
    hero = {"abilities": {"ferocity": "good", "courage": "great"}, "aspects": ASPECTS} | pulp
    return Game(pulp=hero, others=others or [foe()], settings=settings)


def result(game):
    return roll_in(game.outcome.headlines).data["roll"]


def roll(game, ability="ferocity", **given):
    game.do("roll_ability", ability=ability, **given)
    return result(game)


def used(game):
    return [each.id for each in game.ada.pulp.aspects if each.used]


@pytest.mark.parametrize(
    ("rank", "given", "outcome", "margin"),
    [
        ("fair", {"dice": 0}, "success", "fair"),
        ("fair", {"dice": 1, "opposition": "great"}, "defeat", "good"),
        ("good", {"dice": 4}, "success", "legendary"),
        ("fair", {"dice": 4}, "success", "spectacular"),
        ("fair", {"dice": 4, "modifier": 1}, "success", "legendary"),
        ("poor", {"dice": 4, "modifier": 9}, "success", "spectacular"),
        ("superb", {"dice": 3}, "success", "spectacular"),
        ("good", {"dice": 4, "roll": "d6-d6"}, "success", "spectacular"),
        ("good", {"dice": 5, "roll": "d6-d6"}, "success", "legendary"),
        ("fair", {"dice": -4, "modifier": -1}, "defeat", "legendary"),
        ("good", {"dice": -4, "modifier": -9}, "defeat", "spectacular"),
        ("poor", {"dice": -3, "modifier": -9}, "defeat", "spectacular"),
    ],
)
def test_the_total_is_read_on_the_ladder_and_legendary_needs_the_dice_and_the_ability(rank, given, outcome, margin):
    rolled = roll(Game(pulp={"abilities": {"charm": rank}}), "charm", **given)
    assert (rolled["outcome"], rolled["margin"]) == (outcome, margin)


@pytest.mark.parametrize(
    ("dice", "modifier", "reasons"),
    [
        (3, 3, ["A Legendary success also needs the dice's highest result, and an Ability of Fair or better."]),
        (-3, -3, ["A Legendary defeat also needs the dice's lowest result, and an Ability of Fair or worse."]),
        (3, 0, []),
        (4, 3, []),
    ],
)
def test_a_total_that_is_high_enough_says_why_it_is_not_legendary(dice, modifier, reasons):
    steps = duel().do("roll_ability", ability="ferocity", dice=dice, modifier=modifier)
    assert [step for step in steps if "also needs" in step] == reasons


@pytest.mark.parametrize(("kind", "sides", "count"), [("fate", 3, 4), ("d6-d6", 6, 2)])
def test_the_odds_are_the_share_of_all_throws_that_succeed(kind, sides, count):
    preview = partial(duel().preview, "roll_ability", ability="ferocity", roll=kind)
    throws, by_sum = list(product(range(1, sides + 1), repeat=count)), {}
    for throw in throws:
        by_sum.setdefault(roll_in(preview(rolls=throw).headlines).data["roll"]["dice"], []).append(throw)
    for modifier in range(-7, 6):
        rolls = ((roll_in(preview(rolls=same[0], modifier=modifier).headlines), same) for same in by_sum.values())
        won = sum(len(same) for rolled, same in rolls if rolled.data["roll"]["outcome"] == "success")
        assert preview(modifier=modifier).offers["ada"].chance == won / len(throws), modifier


def test_the_log_keeps_every_die_and_marks_typed_ones():
    game = duel()
    assert "Four Fate dice (+ + 0 −): +1." in game.do("roll_ability", ability="charm", rolls=[3, 3, 2, 1])
    assert "The dice, as typed: −2." in game.do("roll_ability", ability="charm", dice=-2)


@pytest.mark.parametrize(("surge", "total"), [(3, 3), (0, 1)])
def test_a_surge_stands_in_if_it_is_higher_and_is_spent_either_way(surge, total):
    game = duel(surge=surge)
    assert (roll(game, dice=0)["total"], game.ada.pulp.surge) == (total, None)


@pytest.mark.parametrize(
    ("given", "stress"), [({"dice": 2}, 1), ({"dice": 4}, 2), ({"dice": 1}, 0), ({"dice": 4, "defending": True}, 0)]
)
def test_a_success_defeats_the_opponent_unless_it_is_fair_or_only_a_defence(given, stress):
    game = duel()
    roll(game, against="count", **given)
    assert (game["count"].pulp.stress, game.ada.waiting) == (stress, ())


@pytest.mark.parametrize(("given", "waits"), [({}, 0), ({"dangerous": True}, 1), ({"against": "count"}, 1)])
def test_a_defeat_is_the_heros_own_only_with_something_at_stake_and_counts_as_the_gms(given, waits):
    game = duel()
    roll(game, dice=-3, **given)
    assert ([each.sender for each in game.ada.waiting], game.ada.pulp.stress) == ([None] * waits, 0)


def test_a_defeat_dealt_to_a_hero_waits_and_takes_no_aspect():
    game = duel(pc("bo", pulp={"aspects": ASPECTS}))
    roll(game, against="bo", dice=2)
    (waiting,) = game["bo"].waiting
    assert (waiting.attacker, waiting.stress) == ("ada", 2)
    assert "own roll" in game.refused("answer", who="bo", waiting=waiting.id, aspect="duel")


@pytest.mark.parametrize(("dice", "own", "theirs"), [(0, 0, 1), (-1, 0, 0), (-2, 1, 0)])
def test_an_aspect_in_the_answer_works_the_roll_out_afresh(dice, own, theirs):
    game = duel()
    roll(game, against="count", dice=dice)
    game.answer(aspect="duel")
    assert (result(game)["total"], used(game), game.ada.waiting) == (dice + 1, ["duel"], ())
    assert (game.ada.pulp.stress, game["count"].pulp.stress) == (own, theirs)


def test_a_roll_takes_one_aspect_at_most_at_the_tables_bonus():
    game = duel(settings={"aspect_bonus": 3})
    assert roll(game, against="count", dice=-4, aspect="duel")["total"] == -2
    assert "only one" in game.refused("answer", waiting=game.ada.waiting[0].id, aspect="sky")
    assert "already spent" in game.refused("roll_ability", ability="charm", aspect="duel")


@pytest.mark.parametrize(("move", "left"), [("concede", []), ("manifest", []), ("new_session", []), ("scene", ["sky"])])
def test_aspects_return_with_a_concession_a_manifestation_or_a_new_session(move, left):
    game = duel(aspects=[named("sky", used=True)])
    game.do(move)
    assert used(game) == left


def test_power_buys_a_legendary_success_and_spends_no_aspect():
    game = duel(power=1)
    bought = {"dice": None, "total": None, "outcome": "success", "margin": "legendary"}
    assert (roll(game, power=True, aspect="duel"), game.ada.pulp.power, used(game)) == (bought, 0, [])
    assert game.refused("roll_ability", ability="charm", power=True) == "Ada has no Power left."


@pytest.mark.parametrize(("boxes", "state"), [(0, "taken_out"), (1, "active")])
def test_a_foe_has_its_own_boxes_takes_no_condition_and_stays_down(boxes, state):
    game = duel(foe(boxes=boxes, abilities={"courage": "superb"}))
    game.do("defeat", who="count", stress=1)
    game.do("end_chapter")
    assert (game["count"].pulp.state, game.conditions("count")) == (state, set())
    assert "no hero" in game.refused("sacrifice", who="count", story="My coat")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "Say which Ability Ada rolls."),
        ({"ability": "charm", "against": "ada"}, "Ada cannot roll against themselves."),
        ({"ability": "charm", "against": "door"}, "Door is out of the scene, so nobody can roll against them."),
        ({"ability": "charm", "who": "count"}, "Count has a rank and no Abilities. Heroes roll against it."),
        ({"ability": "charm", "aspect": "luck"}, "Ada has no Aspect “luck”."),
    ],
)
def test_a_refusal_names_its_cause_before_any_die_is_cast(given, cause):
    assert duel(foe(), foe("door", state="taken_out")).refused("roll_ability", **given) == cause


def test_a_full_sheet_refuses_a_dangerous_roll_whatever_its_dice():
    game = Game(pulp={}, waiting=[{"do": "defeat", "stress": 1}] * 100)
    assert "100 things already wait" in game.refused("roll_ability", ability="charm", dangerous=True, dice=4)


def test_a_foes_attack_is_a_call_whose_terms_the_roll_takes_and_whose_cost_names_the_attacker():
    game = duel()
    game.do("call", roll={"do": "roll_ability", "against": "count", "defending": True, "attacker": "count"})
    assert roll(game, waiting=game.ada.waiting[0].id, dice=-2, defending=False)["total"] == -3
    (cost,) = game.ada.waiting
    assert (cost.attacker, cost.stress, cost.rolled.defending) == ("count", 2, True)
