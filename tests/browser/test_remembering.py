"""A GM titles what the clock begins, and copies the last session's recap on plain HTTP."""

from playwright.sync_api import expect

from tests.browser.chromium import address
from tests.browser.hands import from_menu


def test_a_title_is_typed_on_the_way_and_the_recap_is_copied_in_one_tap(window, gm):
    page = window(gm)
    from_menu(page, "Clock", "Fresh scene")
    page.get_by_label("A title").fill("The nave")
    gm.do("scene")
    expect(page.locator("#panel .result")).to_contain_text("Scene 9 begins")
    page.get_by_label("A title").press("Enter")
    expect(page.locator("#now")).to_have_text("Session 3 · Scene 9 The nave")
    expect(page.locator("#panel")).to_be_hidden()

    from_menu(page, "Clock", "New session")
    page.get_by_role("button", name="Apply").click()
    page.get_by_role("link", name="Recap of session 3").click()
    assert not page.evaluate("'clipboard' in navigator")
    page.get_by_role("button", name="Copy for the chat").click()
    expect(page.locator("#copied")).to_have_text("Copied.")

    page.get_by_role("link", name="Play").first.click()
    page.get_by_role("button", name="+ Notes").click()
    page.get_by_label("Notes", exact=True).press("Control+V")
    expect(page.get_by_label("Notes", exact=True)).to_have_value(
        "# The Drowned Abbey, session 3\n\n## Scene 9: The nave\n"
    )
    page.get_by_role("button", name="Done").click()
    expect(page.locator("#table-notes")).to_contain_text("Scene 9: The nave")


def test_an_open_recap_goes_when_its_session_is_undone_and_comes_back_with_it(window, server, gm):
    entry = gm.do("new_session", title="Low tide")["entry"]
    page = window(gm)
    page.goto(address(server, f"/t/{gm.table_id}/recap/4"))
    expect(page.locator("#recap h1")).to_have_text("Low tide")
    undone = gm.do("undo", entry=entry)["entry"]
    expect(page.locator("#recap h1")).to_have_text("No recap")
    gm.do("undo", entry=undone)
    expect(page.locator("#recap h1")).to_have_text("Low tide")
