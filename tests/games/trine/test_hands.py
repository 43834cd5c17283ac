"""T13 to T16, and G9's weapon."""

from itertools import product

import pytest

from tests.playing import Game, named, npc, pc
from webapp.games.trine.rules.attributes import Aspect, Attribute
from webapp.games.trine.rules.dominance import aspect_beaten_by, attributes_beaten_by

SABRE = named("sabre", deals={"slashing": 2, "holy": 1, "body": 1})


def table(**trine):
    others = [npc("imp", shown="name", trine={}), pc("bo", trine={}), npc("spy", trine={})]
    return Game(trine={"base": {"STR": 5, "FIT": 3, "AGI": 4}, "weapons": [SABRE]} | trine, others=others)


def at_the_bids(game, mine="body", theirs="body", stakes=1):
    game.do("hand", who=["ada", "imp"], stakes=stakes)
    game.do("commit", aspect=mine, rolls=[1])
    game.do("commit", who="imp", aspect=theirs, rolls=[1])
    return game


def played(game, mine, theirs, stakes=1):
    at_the_bids(game, *(Attribute(each["attribute"]).aspect for each in (mine, theirs)), stakes)
    game.do("commit", **mine)
    game.do("commit", who="imp", rolls=[1], **theirs)
    return [(each.winner, each.loser, each.deals) for each in game.table.hand.results]


def card(attribute, bid, **more):
    return {"attribute": attribute, "bid": bid, **more}


def test_what_beats_what():
    assert [aspect_beaten_by(each) for each in Aspect] == ["body", "spirit", "mind"]
    rings = (("REA", "STR", "WIL"), ("KNO", "FIT", "PRE"), ("QUI", "AGI", "INT"))
    wins = {pair for n in range(3) for pair in product(rings[n], rings[(n + 1) % 3])}
    assert {(each, other) for each in Attribute for other in attributes_beaten_by(each)} == wins


@pytest.mark.parametrize(
    ("mine", "theirs", "results"),
    [
        (card("STR", 2), card("STR", 2), []),
        (card("STR", 0), card("FIT", 2), []),
        (card("STR", 2, wildcard=True), card("STR", 2), [("ada", "imp", {"body": 2})]),
        (card("STR", 0, extra=4), card("STR", 3), [("ada", "imp", {"body": 2})]),
        (card("STR", 3, weapon="sabre"), card("KNO", 3), []),
        (card("STR", 4, weapon="sabre"), card("KNO", 3), [("ada", "imp", {"body": 3, "slashing": 2})]),
        (card("WIL", 2, weapon="sabre"), card("REA", 3), [("ada", "imp", {"spirit": 2, "holy": 1})]),
        (card("STR", 3, weapon="sabre"), card("QUI", 0), [("imp", "ada", {"mind": 2})]),
    ],
)
def test_the_higher_total_damages_the_loser_in_the_aspect_that_the_winner_played(mine, theirs, results):
    assert played(table(), mine, theirs, stakes=2) == results


def test_bids_are_spent_until_the_conflict_ends_and_a_wildcard_goes_beyond_the_cap():
    game = table()
    played(game, card("STR", 4, wildcard=True), card("STR", 0))
    assert (game.derived("trine")["bids"]["STR"], game.damage(), game.ada.trine.wildcards_left) == (1, {}, 0)
    game.do("drop_hand")
    at_the_bids(game)
    assert "at most 1 Strength, not 2: no more tokens are unspent" in game.refused("commit", **card("STR", 2))
    assert game.refused("commit", **card("STR", 1, wildcard=True)) == "Ada has no Wildcard left."
    game.do("damage", deals={"body": 3}, spread={"STR": 3})
    assert game.derived("trine")["bids"]["STR"] == 0


