"""A player fills in the story tab on a phone."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.pictures import plain


def choose(page, data):
    with page.expect_file_chooser() as picker:
        page.get_by_label("portrait").first.tap()
    picker.value.set_files({"name": "photo.png", "mimeType": "image/png", "buffer": data})


def test_a_photo_takes_one_tap_and_the_picker_and_items_are_counted(window, gm):
    page, dashboard = window(gm.seat("Ann", "ada"), PHONE), window(gm)
    page.get_by_role("tab", name="Story").tap()
    choose(page, b"Not a picture")
    expect(page.locator("#notice")).to_contain_text("That file is no picture")
    choose(page, plain("red") + bytes(6 * 2**20))  # Larger than any other request may be.
    for face in (page.locator("#story img"), dashboard.locator(".face img >> visible=true").first):
        expect(face).to_have_js_property("naturalWidth", 384)

    page.get_by_role("button", name="Add an item").tap()
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type("Torch\n")
    for _ in range(2):
        page.get_by_role("button", name="One more: Torch").tap()
    expect(page.locator(".carried", has_text="Torch").locator(".how-many")).to_have_text("3")
    assert gm.sheet("ada")["items"][-1]["count"] == 3
