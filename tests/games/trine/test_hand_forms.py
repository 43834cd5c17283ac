"""The forms and buttons that are there only during a Hand, and the attack's."""

import pytest

from tests.playing import named, npc, pc
from tests.tables import ApiSeat
from tests.web.visitor import Visitor, button, parsed, words

FILE = {
    "name": "Pass",
    "settings": {"parts": ["trine"], "foes_take_hits": True},
    "characters": [
        pc("ada", name="Ada <i>", trine={"weapons": [named("axe", deals={"hacking": 2})]}),
        npc("imp", shown="name", trine={"weapons": [named("claw", deals={"slashing": 1})]}),
        npc("spy", trine={}),
    ],
}


@pytest.fixture
def gm(app):
    return Visitor(app, ApiSeat.at_new_table(app.test_client(), FILE))


@pytest.fixture
def ann(app, gm):
    return Visitor(app, gm.api.seat("Ann", "ada"))


@pytest.fixture
def bidding(gm, ann):
    gm.form("hand", dashboard=1).submit({"stakes": "2"})
    for who in ("ada", "imp"):
        assert gm.form("commit", who).submit({"aspect": "body"}).closed


def test_a_hand_is_for_those_ticked_or_everyone_in_sight(gm):
    assert gm.form("hand", dashboard=1).values.getlist("actors") == ["ada", "imp"]
    form = gm.form("hand", ["ada", "spy"], dashboard=1)
    assert "cannot see Spy" in form.node.text()
    assert form.submit().errors == {"": "A Hand needs two or more characters."}


def test_a_bid_over_the_cap_says_why_and_keeps_what_was_chosen(ann, bidding):
    chosen = {"attribute": "FIT", "bid": "4", "extra": "2", "wildcard": "y", "weapon": ""}
    back = ann.form("commit", "ada").submit(chosen)
    assert back.errors == {"": "Ada <i> can bid at most 3 Fitness, not 4: the Body score is 3."}
    assert {name: back.values[name] for name in chosen} == chosen
    assert back.submit({"bid": "3"}).closed
    assert ann.form("commit", "imp").status != 200


def test_whoever_must_commit_or_settle_is_needed(gm, ann, bidding):
    def needed():
        return [len(each.get(f"{each.base}/needs").json["needs"]) for each in (gm, ann)]

    assert needed() == [1, 1]
    gm.press(button(gm.get(gm.base), "Play the foe at random"))
    assert needed() == [0, 1]
    ann.press(button(ann.get(f"{ann.base}/sheet/ada"), "Bid 3 Strength"))
    assert needed() == [1, 0]


def test_the_gm_changes_who_wins_and_what_they_deal(gm, ann, bidding):
    ann.api.do("commit", who="ada", attribute="STR", bid=3)
    gm.api.do("commit", who="imp", attribute="STR", bid=0, weapon="claw")
    assert ann.form("settle").status == 403
    form = gm.form("settle").preview({"winner.ada.imp": "imp"})
    assert form.values["deals.ada.imp.imp"] == "Body 2, Slashing 1"
    assert "or choose Nobody" in form.submit({"deals.ada.imp.imp": ""}).errors[""]
    assert form.preview({"deals.ada.imp.imp": "Mind 1"}).submit().closed
    assert [(each["attacker"], each["deals"]) for each in gm.api.sheet("ada")["waiting"]] == [("imp", {"mind": 1})]


def test_hiding_an_actor_takes_their_card_off_a_players_open_screen(gm, ann, bidding):
    gm.api.do("commit", who=["ada", "imp"], auto=True)
    assert "Imp" in parsed(ann.load(f"{ann.base}/sheet/ada")).css_first("#hand").text()
    gm.api.do("edit", who="imp", set={"shown": "nothing"})
    news = ann.get(f"{ann.base}/news")
    assert parsed(news).css_first("#hand") and "Imp" not in news.text and "Ada <i>" not in news.text


