"""A chapter by each rule set alone, from an empty table, with a GM on a laptop and a player on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.hands import (
    build,
    button,
    finish,
    from_menu,
    go,
    make_a_blank_sheet,
    panel,
    pick,
    press,
    track,
    type_in,
)


@pytest.fixture
def table_of(window):
    def sit_down(game, part):
        gm, player = window(), window(size=PHONE)
        press(gm, f"Start a table: {game}")
        type_in(gm, "Name your table", "One game")
        press(gm, "Make the table", "Invite")
        player.goto(panel(gm).locator(".address").inner_text())
        press(gm, "Done", "+ Foe")
        type_in(gm, "Name", "Troll")
        pick(gm, "Name only")
        finish(gm, "Add")
        type_in(player, "Your name", "Player")
        pick(player, "Build your own")
        press(player, "Sit down")
        make_a_blank_sheet(player, "Wren")
        expect(player.get_by_role("tab")).to_have_text([part, "Story"])
        expect(gm.locator(".cast .card").first).to_contain_text("Player")
        return gm, player

    return sit_down


def end_the_chapter(gm):
    from_menu(gm, "Clock", "End the chapter")
    finish(gm)
    expect(gm.locator("#now")).to_contain_text("Chapter 2")


def test_attributes_alone(table_of):
    gm, player = table_of("The No-Dice RPG", "Attributes")
    build(player, "Stat block")
    player.get_by_label("Paste or type").fill("M3(3/3/3)-B4(5/3/4)-S3(3/3/3)\nArmor: Mail (3S)")
    finish(player)
    press(gm, "Hit Wren", "Slashing", "5 Slashing")
    finish(gm)
    expect(player.locator(".prompt")).to_contain_text("−3 for Mail's Slashing armor")
    press(player, "Take it")
    expect(player.locator("#STR")).to_contain_text("3/5")
    end_the_chapter(gm)
    from_menu(gm, "Group", "Heal all damage")
    expect(player.locator("#state .tag").first).to_have_text("Unhurt")


def test_merits_alone(table_of):
    gm, player = table_of("Witchgates", "Merits")
    press(gm, "Hit Wren")
    pick(panel(gm), "High", "Cold", "Best die")
    finish(gm)
    press(player, "Take it")
    expect(track(player, "Sling, 2 of 5 marked")).to_be_visible()
    expect(button(player, "Shake off")).to_be_visible()

    go(player, "Party")
    expect(player.locator(".cast .card").first).to_contain_text("Frozen")
    press(player, "Hit Troll")
    pick(panel(player), "Major")
    finish(player)
    expect(player.locator(".fallen")).to_contain_text("Defeated")
    end_the_chapter(gm)
    expect(player.locator(".cast .card").first).not_to_contain_text("Frozen")


def test_stress_and_conditions_alone(table_of):
    gm, player = table_of("The Carrington Event", "Stress")
    press(player, "Set Abilities")
    player.get_by_label("Daring").select_option("great")
    finish(player, "Done")
    press(gm, "Hit Wren")
    pick(gm, "Superb")
    finish(gm)
    press(gm, "Daring")
    expect(player.locator("#state .tag").first).to_have_text("Taken Out")
    expect(player.locator("#abilities")).to_contain_text("Daring Impaired: Terrible −2")
    end_the_chapter(gm)
    expect(track(player, "Stress, 0 of 1 marked")).to_be_visible()
    expect(button(player, "Bruised, marked")).to_be_visible()
