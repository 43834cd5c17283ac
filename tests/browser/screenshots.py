"""`python -m tests.browser.screenshots` remakes the docs' pictures from the example tables."""

import json
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import PHONE, address, launch
from tests.browser.hands import finish, go, panel, pick, press, type_in
from tests.serving import Server
from tests.tables import ApiSeat

ROOT = Path(__file__).parents[2]
PICTURES = ROOT / "docs" / "pictures"


def keep(page, name):
    """With a palette, a picture takes a third of the bytes."""
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(PICTURES / name, optimize=True)


class Studio:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server

    def example(self, game):
        file = json.loads((ROOT / f"webapp/games/{game}/example.json").read_bytes())
        file["settings"]["foes_take_hits"] = True
        return ApiSeat.at_new_table(self.server, file)

    def _open(self, seat, **device):
        page = self.browser.new_page(**device, reduced_motion="reduce")
        page.goto(address(self.server, f"/seat/{seat.key}"))
        return page

    def phone(self, gm, who):
        return self._open(gm.seat("Robin", who), **PHONE, device_scale_factor=2)

    def laptop(self, gm, width, height):
        return self._open(gm, viewport={"width": width, "height": height})


def a_hit_and_a_hand(studio):
    phone = studio.phone(studio.example("trine"), "ash")
    keep(phone, "sheet.png")
    press(phone, "Take it", "I’m hit")
    press(panel(phone), "Cold", "1 Cold")
    expect(panel(phone).get_by_text("Why")).to_be_visible()
    keep(phone, "hit.png")

    phone = studio.phone(studio.example("trine"), "berrin")
    press(phone, "Play a card")
    panel(phone).get_by_role("button", name="The Rime Warden").click()
    expect(phone.get_by_text("Choose an Aspect")).to_be_visible()
    phone.reload()
    keep(phone, "hand.png")


def a_check_and_the_dashboard(studio):
    gm = studio.example("merits")
    phone = studio.phone(gm, "ada")
    phone.get_by_role("button", name="Attack The Abbot").click()
    press(panel(phone), "Roll")
    expect(panel(phone).locator(".drawn")).to_be_visible()
    keep(phone, "roll.png")
    keep(studio.laptop(gm, 1366, 760), "dashboard.png")


def an_ability_roll(studio):
    phone = studio.phone(studio.example("pulp"), "clara")
    press(phone, "Take it")
    phone.get_by_role("button", name="Attack Count Orlovar").click()
    expect(panel(phone).get_by_text("to succeed")).to_be_visible()
    keep(phone, "ability.png")


def two_encounters(studio):
    gm = studio.example("merits")
    gm.do("answer_all")
    laptop = studio.laptop(gm, 860, 380)
    go(laptop, "Prepare")
    encounters = (
        ("The bell tower", "The golem wakes if anyone touches a rope.", ("Bell-metal golem", "Rat swarm")),
        ("The causeway", "They want Cosima alive. The tide turns in round three.", ("Witchfinder", "Hired cudgel")),
    )
    for name, notes, foes in encounters:
        press(laptop, "+ Encounter")
        type_in(panel(laptop), "Name", name)
        type_in(panel(laptop), "Your notes", notes)
        finish(laptop, "Add")
        for foe in foes:
            press(laptop.get_by_role("article", name=name), "+ Foe")
            pick(panel(laptop), foe)
            finish(laptop, "Add")
    laptop.reload()
    laptop.evaluate("scrollTo(0, 0)")
    keep(laptop, "prepare.png")


def the_shared_screen(studio):
    gm = studio.example("merits")
    for who in ("bram", "abbot", "ada"):
        gm.do("turn", who=who)
    gm.do("roll_check", who="ada", against="abbot", bonus=2)
    wall = studio.laptop(gm, 1280, 720)
    wall.goto(address(studio.server, f"/t/{gm.table_id}/screen"))
    expect(wall.locator("#fill")).to_have_css("opacity", "0")
    keep(wall, "shared-screen.png")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        studio = Studio(launch(playwright), server)
        for take in (a_hit_and_a_hand, a_check_and_the_dashboard, an_ability_roll, two_encounters, the_shared_screen):
            take(studio)
