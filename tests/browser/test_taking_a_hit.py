"""The Hit forms and the waiting cards, as a finger meets them."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE
from tests.browser.hands import button, panel, press
from tests.browser.live.network import until_idle
from tests.browser.test_for_everyone import faults_on

PLACES = """() => Object.fromEntries([...document.querySelectorAll("#panel :is(.tabs, .amount, .chips) > :not(input)")]
    .filter(chip => chip.checkVisibility() && !chip.closest(".chooser"))
    .map(chip => [chip.ariaLabel ?? chip.textContent, chip.getBoundingClientRect().toJSON()]))"""
TAPS = {
    "Attributes": ("Cold Hurts +2", "2 Cold"),
    "Merits": ("Limited", "Major", "Cold", "Best die"),
    "Stress": ("Good", "Legendary"),
}


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_each_hit_form_fits_the_screen_and_no_chip_moves_as_the_preview_changes(window, gm, size):
    page = window(gm.seat("Player", "ada"), size)
    page.locator("#hit-button").click()
    for tab, taps in TAPS.items():
        with page.expect_response(lambda reply: "part=" in reply.url):
            press(panel(page), tab)
        expect(button(panel(page), tab)).to_have_attribute("aria-pressed", "true")
        until_idle(page)
        for name in taps:
            before = page.evaluate(PLACES)
            panel(page).get_by_role("button", name=name).or_(panel(page).get_by_label(name)).first.click()
            until_idle(page)
            assert len(before) > 7
            now = page.evaluate(PLACES)
            assert [chip for chip, place in before.items() if now.get(chip) != place] == [], name
            assert name == "Best die" or panel(page).evaluate("box => box.scrollHeight <= box.clientHeight")
        expect(panel(page).get_by_text("It would")).to_be_in_viewport(ratio=1)
        assert faults_on(page, size, ".hitting") == []


def test_many_waiting_hits_leave_the_sheet_in_sight_and_an_injury_is_two_taps_and_a_name(window, gm):
    for _ in range(5):
        gm.do("harm", who="ada", level="high")
    page = window(gm.seat("Player", "ada"), PHONE)
    expect(page.locator("#merit-cloak")).to_be_in_viewport(ratio=1)
    assert faults_on(page, PHONE, "#head") == []
    press(page, "Injury")
    expect(panel(page).get_by_label("The injury")).to_be_focused()
    page.keyboard.type("Split lip")
    expect(panel(page)).to_contain_text("It would be an injury: Split lip, severity 2.")
    press(page, "Take the injury")
    expect(button(page, "Injury")).to_be_disabled()
    expect(page.locator(".prompt").first).to_contain_text("Ada Quill has already taken an injury this session.")
