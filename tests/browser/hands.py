"""What a player's hands do, by the names that they see."""

import re

from playwright.sync_api import expect


def button(within, name):
    """By its name, which may have a hint in small type after it."""
    if name.startswith("Move a point to "):  # The points that are left follow.
        return within.get_by_role("button", name=name)
    with_hint = re.compile(rf"^\s*{re.escape(name)}\s+[A-Z]")
    hinted = within.locator("button:visible:has(small)").filter(has_text=with_hint)
    return within.get_by_role("button", name=name, exact=True).or_(hinted)


def press(within, *names):
    for name in names:
        button(within, name).click()


def pick(within, *labels):
    """Tap chips, or tick boxes."""
    for label in labels:
        within.get_by_label(label).and_(within.locator("input")).check()


def type_in(within, label, text):
    within.get_by_label(label, exact=True).fill(text)


def link(page, name):
    """A card's link goes on in small type after the name. A phone's sheet keeps the other screens in the Menu."""
    on_card = page.locator("h3 > a, .fallen a").filter(has=page.get_by_text(name, exact=True))
    in_sight = page.get_by_role("link", name=name, exact=True).or_(on_card)
    in_menu = page.locator("#more").get_by_role("link", name=name, exact=True, include_hidden=True)
    in_sight.or_(in_menu).first.wait_for(state="attached")
    if not in_sight.count():
        unfold(page, "Menu")
    return in_sight


def go(page, name):
    before = page.url
    link(page, name).click()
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
    unfold(page, menu)
    press(page.locator("details[open]"), item)


def _bring_forward(tab):
    tab.wait_for(state="attached")
    if tab.is_visible() and tab.get_attribute("aria-selected") == "false":
        tab.click()


def turn_to(page, part):
    """Open a tab of the sheet, unless it is open already. A wide screen has none, and shows every part."""
    _bring_forward(page.get_by_role("tab", name=part, exact=True, include_hidden=True))


def bring_into_sight(thing):
    """Open the tab that it is on, if it is on one."""
    if leaf := thing.evaluate("thing => thing.closest('.leaf')?.id"):
        _bring_forward(thing.page.locator(f"[role=tab][aria-controls={leaf}]"))


def start_editing(page):
    if page.locator("#build .playing").evaluate("word => word.checkVisibility()"):
        page.locator("#build").click()


def build(page, name):
    """Press a button that only Edit shows, on whichever tab it is."""
    start_editing(page)
    control = page.get_by_role("button", name=name, exact=True, include_hidden=True)
    bring_into_sight(control)
    control.click()


def edit(page, name):
    """Open the editor of a merit, a piece of gear, an injury or a poison."""
    build(page, f"Edit {name}")


def unfold(page, summary):
    page.locator("summary:visible", has_text=summary).click()


def gauge(page, who, name):
    """A row of boxes on someone's card, by how it reads."""
    return page.locator(f"#card-{who}").get_by_role("img", name=name)


def make_a_blank_sheet(page, name):
    """Name a new hero, and go through the other steps as they stand. Merits ask for one at least."""
    type_in(page, "Name", name)
    onward, step = panel(page).locator("footer .main"), panel(page).locator("[aria-current=step]")
    while (words := onward.inner_text()).startswith("Next: "):
        onward.click()
        expect(step).to_have_text(words.removeprefix("Next: "))
        if words == "Next: Merits":
            type_in(page, "Merit 1", "Sling")
    finish(page, "Make the sheet")
