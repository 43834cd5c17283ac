"""Someone else's change shows at once, and disturbs nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.hands import build, button, edit, finish, go, panel, press, start_editing, unfold
from tests.browser.live.ada import damage_taken, expect_marks, fill_in_hit, first_box, marks, open_notes
from tests.browser.live.network import (
    NextReply,
    fall_asleep,
    redraw_everything,
    until_caught_up,
    until_idle,
    until_listening,
    wake,
)

_RECORD_FLASHES = """() => {
    window.flashed = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) { flashed.push(this.id); return animate.apply(this, given); };
}"""


def interrupt(page, gm):
    """A change to one section, one to the scene, and one that redraws the whole screen."""
    gm.do("mark", who="ada", merit="lungs", by=1)
    until_caught_up(page, gm)
    gm.do("edit", set={"clock.scene": 8})
    until_caught_up(page, gm)
    redraw_everything(page, gm)


def test_typing_keeps_its_text_caret_and_place(gm, phone):
    edit(phone, "Pike, a tame otter")
    unfold(phone, "Text, resistances")
    text = phone.get_by_label("What it does")
    text.fill("Fetches coins")
    text.evaluate("box => box.setSelectionRange(8, 8)")
    top = text.bounding_box()["y"]
    assert phone.evaluate("scrollY") > 0
    interrupt(phone, gm)
    phone.keyboard.type("gold ")
    expect(text).to_have_value("Fetches gold coins")
    assert text.bounding_box()["y"] == pytest.approx(top, abs=1)
    expect_marks(phone, 1)


def test_a_card_that_appears_above_does_not_move_the_field_in_a_browser_that_does_not_anchor(gm, phone):
    phone.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    edit(phone, "Pike, a tame otter")
    name = phone.get_by_label("Name", exact=True)
    name.fill("Pike")
    top = name.bounding_box()["y"]
    gm.do("damage", who="ada", deals={"mind": 2})
    until_caught_up(phone, gm)
    expect(name).to_be_focused()
    assert name.bounding_box()["y"] == pytest.approx(top, abs=1)


def test_typing_goes_on_while_the_field_before_is_saved(gm, phone):
    notes = open_notes(phone)
    phone.get_by_label("Name", exact=True).fill("Ada Finch")
    reply = NextReply(phone, "*/forms/about*")
    notes.fill("Paid for ")
    reply.deliver()
    expect(phone.get_by_role("heading", name="Ada Finch")).to_be_visible()
    phone.keyboard.type("the boat.")
    finish(phone, "Done")
    assert gm.sheet("ada")["notes"] == "Paid for the boat."


def test_a_word_typed_slowly_among_chips_becomes_one_chip(gm, phone):
    phone.clock.install()
    build(phone, "+ Merit")
    phone.get_by_label("Name", exact=True).fill("Lantern")
    unfold(phone.locator("#merits"), "More")
    phone.clock.run_for(1000)
    until_idle(phone)
    for letter in "fog":
        phone.get_by_label("Resists: another").press(letter)
        phone.clock.run_for(1000)
        until_idle(phone)
    finish(phone, "Add")
    assert gm.sheet("ada")["merits"]["tracks"][-1]["resists"] == ["fog"]


def test_an_open_dialog_stays_open_and_usable(gm, phone):
    fill_in_hit(phone, "3 Mind")
    interrupt(phone, gm)
    expect(button(panel(phone), "3 Mind")).to_be_focused()
    expect(button(panel(phone), "3 Mind")).to_have_attribute("aria-pressed", "true")
    finish(phone)
    assert damage_taken(gm) == 4


def test_a_sheet_keeps_its_scroll_position_and_its_focused_box(gm, phone):
    phone.set_viewport_size({"width": 360, "height": 400})
    box = first_box(phone, "otter")
    box.focus()
    scrolled = phone.evaluate("scrollY")
    interrupt(phone, gm)
    expect(box).to_be_focused()
    assert phone.evaluate("scrollY") == scrolled > 0


def test_the_dashboard_keeps_its_ticks_and_its_open_menu(gm, sit):
    laptop = sit(gm)
    for name in ("Ada Quill", "Crypt eel"):
        laptop.get_by_label(f"Tick {name}").check()
    unfold(laptop, "Clock")
    button(laptop, "Rest").focus()
    interrupt(laptop, gm)
    gm.do("add_character", character={"name": "Dov"})
    expect(laptop.get_by_label("Tick Dov")).not_to_be_checked()
    expect(button(laptop, "Rest")).to_be_focused()
    assert [box.get_attribute("value") for box in laptop.locator(".pick:checked").all()] == ["ada", "eel"]


def test_steps_that_are_being_read_stay_open(gm, phone):
    fill_in_hit(phone, "3 Mind")
    finish(phone)
    phone.locator("#latest summary").click()
    interrupt(phone, gm)
    expect(phone.locator("#latest .steps")).to_be_visible()


def test_the_focus_stays_nearby_when_its_button_goes(gm, phone):
    gm.do("damage", who="ada", deals={"mind": 2})
    button(phone, "Take it").focus()
    gm.do("dismiss", who="ada", waiting=gm.sheet("ada")["waiting"][0]["id"])
    expect(phone.locator("#head")).to_be_focused()
    interrupt(phone, gm)
    expect(phone.locator("#head")).to_be_focused()


def test_a_button_that_an_update_has_changed_does_only_its_new_job(gm, sit):
    gm.do("edit", who="bram", set={"merits.tracks.salts.burned": 1})
    laptop = sit(gm)
    go(laptop, "Brother Bram")
    start_editing(laptop)
    expect(button(laptop, "Use Bitter salts")).to_be_visible()
    gm.do("mark", who="bram", merit="salts", by=1)
    expect(button(laptop, "Use Bitter salts")).to_have_count(0)
    asked = []
    laptop.on("request", lambda sent: asked.append(sent.url))
    press(laptop, "Restore Bitter salts")
    expect(button(laptop, "Restore Bitter salts")).to_have_count(0)
    assert [url for url in asked if "/forms/" in url] == []


def test_anothers_change_flashes_where_it_is_and_is_announced(gm, phone):
    phone.evaluate(_RECORD_FLASHES)
    done = gm.do("mark", who="ada", merit="lungs", by=1)
    expect(phone.get_by_role("status").filter(has_text=done["steps"][0])).to_have_count(1)
    assert phone.evaluate("flashed") == ["merit-lungs"]


def test_a_change_missed_while_asleep_flashes_alone_and_is_announced(gm, phone):
    phone.evaluate(_RECORD_FLASHES)
    fall_asleep(phone)
    done = gm.do("mark", who="ada", merit="lungs", by=1)
    wake(phone)
    expect(phone.locator("#announcer")).to_contain_text(done["steps"][0])
    until_listening(phone)
    assert phone.evaluate("flashed") == ["merit-lungs"]


def test_ones_own_change_does_not_flash(gm, phone):
    phone.evaluate(_RECORD_FLASHES)
    first_box(phone).tap()
    until_idle(phone)
    assert (marks(gm), phone.evaluate("flashed")) == (1, [])


def test_nothing_flashes_when_motion_is_reduced(gm, pat, sit):
    phone = sit(pat, PHONE, reduced_motion="reduce")
    phone.evaluate(_RECORD_FLASHES)
    done = gm.do("mark", who="ada", merit="lungs", by=1)
    expect(phone.locator("#announcer")).to_contain_text(done["steps"][0])
    assert phone.evaluate("flashed") == []
