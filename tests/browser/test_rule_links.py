"""A bookmark of a rule, which names no game."""

from playwright.sync_api import expect

from tests.browser.chromium import address


def test_a_link_to_another_games_rule_lands_on_it(window, server):
    page = window()
    page.goto(address(server, "/rules#P3"))
    expect(page.locator("#P3")).to_be_in_viewport()
    page.goto(page.url.replace("#P3", "#M5"))
    expect(page.locator("#M5")).to_be_in_viewport()
