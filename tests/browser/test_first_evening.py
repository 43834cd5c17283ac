"""From an empty server to a restart, as someone with only the README would play it."""

from playwright.sync_api import expect

from tests.browser.hands import build, button, finish, go, make_a_blank_sheet, panel, pick, press, track, type_in
from tests.serving import Server

HIT = "Hit Åsa 浅"


def build_a_hero(page):
    press(page, "Start a table: Mix them")
    type_in(page, "Name your table", "Salt & <b>Iron</b>")
    press(page, "Make the table", "+ Character")
    press(page, "Build your own")
    make_a_blank_sheet(page, "Åsa 浅")
    expect(page.get_by_role("heading", level=1)).to_have_text("Åsa 浅")

    build(page, "Edit Attributes")
    type_in(page, "Strength", " +5 ")
    type_in(page, "Presence", "-")
    finish(page, "Done")
    build(page, "+ Armor")
    type_in(page, "Name", "Cotton robe")
    page.get_by_text("More types").click()
    press(page, "Heat")
    press(page, "More Heat")
    finish(page, "Add")
    for name in ("Oilskin cloak", "Dog"):
        build(page, "+ Merit")
        type_in(page, "Name", name)
        finish(page, "Add")
    build(page, "Edit Abilities")
    page.get_by_label("Courage").select_option("fair")
    page.get_by_label("Charm").select_option("great")
    finish(page, "Done")


def take_three_hits(page):
    press(page, HIT, "Cold", "1 Cold")
    expect(panel(page)).to_contain_text("1 Cold, +2 for Cotton robe's Heat armor: 3 Body damage")
    press(page, "Move a point to Agility")
    expect(panel(page)).to_contain_text("Strength 5 → 3, Agility 3 → 2")
    finish(page)

    press(page, HIT, "Merits")
    pick(panel(page), "High", "Dog")
    expect(panel(page)).to_contain_text("High harm is 2 boxes")
    finish(page)

    press(page, HIT, "Stress")
    pick(page, "Legendary")
    expect(panel(page)).to_contain_text("Taken Out")
    page.get_by_label("The Ability that it impairs").select_option("charm")
    finish(page)


def expect_the_scars(page):
    expect(page.locator("#STR")).to_contain_text("3/5")
    expect(page.locator("#AGI")).to_contain_text("2/3")
    expect(page.locator("#PRE")).to_contain_text("–")
    expect(track(page, "Dog, 2 of 5 marked")).to_be_visible()
    expect(track(page, "Oilskin cloak, 0 of 5 marked")).to_be_visible()
    expect(track(page, "Stress, 2 of 2 marked")).to_be_visible()
    expect(page.locator("#pulp")).to_contain_text("Bruised in session 1, impairs Charm")


def test_a_newcomer_builds_a_hero_gets_hurt_undoes_a_mistake_and_finds_it_all_after_a_restart(window, tmp_path):
    server = Server(tmp_path)
    try:
        page = window(at=server, flaky=True)
        page.evaluate("window.neverReloaded = true")
        build_a_hero(page)
        take_three_hits(page)

        button(track(page, "Oilskin cloak"), "Mark one").first.click()
        expect(track(page, "Oilskin cloak, 1 of 5 marked")).to_be_visible()
        press(page, "Undo")
        expect_the_scars(page)
        assert page.evaluate("window.neverReloaded")

        server.stop()
        server.start()
        page.reload()
        expect_the_scars(page)
        go(page, "Log")
        expect(page.get_by_role("banner")).to_contain_text("Salt & <b>Iron</b>")
        expect(page.get_by_role("main")).to_contain_text("+2 for Cotton robe's Heat armor")
    finally:
        server.stop()
