"""Gear is picked by taps alone, on a phone."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.hands import button, finish, panel, press, type_in, unfold
from tests.tables import ApiSeat


def test_armor_is_picked_then_turned_into_types_and_that_is_undone(window, server):
    types = {"parts": ["trine"], "damage_types": ["slashing", "heat", "cold"]}
    gm = ApiSeat.at_new_table(
        server, {"name": "T", "settings": types, "characters": [{"id": "ada", "name": "Ada", "trine": {}}]}
    )
    page = window(gm.seat("Ann", "ada"), PHONE)

    def armor():
        return [(piece["against"], piece["points"]) for piece in gm.sheet("ada")["trine"]["armor"]]

    press(page, "Edit", "+ Armor")
    expect(page.locator(".picks button")).to_have_text(
        ["Slashing", "Heat", "Cold", "All Mind", "All Body", "All Spirit"]
    )
    type_in(page, "Name", "Coat")
    press(page, "All Body")
    button(page, "More Body").click(click_count=2)
    expect(page.locator(".form")).to_contain_text("It uses 3 build points.")
    finish(page, "Add")

    press(page, "Edit Coat", "Turn into typed points")
    unfold(panel(page), "Write it instead")
    type_in(panel(page), "Stops, written out", "7S")
    press(panel(page), "More Slashing", "Heat", "More Heat")
    expect(panel(page)).to_contain_text("That is 10 typed points, and Coat has 3 build points, enough for 9.")
    press(panel(page), "Less Slashing")
    expect(panel(page).locator(".budget")).to_contain_text("9 of 9")
    expect(panel(page).locator(".picked").last).to_contain_text("Cold hurts 2 more")
    press(panel(page), "Convert")
    expect(panel(page)).to_be_hidden()
    assert armor() == [({"slashing": 7, "heat": 2}, 3)]

    page.locator("#undo").click()
    expect(page.locator(".line", has_text="Coat")).to_contain_text("Body 3")
    assert armor() == [({"body": 3}, None)]
