"""M13 to M17, and attacks and calls as they touch merits."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod

import pytest

from tests.playing import Game, merits, named, npc
from webapp.engine.headlines import roll_in

AXE = named("axe", attack={"level": "high", "types": ["hacking"]})
KNEE = named("knee", severity=2)


def table(level=3, settings=None, ogre=None, **part):
    sheet = merits(AXE, named("dog"), skills=[named("brawl", level=level)], **part)
    foe = npc("ogre", shown="name", merits=merits(named("bulk", boxes=9), **(ogre or {})))
    return Game(merits=sheet, others=[foe], settings=settings, aspects=[named("dark")])


def roll(game, *faces, **check):
    game.do("roll_check", **{"skill": "brawl", "dice": list(faces)} | check)
    return roll_in(game.outcome.headlines).data["roll"]["outcome"]


def pool(game, **check):
    return game.preview("roll_check", **check).offers["ada"]


@pytest.mark.parametrize(
    ("check", "size"),
    [
        ({"skill": "brawl"}, 3),
        ({"skill": "BRAWL", "half": True}, 2),
        ({"attribute": "resolve", "merit": "dog", "aspects": ["dark"], "fortune": "insight"}, 4),
        ({"skill": "brawl", "side_effects": {"ada": ["frozen"]}}, 4),
        ({"skill": "brawl", "bonus": 20}, 7),
        ({"skill": "brawl", "bonus": -20}, 0),
        ({}, 0),
    ],
)
def test_the_pool_is_the_level_and_its_aids_from_none_to_seven(check, size):
    game = table(attributes={"resolve": 1}, fortune={"insight": 1}, effects=["frozen"])
    assert pool(game, **check).size == size


def by_the_book(faces, level, cut, takes):
    kept = sorted(faces) if level - (cut if takes == "pool" else 0) > 0 else [min(faces)]
    left = kept[: max(0, len(kept) - cut)] if takes == "highest" else kept
    return {6: "hit", 5: "glance", 4: "glance"}.get(max(left, default=0), "miss")


@pytest.mark.parametrize("takes", ["highest", "pool"])
@pytest.mark.parametrize("level", range(8))
def test_the_odds_and_the_results_are_those_of_every_way_that_the_dice_can_fall(level, takes):
    game = table(level, {"cut_takes": takes})
    for cut in range(9):
        offered, ways = pool(game, skill="brawl", cut=cut), Counter()
        count = max(0, level - (cut if takes == "pool" else 0)) or 2
        assert offered.rolled == count
        for faces in combinations_with_replacement(range(1, 7), count):
            result = by_the_book(faces, level, cut, takes)
            assert offered.read(faces).result == result
            ways[result] += factorial(count) // prod(map(factorial, Counter(faces).values()))
        assert offered.odds == {each: Fraction(ways[each], 6**count) for each in ("hit", "glance", "miss")}


@pytest.mark.parametrize(
    ("check", "said"),
    [
        ({"dice": [6, 1]}, "This check rolls 3 dice, but 2 were typed."),
        ({"attribute": "resolve"}, "A check rolls a skill or an attribute, and never both."),
        ({"skill": "swim"}, "Ada has no skill “swim”."),
        ({"fortune": "resolve"}, "Ada has no Miss-Fortune under Resolve."),
        ({"aspects": ["fog"]}, "One of those aspects is not in the scene."),
        ({"side_effects": {"ogre": ["frozen"]}}, "Ogre has no side-effect “frozen” that could help."),
        ({"against": "ada"}, "Ada cannot roll against themselves."),
        ({"against": "ogre", "types": ["rust"]}, "“rust” is not a harm type at this table."),
        ({"position": "high", "trouble": ["rust"]}, "“rust” is not a harm type at this table."),
    ],
)
def test_a_check_is_refused_with_its_cause_before_any_die_is_cast(check, said):
    assert table().refused("roll_check", **{"skill": "brawl"} | check) == said


def test_a_spent_merit_or_a_vial_adds_no_die_and_the_defeated_do_not_roll():
    game = Game(merits=merits(named("wit", marked=5), named("salts", antidote=True), named("dog")))
    assert "no open box" in game.refused("roll_check", merit="wit")
    assert "only holds doses" in game.refused("roll_check", merit="salts")
    assert table(ogre={"state": "defeated"}).refused("roll_check", who="ogre") == "Ogre is defeated, and cannot roll."


def test_a_check_with_no_room_for_its_cost_is_refused_whatever_the_dice_show():
    game = Game(merits=merits(), waiting=[{"do": "harm", "level": "high"}] * 100)
    assert game.refused("roll_check", position="high", dice=[6, 6]).startswith("Too much is waiting for Ada")


def test_the_server_rolls_the_whole_pool_and_a_preview_rolls_nothing():
    game = table()
    assert game.preview("roll_check", skill="brawl").awaits_dice
    assert "The dice show 2, 6 and 4." in game.do("roll_check", skill="brawl", cut=1, rolls=[2, 6, 4])
    assert roll_in(game.outcome.headlines).data["dice"] == [[6, "cut"], [4, "decides"], [2, "spare"]]


def test_succeeding_despite_ones_own_injury_is_owed_a_word_until_it_is_named():
    game = table(injuries=[KNEE], lost_words=["Ash"])
    assert roll(game, 6, 6, 1, invoke=["knee"]) == "miss"
    game.do("invoke", injury="knee")
    assert (roll(game, 6, 6, 6), game.ada.merits.words_owed) == ("hit", 0)
    assert (roll(game, 6, 4, 6, invoke=["knee"]), game.ada.merits.words_owed) == ("glance", 1)
    assert game.refused("lost_word", word="ash") == "Ada already has the word “Ash”. Name another."
    game.do("lost_word", word="Ember")
    assert game.ada.merits.lost_words == ("Ash", "Ember")
    assert game.refused("lost_word", word="Soot") == "Ada is not owed a lost word."


def test_a_heros_miss_marks_the_first_notch_with_room_unless_it_belongs_to_an_attribute():
    game = table(1, fortune={"insight": 3})
    roll(game, 1)
    roll(game, 1, 1, skill=None, attribute="insight")
    game.do("roll_check", who="ogre", dice=[1, 1])
    assert list(vars(game.ada.merits.fortune).values()) == [3, 1, 0, 0]
    assert not any(vars(game["ogre"].merits.fortune).values())


@pytest.mark.parametrize(
    ("best", "marks", "effects", "costs"),
    [(6, {"bulk": 2}, ("brutalized",), 0), (4, {"bulk": 2}, (), 1), (3, {}, (), 1)],
)
def test_a_success_deals_the_merits_attack_and_anything_but_a_hit_leaves_a_cost(best, marks, effects, costs):
    game = table(1)
    roll(game, best, 1, merit="axe", against="ogre", position="medium")
    assert (game.marks("ogre"), game["ogre"].merits.effects, len(game.ada.waiting)) == (marks, effects, costs)
    assert not any(each.sender for each in game.ada.waiting)


def test_a_cost_that_would_mark_nothing_does_not_wait():
    game = table(1, resists=["cold"])
    roll(game, 1, position="medium", trouble=["cold"])
    assert game.ada.waiting == ()


def test_a_foes_call_fixes_the_stakes_and_its_cost_names_the_attacker():
    game = table(attributes={"physique": 1})
    stakes = {"position": "high", "trouble": ["cold"], "attacker": "ogre", "weapon": "Club"}
    game.do("call", roll={"do": "roll_check", **stakes})
    roll(game, 4, skill=None, attribute="physique", position="limited", waiting=game.ada.waiting[0].id)
    (cost,) = game.ada.waiting
    assert (cost.label, cost.attacker, cost.weapon) == ("high cold harm", "ogre", "Club")


def test_a_call_can_still_be_rolled_when_the_help_that_it_names_has_gone():
    game = table(fortune={"insight": 1})
    game.do("call", roll={"do": "roll_check", "merit": "axe", "aspects": ["dark"], "fortune": "insight"})
    answer = {"skill": "brawl", "waiting": game.ada.waiting[0].id}
    assert pool(game, **answer).size == 6
    roll(game, 6, 6, 6, 6, fortune="insight")
    game.do("mark", merit="axe", by=5)
    game.do("scene")
    assert pool(game, **answer).size == 3


@pytest.mark.parametrize(
    ("terms", "said"),
    [({"attacker": "ada"}, "Ada cannot attack themselves."), ({"aspects": ["fog"]}, "is not in the scene.")],
)
def test_a_call_that_makes_no_sense_is_refused(terms, said):
    assert table().refused("call", roll={"do": "roll_check", **terms}).endswith(said)


@pytest.mark.parametrize("typed", [{}, {"dice": [1, 1, 1]}, {"dice": [1, 1, 1, 6]}])
def test_a_player_learns_that_an_unseen_foe_is_brutalized_only_by_rolling(typed):
    check = {"skill": "brawl", "opposes": "ogre", "held": ["ogre"]} | typed
    plain, brutalized = table(), table(ogre={"effects": ["brutalized"]})
    first, second = (game.preview("roll_check", **check) for game in (plain, brutalized))
    assert (first.steps, first.offers) == (second.steps, second.offers)
    for game, count in ((plain, 3), (brutalized, 4)):
        game.do("roll_check", rolls=[2] * 4, **check)
        assert len(roll_in(game.outcome.headlines).data["dice"]) == count
        assert game["ogre"].merits.effects == ()


def test_a_weapon_supplies_only_what_the_harm_leaves_out():
    game = table()
    hit = {"who": "ogre", "attacker": "ada", "weapon": "axe"}
    assert "Ogre is hit with high hacking harm." in game.do("harm", **hit)
    assert "Ogre is hit with medium harm." in game.do("harm", level="medium", types=[], **hit)
    assert game.refused("harm", **hit | {"weapon": "dog"}) == "Ada's Dog has no attack."
    assert game.refused("harm", who="ogre", weapon="axe") == "A weapon needs an attacker who holds it."


@pytest.mark.parametrize(("resists", "marks"), [([], {"wit": 2}), (["blast"], {})])
def test_a_players_blast_lands_on_bystanding_foes_and_does_not_say_who_resisted(resists, marks):
    bomb = named("bomb", attack={"level": "high", "types": ["blast"]})
    foes = [npc("ogre", shown="name", merits=merits()), npc("imp", shown="name", merits=merits(resists=resists))]
    game = Game(merits=merits(bomb), others=foes, settings={"foes_take_hits": True})
    steps = game.do("harm", who="ogre", attacker="ada", weapon="bomb", six=True, splash=["imp"], held=["ogre", "imp"])
    assert (game.marks("imp"), game["imp"].waiting) == (marks, ())
    assert "It lands on Imp at once." in steps
