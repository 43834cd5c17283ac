"""At a table of several games, a foe is attacked only in a game that it plays."""

import pytest

from tests.playing import merits, named, npc, pc
from tests.tables import ApiSeat
from tests.web.visitor import Visitor, parsed, words

PARTS = {"trine": {}, "merits": merits(named("claws")), "pulp": {"foe": {"rank": "good"}}}


@pytest.fixture(params=["name", "everything"])
def gm(app, request):
    heroes = [pc("ada", trine={}, merits=merits(named("axe")), pulp={}), pc("bram", trine={})]
    foes = [npc(key, shown=request.param, **{key: part}) for key, part in PARTS.items()]
    return ApiSeat.at_new_table(app.test_client(), {"name": "Bridge", "characters": heroes + foes})


@pytest.mark.parametrize("tab", PARTS)
def test_a_tap_on_a_foe_opens_its_own_game_whichever_tab_is_open(app, gm, tab):
    ann = Visitor(app, gm.seat("Ann", "ada"))
    forms = [ann.form("attack", "ada", target=foe, part=tab) for foe in PARTS]
    assert [form.node.attributes["data-name"] for form in forms] == ["strike", "roll_check", "roll_ability"]
    assert [form.errors for form in forms] == [{}, {}, {}]


def test_a_roll_or_a_hand_offers_only_the_foes_who_play_its_game(app, gm):
    ann = Visitor(app, gm.seat("Ann", "ada"))
    assert ann.form("hand", "ada").options("actors") == ["ada", "bram", "trine"]
    check = ann.form("roll_check", "ada").node
    assert [words(name) for name in check.css("button:has(.face)")] == ["Merits"]
    assert set(ann.form("roll_ability", "ada").options("against")) - {""} == {"pulp"}


def test_a_hero_who_shares_no_game_with_a_foe_gets_a_plain_hit_of_the_foes_game(app, gm):
    form = Visitor(app, gm.seat("Bo", "bram")).form("attack", "bram", target="merits", part="trine")
    assert (form.node.attributes["data-name"], parsed(form.reply).css(".tabs")) == ("harm", [])
