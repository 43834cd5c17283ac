"""However late a reply comes, no control stands for something other than what it shows."""

from playwright.sync_api import expect

from tests.browser.hands import button, edit, finish, panel, press
from tests.browser.live.ada import expect_marks, fill_in_hit, first_box, marks, not_saved, notice, pending
from tests.browser.live.network import until_idle


def test_undo_does_not_reach_past_a_tap_that_is_on_its_way(gm, phone):
    first_box(phone).tap()
    expect_marks(phone, 1)
    phone.context.set_offline(True)
    first_box(phone, "otter").tap()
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


def test_the_second_half_of_a_double_tap_on_apply_does_not_press_what_lay_under_it(phone):
    fill_in_hit(phone, "2 Body")
    box = button(panel(phone), "Apply").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    phone.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {get: () => 1e6})")
    phone.touchscreen.tap(*spot)
    expect(panel(phone)).to_be_hidden()
    assert phone.evaluate("spot => document.elementFromPoint(...spot).closest('.bar button') !== null", spot)
    phone.evaluate("Object.defineProperty(UIEvent.prototype, 'detail', {get: () => 1})")
    phone.touchscreen.tap(*spot)
    until_idle(phone)
    expect(panel(phone)).to_be_hidden()


def test_an_edit_that_is_refused_twice_is_listed_once_until_it_is_stored(gm, phone):
    edit(phone, "Diver's lungs")
    phone.context.set_offline(True)
    for label, text in (("Name", "Gills"), ("Boxes", "6")):
        phone.get_by_label(label, exact=True).fill(text)
        phone.keyboard.press("Tab")
        expect(phone.locator("#offline")).to_contain_text("wait")
    removal = gm.do("remove", who="ada", path="merits.tracks.lungs")["entry"]
    phone.context.set_offline(False)
    expect(phone.locator("#offline")).to_be_hidden()
    expect(not_saved(phone).get_by_role("listitem")).to_have_count(1)
    gm.do("undo", entry=removal)
    edit(phone, "Diver's lungs")
    finish(phone, "Done")
    expect(phone.locator("#merit-lungs")).to_contain_text("Gills")
    expect(not_saved(phone)).to_be_hidden()
