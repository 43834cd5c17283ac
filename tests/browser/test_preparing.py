"""Preparing an encounter, bringing it on and clearing it away."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE
from tests.browser.hands import button, finish, go, panel, pick, press, type_in
from tests.browser.test_tap_counts import taps_for


def benched(gm):
    return {who["name"]: who["encounter"] for who in gm.table()["characters"] if who["benched"]}


def test_an_encounter_is_made_filled_split_and_renamed(window, gm):
    page = window(gm, PHONE)
    go(page, "Prepare")
    press(page, "+ Encounter")
    type_in(page, "Name", "Belfry")
    type_in(page, "Your notes", "The bell falls")
    finish(page, "Add")
    press(page, "+ Foe")
    type_in(page, "Name", "Moth")
    type_in(page, "How many", "3")
    finish(page, "Add")
    press(page, "Move Moth 2")
    type_in(page, "Or to a new encounter", "Roof")
    pick(panel(page), "Moth 3")
    finish(page, "Move")
    press(page, "Edit Belfry")
    type_in(page, "Name", "Tower")
    finish(page, "Save")
    expect(page.get_by_role("article", name="Tower")).to_contain_text("The bell falls")
    assert benched(gm) == {"Moth": "Tower", "Moth 2": "Roof", "Moth 3": "Roof"}


@pytest.mark.parametrize("others", [0, 1], ids=["the only one", "one of several"])
def test_an_encounter_comes_on_in_two_taps_and_the_fallen_go_in_one(window, gm, others):
    gm.do("delete", who=["eel", "door"])
    moth = {"name": "Moth", "kind": "npc", "benched": True, "trine": {}}
    ids = gm.do("add_character", character=moth | {"encounter": "Bell tower"}, count=2)["ids"]
    for _ in range(others):
        gm.do("add_character", character=moth | {"name": "Owl", "encounter": "Roof"})
    page = window(gm, LAPTOP)
    wishes = [page.locator("#bring-on-menu > summary"), "Bell tower (2)"] if others else ["Bring on: Bell tower (2)"]
    assert taps_for(page, *wishes) == 2
    expect(button(page, "Hit Moth 2")).to_be_visible()
    gm.do("damage", who=ids, deals={"body": 99}, auto=True)
    button(page, "Clear away").scroll_into_view_if_needed()
    assert taps_for(page, "Clear away") == 1
    assert benched(gm) == {"Moth": "", "Moth 2": ""} | ({"Owl": "Roof"} if others else {})
