from playwright.sync_api import expect

from tests.browser.chromium import address
from tests.browser.hands import finish, panel, press, type_in
from tests.browser.test_for_everyone import PHONE, faults_on
from tests.tables import ApiSeat


def test_a_name_finds_a_foe_of_another_table_or_makes_a_new_one(window, server):
    ghoul = {"name": "Rust ghoul", "kind": "npc", "merits": {"tracks": [{"name": "Claws", "marked": 2}]}}
    old = ApiSeat.at_new_table(server, {"name": "Old campaign", "characters": [ghoul]})
    new = ApiSeat.at_new_table(server, {"name": "New campaign", "settings": {"parts": ["merits"]}})
    page = window(old, PHONE)
    page.goto(address(server, f"/seat/{new.key}"))
    press(page, "+ Foe")
    type_in(panel(page), "Name", "gho")
    panel(page).get_by_role("radio", name="Rust ghoul").check()
    expect(panel(page)).to_contain_text("Rust ghoul joins the table.")
    assert faults_on(page, PHONE, "form[data-name=new_foe]") == []
    finish(page, "Add")

    press(page, "+ Foe")
    panel(page).get_by_role("radio", name="Witchfinder").check()
    expect(panel(page)).to_contain_text("Witchfinder joins the table.")
    type_in(panel(page), "Name", "Heron")
    expect(panel(page).get_by_role("radio", name="A new foe")).to_be_checked()
    page.keyboard.press("Enter")
    expect(page.locator("#foes")).to_contain_text("Heron")
    made = [(who["name"], who["merits"]["tracks"][0]["marked"]) for who in new.table()["characters"]]
    assert made == [("Rust ghoul", 0), ("Heron", 0)]
