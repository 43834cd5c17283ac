"""`python -m tests.browser.screenshots` remakes the docs' pictures from the example table."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import PHONE, address, launch
from tests.browser.hands import panel, press
from tests.serving import Server
from tests.tables import ApiSeat, example

ROOT = Path(__file__).parents[2]
PICTURES = ROOT / "docs" / "pictures"


def take(browser, server):
    gm = ApiSeat.at_new_table(server, example())
    phone, laptop = browser.new_page(**PHONE), browser.new_page(viewport={"width": 1366, "height": 740})
    phone.goto(address(server, f"/seat/{gm.seat('Player 1', 'ada').key}"))
    phone.screenshot(path=PICTURES / "sheet.png")
    press(phone, "I’m hit", "Cold", "1 Cold")
    expect(panel(phone)).to_contain_text("3 Body damage")
    phone.screenshot(path=PICTURES / "hit.png")

    gm.do("copy", who="eel", count=3)
    gm.do("damage", who="abbot", deals={"holy": 2, "crushing": 1}, auto=True)
    gm.do("harm", who="bram", level="high", types=["bludgeoning"])
    laptop.goto(address(server, f"/seat/{gm.key}"))
    laptop.screenshot(path=PICTURES / "dashboard.png", caret="initial")  # Hiding it would flash the cards.


def take_the_shared_screen(browser, server):
    gm = ApiSeat.at_new_table(server, json.loads((ROOT / "webapp/games/merits/example.json").read_bytes()))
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
