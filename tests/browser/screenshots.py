"""`python -m tests.browser.screenshots` remakes the docs' pictures from the example tables."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import PHONE, address, launch
from tests.browser.hands import panel, press
from tests.serving import Server
from tests.tables import ApiSeat

ROOT = Path(__file__).parents[2]
PICTURES = ROOT / "docs" / "pictures"


def example_of(server, game):
    file = json.loads((ROOT / f"webapp/games/{game}/example.json").read_bytes())
    file["settings"]["foes_take_hits"] = True
    return ApiSeat.at_new_table(server, file)


def phone_of(browser, server, seat):
    phone = browser.new_page(**PHONE, device_scale_factor=2, reduced_motion="reduce")
    phone.goto(address(server, f"/seat/{seat.key}"))
    return phone


def take(browser, server):
    phone = phone_of(browser, server, example_of(server, "trine").seat("Player 1", "ash"))
    phone.screenshot(path=PICTURES / "sheet.png")

    gm = example_of(server, "merits")
    phone = phone_of(browser, server, gm.seat("Player 1", "ada"))
    phone.get_by_role("button", name="Attack The Abbot").click()
    press(panel(phone), "Roll")
    expect(panel(phone).locator(".drawn")).to_be_visible()
    phone.screenshot(path=PICTURES / "roll.png")

    laptop = browser.new_page(viewport={"width": 1366, "height": 740}, reduced_motion="reduce")
    laptop.goto(address(server, f"/seat/{gm.key}"))
    laptop.screenshot(path=PICTURES / "dashboard.png")


def take_the_shared_screen(browser, server):
    gm = example_of(server, "merits")
    for who in ("bram", "abbot", "ada"):
        gm.do("turn", who=who)
    gm.do("roll_check", who="ada", against="abbot", bonus=2)
    wall = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    wall.goto(address(server, f"/seat/{gm.key}"))
    wall.goto(address(server, f"/t/{gm.table_id}/screen"))
    expect(wall.locator("#fill")).to_have_css("opacity", "0")
    wall.screenshot(path=PICTURES / "shared-screen.png")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        running = Server(folder)
        try:
            browser = launch(playwright)
            take(browser, running)
            take_the_shared_screen(browser, running)
        finally:
            running.stop()
