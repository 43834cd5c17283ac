"""Ada's sheet, as these tests read and work it."""

from playwright.sync_api import expect

from tests.browser.hands import build, panel, press, turn_to
from tests.browser.live.network import until_idle


def marks(gm, merit="lungs"):
    return next(track["marked"] for track in gm.sheet("ada")["merits"]["tracks"] if track["id"] == merit)


def damage_taken(gm):
    """She starts with 1."""
    return sum(gm.sheet("ada")["trine"]["damage"].values())


def entries(gm):
    return len(gm.get("/log").json["entries"])


def first_box(page, merit="lungs"):
    turn_to(page, "Merits")
    return page.locator(f"#merit-{merit} .box").first


def expect_marks(page, count):
    expect(page.locator("#merit-lungs .box.marked")).to_have_count(count)


def fill_in_hit(page, *taps, opener="I’m hit"):
    press(page, opener)
    for name in taps:
        press(panel(page), name)
    expect(panel(page).get_by_role("status", name="What will happen")).to_be_visible()
    until_idle(page)


def open_notes(page):
    build(page, "Name and notes")
    return page.get_by_label("Notes", exact=True)


def pending(page):
    return page.locator("[data-pending]")


def not_saved(page):
    return page.get_by_role("region", name="Changes that are not saved")


def notice(page):
    return page.locator("#notice")
