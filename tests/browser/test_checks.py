"""Witchgates' rolls and attacks, counted in taps."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.hands import button, panel, pick, type_in, unfold
from tests.browser.live.network import until_idle
from tests.browser.test_for_everyone import faults_on
from tests.tables import ApiSeat

EXAMPLE = Path(__file__).parents[2] / "webapp/games/merits/example.json"
_COUNTING = "window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)"


@pytest.fixture
def gm(server):
    table = json.loads(EXAMPLE.read_bytes())
    table["settings"]["foes_take_hits"] = True
    return ApiSeat.at_new_table(server, table)


def taps_for(page, *names):
    """Each is in sight, in the dialog if one is open."""
    page.evaluate(_COUNTING if page.evaluate("window.taps") is None else "window.taps = 0")
    for name in names:
        control = button(panel(page) if panel(page).count() else page, name)
        expect(control).to_be_in_viewport(ratio=0.9)
        opens = control.get_attribute("hx-get")
        control.click()
        if opens:
            expect(panel(page).locator("form")).to_be_visible()
        until_idle(page)
    return page.evaluate("window.taps")


def test_a_plain_roll_is_two_taps_and_an_attack_lands_in_three(window, gm):
    ada = window(gm.seat("Pat", "ada"), PHONE)
    assert taps_for(ada, "Roll Dive 3", "Roll") == 2
    expect(panel(ada).locator(".d6")).to_have_count(3)
    taps_for(ada, "Done")
    gm.do("edit", who="ada", set={"merits.skills.brawl.level": 7})
    for _ in range(5):  # Seven dice miss once in 128 times.
        assert taps_for(ada, "Attack with Pike, a tame otter", "Crypt eel", "Roll") == 3
        if panel(ada).locator(".throw > b").inner_text() != "Miss":
            break
        taps_for(ada, "Take it")
    expect(panel(ada)).to_contain_text("Crypt eel is badly hurt.")
    assert gm.sheet("eel")["merits"]["tracks"][0]["marked"] == 2


def test_a_foe_attacks_in_two_taps_and_the_hero_rolls_and_pays_in_two(window, gm):
    gm.do("invoke", who="ada", injury="knee")  # It cuts her only die, so there is a cost.
    ada, dashboard = window(gm.seat("Pat", "ada"), PHONE), window(gm)
    assert taps_for(dashboard, "The Abbot attacks with Crozier high", "Ada Quill") == 2
    call = ada.locator(".prompt", has_text="The Abbot attacks you")
    expect(call).to_contain_text("a check against high bludgeoning harm")
    assert faults_on(ada, PHONE) == []
    assert taps_for(ada, "Roll Resolve 1, for the call", "Take it") == 2
    sheet = gm.sheet("ada")
    assert (sheet["waiting"], [each["marked"] for each in sheet["merits"]["tracks"]]) == ([], [2, 2, 0])
    expect(panel(ada)).to_have_count(0)


def test_a_wrong_number_of_dice_keeps_what_was_chosen_and_a_word_is_asked_for(window, gm):
    ada = window(gm.seat("Pat", "ada"), PHONE)
    taps_for(ada, "Roll Brawl 2", "The Abbot")
    pick(panel(ada), "Waist-deep water", "Wrenched knee")
    expect(panel(ada).locator(".chances")).to_have_text("Hit 7% Glance 43% Miss 50%")
    unfold(ada, "I rolled real dice")
    type_in(ada, "What your dice show", "6 5")
    taps_for(ada, "Roll")
    expect(panel(ada).get_by_text("This check rolls 3 dice, but 2 were typed.")).to_be_in_viewport()
    type_in(ada, "What your dice show", "6 5 2")
    taps_for(ada, "Roll")
    for die in ("6, cut", "5, decides", "2"):
        expect(panel(ada).get_by_role("img", name=die, exact=True)).to_be_visible()
    expect(panel(ada)).to_contain_text("Ada Quill strikes The Abbot.")
    assert faults_on(ada, PHONE, "[data-rolled]") == []
    taps_for(ada, "Name it")
    type_in(ada, "The word", "Undertow")
    taps_for(ada, "Keep it")
    assert gm.sheet("ada")["merits"]["lost_words"] == ["Undertow"]
