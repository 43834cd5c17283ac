"""Playing by keyboard, by touch and by screen reader, and on paper."""

from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.chromium import PHONE, address
from tests.browser.hands import button, finish, go, panel, press, track, turn_to

FOCUSED = "control => control === document.activeElement"


def key_to(page, control, key="Enter"):
    """Reach a control with Tab alone, and work it."""
    expect(control).to_be_visible()
    assert page.evaluate("document.activeElement !== document.body"), "focus was lost"
    for _ in range(150):
        if control.evaluate(FOCUSED):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {control}")


def apply(page):
    expect(panel(page).get_by_role("status")).to_be_visible()
    key_to(page, button(page, "Apply"))
    expect(panel(page)).to_be_hidden()


def test_a_whole_fight_is_played_by_keyboard_and_focus_is_never_lost(window, gm):
    page = window(gm.seat("Player", "ada"))
    page.keyboard.press("Tab")
    for name in ("I’m hit", "Cold", "1 Cold", "Move a point to Fitness"):
        key_to(page, button(page, name))
    apply(page)
    expect(button(page, "I’m hit")).to_be_focused()

    for name in ("I’m hit", "Merits"):
        key_to(page, button(page, name))
    key_to(page, page.get_by_label("Limited"), "ArrowRight")
    apply(page)
    expect(track(page, "Diver's lungs, 1 of 5 marked")).to_be_visible()

    gm.do("harm", who="ada", level="high")
    key_to(page, button(page, "Take it"))
    expect(button(page, "Take it")).to_have_count(0)
    key_to(page, button(track(page, "Oilskin cloak"), "Mark one").first, "Space")
    expect(track(page, "Oilskin cloak, 3 of 5 marked")).to_be_visible()
    key_to(page, button(page, "Undo"))
    expect(track(page, "Oilskin cloak, 2 of 5 marked")).to_be_visible()

    for name in ("I’m hit", "Stress"):
        key_to(page, button(page, name))
    key_to(page, page.get_by_label("Fair: 1 Stress"), "ArrowRight")
    apply(page)
    key_to(page, button(page, "Concede"))
    key_to(page, button(panel(page), "Concede"))
    expect(page.locator("#state")).to_contain_text("Conceded")
    key_to(page, button(page, "Heal"))
    key_to(page, button(page, "Heal everything"))
    expect(button(page, "Heal")).to_have_count(0)
    key_to(page, button(page, "Edit"))
    key_to(page, button(page, "Edit Attributes"))
    key_to(page, page.get_by_label("Reason", exact=True), "Escape")
    expect(button(page, "Edit Attributes")).to_be_focused()


def test_a_swipe_that_starts_on_a_box_scrolls_and_marks_nothing(window, gm):
    page = window(gm.seat("Player", "ada"), PHONE | {"viewport": {"width": 360, "height": 480}})
    turn_to(page, "Merits")
    box = button(track(page, "Diver's lungs"), "Mark one").first
    box.evaluate("box => box.scrollIntoView({block: 'center'})")
    at, scrolled = box.bounding_box(), page.evaluate("scrollY")
    touch = page.context.new_cdp_session(page)
    for kind, rise in (("touchStart", 0), *(("touchMove", 20 * n) for n in range(1, 8))):
        finger = {"x": at["x"] + 22, "y": at["y"] + 22 - rise}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("before => scrollY > before", arg=scrolled)
    # Taps are sent in order, so once this one has landed, any that the swipe made would have too.
    button(track(page, "Oilskin cloak"), "Mark one").first.click()
    expect(track(page, "Oilskin cloak, 3 of 5 marked")).to_be_visible()
    assert gm.table()["revision"] == 1


def test_what_happens_to_your_character_is_announced(window, gm):
    page = window(gm.seat("Player", "ada"), PHONE)
    gm.do("mark", who="ada", merit="lungs", by=2)
    expect(page.get_by_role("status")).to_contain_text("Ada Quill marks 2 boxes of Diver's lungs")
    turn_to(page, "Merits")
    expect(track(page, "Diver's lungs")).to_have_accessible_name("Diver's lungs, 2 of 5 marked")


def test_it_is_announced_inside_a_dialog_while_one_covers_the_sheet(window, gm):
    page = window(gm.seat("Player", "ada"), PHONE)
    press(page, "I’m hit")
    expect(panel(page)).to_be_visible()
    gm.do("mark", who="ada", merit="lungs", by=2)
    expect(panel(page).locator("#panel-announcer")).to_contain_text("Ada Quill marks 2 boxes of Diver's lungs")
    press(panel(page), "1 Mind")
    finish(page)
    expect(page.get_by_role("status")).to_contain_text("Ada Quill takes the damage")


def test_the_browsers_own_print_gives_one_clean_page(window, gm):
    pages = PdfReader(BytesIO(window(gm.seat("Player", "ada")).pdf(format="A4"))).pages
    text = pages[0].extract_text()
    assert len(pages) == 1
    assert all(word in text for word in ("Ada Quill", "Brigandine", "Oilskin cloak", "Bruised", "Wrenched knee"))
    assert not any(word in text for word in ("Edit", "Party", "Heal", "Menu", "I’m hit"))


def test_the_manifest_names_icons_that_load(window, server):
    page = window()
    page.goto(address(server, "/rules"))
    manifest = server.get(page.locator("link[rel=manifest]").get_attribute("href")).json
    types = [server.get(icon["src"]).headers.get_content_type() for icon in manifest["icons"]]
    assert (manifest["name"], types) == ("Scarbook", ["image/svg+xml", "image/png"])


def test_hit_is_the_first_stop_and_a_type_takes_the_focus_to_its_amounts(gm, window):
    page = window(gm)
    go(page, "Ada Quill")
    expect(page.locator("#screen")).to_be_focused()
    for key in ("Tab", "Enter", "Enter"):
        page.keyboard.press(key)
    button(panel(page), "Cold").press("Enter")
    expect(button(panel(page), "1 Cold")).to_be_focused()
