"""What was typed outlasts the form that it was typed in."""

from playwright.sync_api import expect

from tests.browser.hands import build, button, finish, press, type_in
from tests.browser.live.ada import entries, open_notes
from tests.browser.live.network import until_idle


def start_a_merit(page):
    build(page, "+ Merit")
    type_in(page, "Name", "Lantern")
    until_idle(page)


def test_a_half_filled_form_comes_back_after_another_took_its_place(gm, phone):
    start_a_merit(phone)
    build(phone, "Resistances and injuries")
    finish(phone, "Done")
    build(phone, "+ Merit")
    expect(phone.get_by_label("Name", exact=True)).to_have_value("Lantern")
    finish(phone, "Add")
    assert gm.sheet("ada")["merits"]["tracks"][-1]["name"] == "Lantern"
    build(phone, "+ Merit")
    expect(phone.get_by_label("Name", exact=True)).to_have_value("")


def test_a_form_closed_on_purpose_opens_empty(phone):
    start_a_merit(phone)
    phone.keyboard.press("Escape")
    expect(button(phone, "Add")).to_have_count(0)
    build(phone, "+ Merit")
    expect(phone.get_by_label("Name", exact=True)).to_have_value("")


def test_escape_stores_the_notes_once_so_that_undo_takes_them_back(gm, phone):
    before = gm.sheet("ada")["notes"]
    notes = open_notes(phone)
    notes.fill("Paid for the boat.")
    phone.keyboard.press("Escape")
    expect(notes).to_have_count(0)
    until_idle(phone)
    assert (gm.sheet("ada")["notes"], entries(gm)) == ("Paid for the boat.", 1)
    press(phone, "Undo")
    expect(phone.get_by_role("main")).to_contain_text(before)
