"""The first five minutes of each game, counted in taps."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE, address
from tests.browser.hands import button, panel, pick, press, type_in
from tests.browser.live.network import until_idle
from tests.browser.test_for_everyone import faults_on
from tests.browser.test_tap_counts import tap, taps_for
from tests.server.clients import invitation
from tests.tables import ApiSeat


def invited(window, server, *parts):
    gm, phone = ApiSeat.at_new_table(server, {"name": "Tuesdays", "settings": {"parts": parts}}), window(size=PHONE)
    phone.goto(address(server, invitation(gm)))
    return gm, phone


@pytest.mark.parametrize(
    ("game", "victim", "size_of_hit", "told"),
    [
        ("The No-Dice RPG", "Ash Kestrel", "2 Mind", "Reason"),
        ("Witchgates", "Ada Quill", "Medium", "marks 1 box"),
        ("The Carrington Event", "Clara Finch", "Good", "1 Stress"),
    ],
)
def test_from_start_to_a_first_hit_is_four_taps(window, game, victim, size_of_hit, told):
    page = window(size=PHONE)
    size = panel(page).get_by_label(size_of_hit).first
    assert taps_for(page, f"Try the example: {game}", f"Hit {victim}", size) == 4
    expect(page.locator("#latest")).to_contain_text(victim)
    expect(page.locator("#latest")).to_contain_text(told)


@pytest.mark.parametrize(
    ("game", "hero"), [("trine", "Juniper Fox"), ("merits", "Pip Sallow"), ("pulp", "Lucian Ashe")]
)
def test_from_the_invitation_to_a_playable_character_is_three_taps_and_a_name(window, server, game, hero):
    _, phone = invited(window, server, game)
    taps = tap(phone.get_by_label("Your name"))
    phone.keyboard.type("Pia")
    assert taps + taps_for(phone, phone.get_by_label(hero), "Sit down") == 3
    expect(phone.get_by_role("heading", level=1)).to_have_text(hero)
    expect(phone.locator("#hit-button")).to_be_enabled()


def test_a_newcomer_builds_a_hero_in_steps_that_anyone_can_use(window, server):
    gm, phone = invited(window, server, "trine", "merits", "pulp")
    type_in(phone, "Your name", "Pia")
    pick(phone, "Build your own")
    press(phone, "Sit down")
    type_in(phone, "Name", "Fen")
    phone.keyboard.press("Enter")
    press(phone, "Next: Attributes", "More Strength", "More Strength", "Less Reason")
    expect(phone.locator(".total")).to_contain_text("28 of 27 points")
    press(phone, "Back")
    expect(phone.get_by_label("Name", exact=True)).to_have_value("Fen")
    faults = []
    for title in ("Attributes", "Weapon", "Armor", "Merits", "Skills", "Abilities", "Aspects"):
        press(phone, f"Next: {title}")
        expect(phone.locator("[aria-current=step]")).to_have_text(title)
        assert phone.locator(".progress").bounding_box()["height"] < 30, "A step's name is broken over two lines."
        if title == "Armor":
            press(phone, "Crushing", "More Crushing")
        if title == "Merits":
            type_in(phone, "Merit 1", "Flat boat")
        until_idle(phone)
        faults += faults_on(phone, PHONE, "form[data-name=new_hero]")
    press(phone, "Make the sheet")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Fen")
    (fen,) = gm.table()["characters"]
    assert (fen["trine"]["base"]["STR"], fen["trine"]["armor"][0]["against"]) == (5, {"crushing": 2})
    assert faults == []


def test_the_gm_answers_the_examples_hit_as_a_player_and_comes_back(window):
    page = window()
    press(page, "Try the example: Witchgates", "See as a player")
    expect(page.get_by_role("heading", level=1)).to_have_text("Brother Bram")
    assert faults_on(page, LAPTOP) == []
    press(page, "Take it")
    expect(button(page, "Take it")).to_have_count(0)
    press(page, "Back to the GM's view")
    expect(page.locator("#card-ringer")).to_contain_text("The thing in the belfry")