def test_a_tap_on_a_foe_offers_each_weapon_and_a_hand(gm, ann):
    reply = ann.form("attack", "ada", target="imp").reply
    ann.press(button(reply, "Axe 2 Hacking"))
    ann.press(button(reply, "Play a Hand Stakes of 1"))
    assert (sum(gm.api.sheet("imp")["trine"]["damage"].values()), gm.api.table()["hand"]["stage"]) == (2, "aspects")
    hidden, unknown = (ann.form("attack", "ada", target=id).reply for id in ("spy", "nobody"))
    assert (hidden.status_code, hidden.text) == (422, unknown.text)


def test_the_screens_make_foes_with_no_wildcard(gm):
    gm.form("new_foe").submit({"name": "Rat"})
    gm.form("new_foe").preview({"name": "Ox", "stat_block": "B4(5/3/4)"}).submit()
    assert [who["trine"]["wildcards"] for who in gm.api.table()["characters"][-2:]] == [0, 0]


@pytest.mark.parametrize(("actors", "offered"), [(["ada", "imp"], False), (["ada", "imp", "spy"], True)])
def test_a_phone_offers_to_undo_its_commitment_only_until_the_reveal(gm, ann, actors, offered):
    gm.api.do("edit", who="spy", set={"shown": "name"})
    gm.api.do("hand", who=actors)
    entry = ann.api.do("commit", who="ada", aspect="body", against="imp")["entry"]
    ann.load(f"{ann.base}/sheet/ada")
    gm.api.do("commit", who="imp", auto=True)
    news = ann.client.get(f"{ann.base}/news", headers=ann.headers | {"Scarbook-Undo": str(entry)})
    assert (parsed(news).css_first("#undo[disabled]") is None) == offered
    assert (ann.api.attempt("undo", entry=entry).status_code == 200) == offered


def test_a_phone_has_its_own_meetings_and_the_shared_screen_says_who_won_each(gm, ann):
    for id in ("bo", "cy", "orc", "elf"):
        gm.api.do("add_character", character=npc(id, shown="name", trine={}))
    pairs = (("ada", "imp"), ("bo", "orc"), ("cy", "elf"))
    gm.api.do("hand", who=[id for pair in pairs for id in pair])
    for pair in pairs:
        for who, against in (pair, pair[::-1]):
            gm.api.do("commit", who=who, aspect="body", against=against)
    for winner, loser in pairs:
        gm.api.do("commit", who=winner, attribute="STR", bid=2)
        gm.api.do("commit", who=loser, attribute="STR", bid=1)
    hand = parsed(ann.load(f"{ann.base}/sheet/ada")).css_first("#hand")
    assert [card.id for card in hand.css(".laid > li")] == ["laid-ada-outcome", "laid-imp-outcome"]
    assert words(hand.css_first("summary")) == "2 other results"
    wins = parsed(gm.client.get(f"{gm.base}/screen")).css(".wins li")
    assert list(map(words, wins)) == ["Ada <i> beats Imp.", "Bo beats Orc.", "Cy beats Elf."]


def test_lately_says_who_is_ready_only_while_that_is_the_latest(gm, ann, bidding):
    ann.api.do("commit", who="ada", attribute="STR", bid=1)
    lately = words(parsed(gm.load(gm.base)).css_first("#recent"))
    assert lately.count("is ready") == 2  # Ada's bid, and the step under “Why” of the Aspects that were turned over.
    assert "plays Body" in lately


def test_heal_offers_no_more_than_was_lost_and_a_box_for_a_deep_wound(gm):
    gm.api.do("edit", who="ada", set={"trine.base.STR": 9, "trine.damage.STR": 7, "trine.damage.REA": 2})
    form = gm.form("heal", "ada")
    offered = [each.attributes["aria-label"] for each in form.node.css(".amount button")]
    assert offered == ["1 Reason", "2 Reason", "1 Strength", "2 Strength", "3 Strength", "4 Strength"]
    assert [each.attributes["name"] for each in form.node.css(".amount input:not([type=hidden])")] == ["points.STR"]