@pytest.mark.parametrize(
    ("do", "fields", "ends"),
    [
        *((do, {}, True) for do in ("end_conflict", "scene", "rest", "end_chapter")),
        *(("scene", {"continuing": True}, False), ("night", {}, False), ("new_session", {}, False)),
    ],
)
def test_what_ends_a_conflict(do, fields, ends):
    game = at_the_bids(table(spent={"STR": 2}, wildcards_used=1))
    game.do(do, **fields)
    assert (game.table.hand is None, game.ada.trine.has_spent) == (ends, not ends)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"who": ["ada"]}, "two or more"),
        ({"who": ["ada", "ada"]}, "named twice"),
        ({"who": ["ada", "spy"]}, "cannot see Spy"),
        ({"who": ["ada", "imp"], "stakes": 6}, "the most is 5"),
    ],
)
def test_a_hand_that_cannot_be_opened_says_why(fields, cause):
    assert cause in table().refused("hand", **fields)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (card("STR", 5), "at most 4 Strength, not 5: the Body score is 4"),
        (card("REA", 1), "Reason is not one of its Attributes"),
        (card("FIT", 0), "no Fitness left"),
        (card("STR", 1, weapon="axe"), "no such weapon"),
        ({"attribute": "STR"}, "an Attribute and a bid"),
        ({"aspect": "mind"}, "an Attribute and a bid"),
        (card("STR", 1, auto=True), "not both"),
        (card("STR", 1, who="bo"), "Bo is not in this Hand"),
        (card("STR", 1, who=["ada", "imp"]), "one character at a time"),
    ],
)
def test_a_bid_that_cannot_be_made_says_why(fields, cause):
    assert cause in at_the_bids(table(damage={"FIT": 3})).refused("commit", **fields)


def test_among_three_each_names_an_opponent_and_each_pair_meets_once_in_order():
    game = table()
    game.do("hand", who=["bo", "imp", "ada"])
    assert game.refused("commit", aspect="body") == "Say whom Ada goes against."
    assert {game.refused("commit", aspect="body", against=id) for id in ("ada", "spy", "nobody")} == {
        "Ada must go against someone else who is in this Hand."
    }
    for who, against in (("ada", "imp"), ("imp", "ada"), ("bo", "imp")):
        game.do("commit", who=who, aspect="body", against=against, rolls=[1])
    for who, bid in (("ada", 3), ("imp", 2), ("bo", 1)):
        game.do("commit", who=who, rolls=[1], **card("STR", bid))
    assert [(each.winner, each.loser) for each in game.table.hand.results] == [("imp", "bo"), ("ada", "imp")]
    (headline,) = game.outcome.headlines
    assert (headline.text, headline.data["cards"][2]["bid"]) == ("Imp beats Bo and Ada beats Imp", 3)


def test_auto_goes_against_the_other_kind_with_the_highest_bid_and_a_weapon_that_adds():
    game = table(base={"REA": None, "KNO": None, "QUI": None, "STR": 0, "FIT": 7, "AGI": 2})
    game.do("hand", who=["ada", "bo", "imp"])
    assert game.preview("commit", auto=True).table == game.table
    for _ in range(2):
        game.do("commit", who=["ada", "bo", "imp"], auto=True, rolls=[1] * 9)
    ada = game.table.hand.actors[0]
    assert (ada.aspect, ada.against, ada.attribute, ada.bid, ada.weapon) == ("body", "imp", "FIT", 3, "sabre")


def test_damage_withdraws_only_a_commitment_that_it_makes_illegal():
    game = at_the_bids(table())
    game.do("commit", **card("STR", 4))
    game.do("damage", deals={"body": 1}, spread={"STR": 1})
    assert game.table.hand.awaited == ["imp"]
    assert "withdrawn" in game.do("damage", deals={"body": 1}, spread={"STR": 1})[-1]
    assert game.table.hand.awaited == ["ada", "imp"]


def test_a_winner_who_falls_still_deals_theirs_with_their_weapon():
    game = table()
    played(game, card("STR", 4, weapon="sabre"), card("STR", 0))
    both = [
        {"winner": "imp", "loser": "ada", "deals": {"mind": 9}},
        {"winner": "ada", "loser": "imp", "deals": {"slashing": 1}},
    ]
    game.do("settle", results=both)
    assert (game.ada.can_act, game["imp"].waiting[0].weapon, game.table.hand) == (False, "Sabre", None)


def test_a_weapon_supplies_what_the_hit_leaves_out():
    game = table()
    game.do("damage", who="imp", attacker="ada", weapon="sabre")
    game.do("damage", who="imp", attacker="ada", weapon="sabre", deals={"mind": 1})
    assert [(each.deals, each.weapon) for each in game["imp"].waiting] == [
        (SABRE["deals"], "Sabre"),
        ({"mind": 1}, "Sabre"),
    ]
    assert "needs an attacker" in game.refused("damage", weapon="sabre")
    assert "how much damage" in game.refused("damage")
