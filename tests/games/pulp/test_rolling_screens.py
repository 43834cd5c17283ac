"""Rolls, Aspects and foes on the screens."""

import pytest

from tests.playing import named, npc, pc
from tests.printing.reading import Pdf
from tests.tables import ApiSeat
from tests.web.visitor import Visitor, button, parsed


@pytest.fixture
def gm(app):
    ada = pc("ada", pulp={"abilities": {"ferocity": "good", "courage": "great"}, "aspects": [named("duel")]})
    count = npc("count", shown="name", pulp={"foe": {"rank": "great", "stress_boxes": 2}})
    file = {"name": "Mail", "settings": {"parts": ["pulp"], "foes_take_hits": True}, "characters": [ada, count]}
    return Visitor(app, ApiSeat.at_new_table(app.test_client(), file))


@pytest.fixture
def pat(app, gm):
    return Visitor(app, gm.api.seat("Pat", "ada"))


def sheet(visitor, id="ada"):
    return visitor.get(f"{visitor.base}/sheet/{id}")


def test_the_form_shows_the_odds_against_a_foe_known_only_by_name(pat):
    form = pat.form("roll_ability", "ada", item="ferocity")
    chosen = ({}, {"against": "count"}, {"against": "count", "spend": "duel"})
    assert [form.preview(each).node.css_first(".chance b").text() for each in chosen] == ["81%", "38%", "81%"]


def test_dice_that_cannot_be_are_refused_and_the_choices_kept(pat):
    back = pat.form("roll_ability", "ada", item="ferocity").submit({"against": "count", "spend": "duel", "dice": "9"})
    assert (back.status, list(back.errors)) == (422, ["dice"])
    assert [back.values[name] for name in ("against", "spend", "dice")] == ["count", "duel", "9"]


@pytest.mark.parametrize(("choice", "stress"), [("Take it", [1, 0]), ("Duel", [0, 1])])
def test_a_rolled_defeats_card_says_what_an_aspect_would_do_and_each_button_lands_at_once(gm, pat, choice, stress):
    pat.api.do("roll_ability", who="ada", ability="ferocity", against="count", dice=0)
    page = sheet(pat)
    assert "would make it a Good success" in parsed(page).css_first(".prompt").text()
    assert "Scarbook-Question" not in pat.press(button(page, choice)).headers
    assert [gm.api.sheet(id)["pulp"]["stress"] for id in ("ada", "count")] == stress


@pytest.mark.parametrize(("dice", "offered"), [(-3, ["Duel"]), (-4, [])])
def test_an_aspect_is_offered_only_if_it_would_save_stress(pat, dice, offered):
    pat.api.do("roll_ability", who="ada", ability="ferocity", against="count", dice=dice)
    assert [each.text() for each in parsed(sheet(pat)).css(".phrases button")] == offered


@pytest.mark.parametrize(("dice", "verdict"), [(-2, "Back in"), (-3, "Still out")])
def test_a_sacrifices_dice_are_drawn_and_no_earlier_escape_is_asked_about(gm, pat, dice, verdict):
    for stress in (3, 2):
        gm.api.do("defeat", who="ada", stress=stress)
    gm.api.do("sacrifice", who="ada", story="My sabre", dice=dice)
    moment = parsed(gm.client.get(f"{gm.base}/screen")).css_first(".moment")
    assert moment.css_first(".verdict").text() == verdict
    assert moment.text().count("Ada makes a Sacrifice: My sabre.") == 1
    assert "How did you get away?" not in sheet(pat).text


def test_a_hidden_foes_attack_carries_its_rank_and_not_its_name(gm, pat):
    gm.api.do("edit", who="count", set={"shown": "nothing"})
    gm.form("foe_attack", "count").submit()
    assert "Great (+2)" in sheet(pat).text
    assert "count" not in pat.api.get("").text.lower().replace('"count":', "")


def test_on_a_foes_sheet_a_tap_on_a_hero_in_the_strip_attacks_that_hero(gm):
    gm.api.do("add_character", character=pc("bo"))
    gm.form("attack", "count", target="bo").submit()
    assert [len(gm.api.sheet(id)["waiting"]) for id in ("ada", "bo")] == [0, 1]


def test_a_foe_has_no_abilities_or_conditions_on_screen_or_paper(gm):
    on_screen = parsed(sheet(gm, "count")).css_first("#pulp").text()
    on_paper = Pdf(gm.api.get("/print.pdf?who=count")).pages[0].extract_text()
    for shown in (on_screen, on_paper):
        assert "Great (+2)" in shown
        assert "Bruised" not in shown
        assert "Charm" not in shown


def test_the_guided_steps_give_each_written_aspect_its_kind(gm):
    gm.form("new_hero").submit({"name": "Fen", "hero_aspect_0": "Ferryman", "hero_aspect_2": "Greedy"})
    aspects = gm.api.table()["characters"][-1]["pulp"]["aspects"]
    assert [(each["name"], each["kind"]) for each in aspects] == [("Ferryman", "archetype"), ("Greedy", "flaw")]
