"""The common tasks, counted in taps. Each target must be on screen already, with no scrolling."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE
from tests.browser.hands import button, panel, track


class Thumb:
    def __init__(self, page):
        self.page = page
        page.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)")

    def tap(self, *targets):
        for target in targets:
            control = button(self.page, target) if isinstance(target, str) else target
            expect(control).to_be_in_viewport(ratio=0.9)
            control.click()

    @property
    def taps(self):
        return self.page.evaluate("window.taps")


@pytest.fixture
def ada(window, gm):
    return window(gm.seat("Player", "ada"), PHONE)


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_from_the_start_screen_to_a_first_hit_is_four_taps(window, size):
    page = window(size=size)
    thumb = Thumb(page)
    thumb.tap("Open the example table", "Hit Ada Quill", "2 Body", "Apply")
    expect(page.locator("#latest")).to_contain_text("Ada Quill takes the damage")
    assert thumb.taps == 4


def test_an_untyped_hit_is_three_taps_and_undoing_it_is_one_more(ada):
    thumb = Thumb(ada)
    thumb.tap("Hit", "2 Mind", "Apply")
    expect(ada.locator("#REA")).to_contain_text("3/4")
    assert thumb.taps == 3
    thumb.tap("Undo")
    expect(ada.locator("#REA")).not_to_contain_text("/")
    assert thumb.taps == 4


def test_undo_is_still_one_tap_after_someone_elses_news(ada, gm):
    thumb = Thumb(ada)
    thumb.tap("Hit", "2 Mind", "Apply")
    expect(button(ada, "Undo")).to_be_visible()
    gm.do("mark", who="ada", merit="lungs", by=2)
    expect(ada.locator("#latest")).to_contain_text("marks 2 boxes")
    thumb.tap("Undo mine")
    expect(ada.locator("#REA")).not_to_contain_text("/")
    expect(track(ada, "Diver's lungs, 2 of 5 marked")).to_be_attached()
    assert thumb.taps == 4


def test_a_typed_hit_is_four_taps(ada):
    thumb = Thumb(ada)
    thumb.tap("Hit", "Movement", "1 Movement", "Apply")
    expect(ada.locator("#WIL")).to_contain_text("2/3")
    assert thumb.taps == 4


def test_the_hit_form_remembers_its_part_so_harm_is_three_taps_or_four_with_a_type(ada):
    Thumb(ada).tap("Hit", "Merits", ada.get_by_label("Medium"), "Apply")
    expect(track(ada, "Diver's lungs, 1 of 5 marked")).to_be_attached()
    ada.reload()
    thumb = Thumb(ada)
    thumb.tap("Hit", ada.get_by_label("Medium"), "Apply")
    expect(track(ada, "Diver's lungs, 2 of 5 marked")).to_be_attached()
    assert thumb.taps == 3
    thumb.tap("Hit", ada.get_by_label("High"), ada.get_by_label("Cold"))
    expect(panel(ada).get_by_label("Pike, a tame otter: mark 1")).to_be_in_viewport()
    thumb.tap("Apply")
    expect(track(ada, "Pike, a tame otter, 1 of 4 marked")).to_be_attached()
    assert thumb.taps == 3 + 4


def test_a_waiting_hit_is_answered_in_one_tap(ada, gm):
    thumb = Thumb(ada)
    gm.do("damage", who="ada", deals={"cold": 1})
    thumb.tap("Take it")
    expect(ada.locator("#STR")).to_contain_text("2/5")
    assert thumb.taps == 1


def test_the_gm_hits_three_foes_in_six_taps(window, gm):
    page = window(gm)
    thumb = Thumb(page)
    foes = [page.get_by_label(f"Tick {name}") for name in ("The Drowned Abbot", "Crypt eel", "Crypt door")]
    thumb.tap(*foes, "Hit everyone ticked", "5 Body", "Apply")
    expect(panel(page)).to_be_hidden()
    assert [sum(gm.sheet(id)["trine"]["damage"].values()) for id in ("abbot", "eel", "door")] == [3, 5, 1]
    assert thumb.taps == 6
