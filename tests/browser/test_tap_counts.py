"""The common tasks, counted in taps. A test says what the player wants, and the page decides how many it takes."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE
from tests.browser.hands import button, panel, track, turn_to
from tests.browser.live.network import until_idle

MOST_TAPS = 10


def taps_for(page, *wishes):
    """Tap each wish that is not chosen already, then agree to whatever the page asks until it has no more to ask.

    Each must be on screen, with no scrolling.
    """
    taps = 0
    for wish in wishes:
        control = button(page, wish) if isinstance(wish, str) else wish
        expect(control).to_be_in_viewport(ratio=0.9)
        if not control.evaluate("control => control.matches(':checked, [aria-pressed=true]')"):
            taps += tap(control)
    while (agree := panel(page).locator("footer button").last).is_visible() and taps < MOST_TAPS:
        taps += tap(agree)
    return taps


def tap(control):
    expect(control).to_be_in_viewport(ratio=0.9)
    control.click()
    until_idle(control.page)
    return 1


@pytest.fixture
def ada(window, gm):
    return window(gm.seat("Player", "ada"), PHONE)


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_from_the_start_screen_to_a_first_hit_is_four_taps(window, size):
    page = window(size=size)
    assert taps_for(page, "Try the example: Mix them", "Hit Ada Quill", "2 Body") == 4
    expect(page.locator("#latest")).to_contain_text("Ada Quill takes the damage")


def test_an_untyped_hit_is_three_taps_and_undoing_it_is_one_even_after_someone_elses_news(ada, gm):
    assert taps_for(ada, "I’m hit", "2 Mind") == 3
    expect(ada.locator("#REA")).to_contain_text("3/4")
    assert taps_for(ada, "Undo") == 1
    expect(ada.locator("#REA")).not_to_contain_text("/")
    taps_for(ada, "I’m hit", "2 Mind")
    gm.do("mark", who="ada", merit="lungs", by=2)
    expect(ada.locator("#latest")).to_contain_text("marks 2 boxes")
    assert taps_for(ada, "Undo mine") == 1
    expect(ada.locator("#REA")).not_to_contain_text("/")
    turn_to(ada, "Merits")
    expect(track(ada, "Diver's lungs, 2 of 5 marked")).to_be_attached()


def test_a_typed_hit_is_four_taps(ada):
    assert taps_for(ada, "I’m hit", "Cold", "1 Cold") == 4
    expect(ada.locator("#STR")).to_contain_text("2/5")


def test_a_type_that_nothing_at_the_table_deals_or_stops_costs_one_more_tap_only_the_first_time(ada):
    assert taps_for(ada, "I’m hit", panel(ada).locator("summary", has_text="More"), "Movement", "1 Movement") == 5
    expect(ada.locator("#WIL")).to_contain_text("2/3")
    assert taps_for(ada, "I’m hit", "Movement", "1 Movement") == 4


def test_the_hit_form_remembers_its_part_so_harm_is_three_taps_or_four_with_a_type(ada):
    assert taps_for(ada, "I’m hit", "Merits", ada.get_by_label("Medium")) == 4
    ada.reload()
    assert taps_for(ada, "I’m hit", "Merits", ada.get_by_label("Medium")) == 3
    expect(track(ada, "Diver's lungs, 2 of 5 marked")).to_be_attached()
    suggested = panel(ada).get_by_role("radio", name=re.compile("Pike, a tame otter ?: mark 1"))
    assert taps_for(ada, "I’m hit", "Merits", ada.get_by_label("High"), ada.get_by_label("Cold"), suggested) == 4
    expect(track(ada, "Pike, a tame otter, 1 of 4 marked")).to_be_attached()


def test_a_waiting_hit_is_answered_in_one_tap(ada, gm):
    gm.do("damage", who="ada", deals={"cold": 1})
    assert taps_for(ada, "Take it") == 1
    expect(ada.locator("#STR")).to_contain_text("2/5")


def test_the_gm_hits_three_foes_in_six_taps(window, gm):
    page = window(gm)
    foes = [page.get_by_label(f"Tick {name}") for name in ("The Drowned Abbot", "Crypt eel", "Crypt door")]
    assert taps_for(page, *foes, "Hit everyone ticked", "5 Body") == 6
    assert [sum(gm.sheet(id)["trine"]["damage"].values()) for id in ("abbot", "eel", "door")] == [3, 5, 1]
