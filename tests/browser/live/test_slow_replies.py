"""While the server is out of reach, no control stands for something other than what it shows."""

from playwright.sync_api import expect

from tests.browser.hands import button, panel, press
from tests.browser.live.ada import expect_marks, fill_in_hit, first_box, marks, notice, pending


def test_undo_does_not_reach_past_a_tap_that_is_on_its_way(gm, phone):
    first_box(phone).tap()
    expect_marks(phone, 1)
    phone.context.set_offline(True)
    phone.locator("#merit-otter .box").first.tap()
    phone.locator("#undo").tap()
    expect(notice(phone)).to_contain_text("still on its way")
    phone.context.set_offline(False)
    expect(pending(phone)).to_have_count(0)
    assert (marks(gm), marks(gm, "otter")) == (1, 1)


def test_a_hit_form_shows_the_amount_that_it_would_send(phone):
    fill_in_hit(phone, "2 Body")
    phone.context.set_offline(True)
    press(panel(phone), "3 Body")
    expect(panel(phone).locator(".amounts [aria-pressed=true]")).to_have_accessible_name("3 Body")
    expect(panel(phone).locator(".result")).to_have_css("opacity", "0.4")
    phone.context.set_offline(False)
    expect(panel(phone).locator(".result")).to_contain_text("3 Body")
    expect(panel(phone).locator(".result")).to_have_css("opacity", "1")
    expect(button(panel(phone), "3 Body")).to_have_attribute("aria-pressed", "true")
