"""Turns, tags and the GM's keys, as a table uses them."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.hands import button, panel, pick, press
from tests.browser.live.network import until_idle
from tests.browser.test_for_everyone import faults_on
from tests.browser.test_tap_counts import taps_for
from tests.playing import npc, pc
from tests.tables import ApiSeat


def test_turns_start_in_two_taps_and_pass_in_one_from_either_screen(window, gm):
    dashboard, phone = window(gm), window(gm.seat("Ann", "ada"), PHONE)
    expect(dashboard.locator("#turns")).to_be_hidden()
    assert taps_for(dashboard, "Take turns", "Ada Quill goes next") == 2
    expect(phone.locator("#your-turn")).to_contain_text("You are up")
    expect(phone).to_have_title(re.compile("You’re needed"))
    assert faults_on(phone, PHONE) == []
    assert taps_for(phone, "Brother Bram goes next") == 1
    expect(dashboard.locator("#card-ada")).to_contain_text("✓ Acted")
    expect(dashboard.locator("#card-bram")).to_contain_text("Up now")
    assert taps_for(dashboard, "Cosima Vane goes next") == 1
    expect(phone.locator("#figure-cosima")).to_have_accessible_name(re.compile("up now"))
    expect(phone.locator("#strip")).to_contain_text("Round 1")
    expect(phone).not_to_have_title(re.compile("needed"))


def test_the_gm_runs_a_fight_by_keys_but_never_while_typing_or_once_they_are_off(window, gm):
    gm.do("turn", who="ada")
    gm.do("harm", who=["ada", "bram"], level="medium")
    page = window(gm)

    def key(*names):
        for name in names:
            page.keyboard.press(name)
            until_idle(page)

    key("n", "a", "1", "2", "t")
    panel(page).get_by_label("Another tag").press_sequentially("Unseen")
    press(panel(page), "Add")
    expect(page.locator(".cards .tagged")).to_have_count(2)
    assert [entry["do"] for entry in gm.get("/log").json["entries"][:3]] == ["tag", "answer_all", "turn"]
    assert taps_for(page, page.locator("#card-ada .tagged"), "Take off Unseen scene") == 2
    expect(page.locator(".cards .tagged")).to_have_count(1)
    key("d")
    pick(panel(page), "In secret")
    button(panel(page), "Roll 2d6").click()
    expect(page.locator("#recent")).to_contain_text("secretly rolls")
    key("?")
    panel(page).get_by_label("Use these keys").uncheck()
    page.reload()
    key("n")
    assert gm.table()["turns"]["now"] == "bram"


def test_the_panels_for_turns_tags_and_keys_are_for_everyone(window, gm):
    gm.do("tag", who="ada", name="Prone")
    page = window(gm, PHONE)
    for key in "nt?":
        page.keyboard.press(key)
        expect(panel(page)).to_be_visible()
        assert faults_on(page, PHONE, "#panel-body") == [], key
        page.keyboard.press("Escape")
        expect(panel(page)).to_be_hidden()


def test_a_crowded_scene_leaves_a_phone_its_seven_faces_and_its_sheet(window, server):
    cast = [pc(id, trine={}) for id in "abc"] + [npc(id, shown="name", trine={}) for id in "defg"]
    gm = ApiSeat.at_new_table(server, {"name": "Bridge", "characters": cast})
    gm.do("turn", who="a")
    phone = window(gm.seat("Ann", "a"), PHONE)
    expect(phone.locator("#figure-g")).to_be_in_viewport(ratio=1)
    assert phone.locator("#your-turn").bounding_box()["height"] < 190
    assert faults_on(phone, PHONE) == []
    press(phone, "G goes next")
    expect(phone.locator("#figure-g")).to_have_accessible_name(re.compile("up now"))
    dashboard = window(gm, PHONE)
    assert dashboard.locator("#turns .passers").bounding_box()["height"] < 120
    assert faults_on(dashboard, PHONE) == []
