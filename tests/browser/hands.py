"""What a player's hands do, by the names that they see."""

import re

from playwright.sync_api import expect


def button(within, name):
    """By its name, which may have a hint in small type after it."""
    if name.startswith("Move a point to "):  # The points that are left follow.
        return within.get_by_role("button", name=name)
    hinted = within.locator("button:visible:has(> small)").filter(has_text=re.compile(rf"^{re.escape(name)} [A-Z]"))
    return within.get_by_role("button", name=name, exact=True).or_(hinted)


def press(within, *names):
    for name in names:
        button(within, name).click()


def pick(within, *labels):
    """Tap chips, or tick boxes."""
    for label in labels:
        within.get_by_label(label).check()


def type_in(within, label, text):
    within.get_by_label(label, exact=True).fill(text)


def go(page, link):
    before = page.url
    page.get_by_role("link", name=link, exact=True).click()
    page.wait_for_url(lambda url: url != before)


def panel(page):
    return page.get_by_role("dialog")


def finish(page, name="Apply"):
    """Press a form's last button, and wait for the form to go."""
    form = page.locator(".slot .form:not([data-name=house_rules])")
    press(form, name)
    expect(form).to_have_count(0)


def track(page, name):
    """A row of boxes, by how it reads: "Oilskin cloak, 2 of 5 marked"."""
    return page.get_by_role("group", name=name)


def from_menu(page, menu, item):
    page.locator("summary", has_text=menu).click()
    press(page, item)


def edit(page, name):
    """Open the editor of a merit, a piece of gear, an injury or a poison."""
    page.locator("button.name", has_text=name).click()


def unfold(page, summary):
    page.locator("summary", has_text=summary).click()
