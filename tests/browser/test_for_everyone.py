"""Every screen and every form: nothing for axe-core, no sideways scroll, and targets of 44 px for a finger."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE, address
from tests.browser.crowded import crowded_table
from tests.browser.hands import button, panel, pick, press, type_in
from tests.web.cases import FORMS

# A laptop's window at 200% zoom.
ZOOMED = {"viewport": {"width": 683, "height": 384}, "device_scale_factor": 2}
SIZES = pytest.mark.parametrize("size", [PHONE, LAPTOP, ZOOMED], ids=["phone", "laptop", "zoomed"])

ITEMS = {
    **{"armor": "brigandine", "weapons": "sabre", "merit": "cloak", "injury": "knee", "poison_track": "rot"},
    **{"dose": "vial", "antidote": "salts", "condition": "bamboozled", "aspect": "flood"},
}
OF_THE_TABLE = {"clock", "aspect"}

# Voice control needs a button to answer to the words that are on it, and that rule is off by default.
VIOLATIONS = """async selector => {
    const form = selector && document.querySelector(selector);
    const options = { resultTypes: ["violations"], rules: { "label-content-name-mismatch": { enabled: true } } };
    const { violations } = await axe.run(form?.closest("dialog") ?? form ?? document, options);
    return violations.flatMap(({ id, nodes }) => nodes.map(node => `${id}: ${node.html.slice(0, 120)}`));
}"""
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
    .filter(box => box.scrollWidth > box.clientWidth || innerWidth > screen.width).map(box => box.tagName)"""
# A tick box is as big as its label, and a link inside a sentence is exempt.
TOO_SMALL = """least => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter(control => control.checkVisibility() && !control.matches(".rules > :is(p, ul, table) a"))
    .filter(control => {
        const box = (control.closest("label") ?? control).getBoundingClientRect();
        return box.width < least - 0.5 || box.height < least - 0.5;
    }).map(control => control.outerHTML.slice(0, 120))"""


def faults_on(page, size, form=None):
    """Colours are the same at every size, so the phone stands for the light scheme and the laptop for the dark."""
    found = page.evaluate(TOO_WIDE) + page.evaluate(TOO_SMALL, 44 if size is PHONE else 24)
    if size is ZOOMED or (form and size is LAPTOP):  # A form has the same parts on a phone.
        return found
    page.emulate_media(color_scheme="dark" if size is LAPTOP else "light")
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return found + page.evaluate(VIOLATIONS, form)


@SIZES
def test_every_screen(window, server, size):
    gm, player = crowded_table(server)
    base, faults = f"/t/{gm.table_id}", {}
    as_gm, as_player = window(gm, size), window(player, size)
    as_gm.goto(address(server, f"{base}/table"))
    invitation = as_gm.locator(".address").first.inner_text()
    stranger = window(size=size)
    for page, paths in (
        (as_gm, ["", "/sheet/ada", "/sheet/cosima", "/log", "/table", "/rules"]),
        (as_player, ["", "/sheet/ada", "/sheet/door", "/sheet/eel", "/table"]),
        (stranger, [""]),
    ):
        for path in paths:
            page.goto(address(server, base + path))
            faults[page is as_gm, path] = faults_on(page, size)
    for page, url in ((as_gm, address(server)), (stranger, invitation)):
        page.goto(url)
        faults[url] = faults_on(page, size)
    assert {place: found for place, found in faults.items() if found} == {}


@SIZES
def test_every_form(window, server, size):
    gm, _ = crowded_table(server)
    page, base, faults = window(gm, size), f"/t/{gm.table_id}", {}
    items = ITEMS | {"answer": gm.sheet("ada")["waiting"][0]["id"]}
    page.goto(address(server, f"{base}/sheet/ada"))
    for name in sorted(FORMS.keys() - {"house_rules"}):
        form = f"form[data-name={name}]"
        query = f"item={items.get(name, '')}" + ("" if name in OF_THE_TABLE else "&who=ada")
        page.evaluate("url => htmx.ajax('GET', url, '#wire')", f"{base}/forms/{name}?{query}")
        expect(page.locator(form)).to_be_visible()
        page.evaluate("document.querySelectorAll('form details').forEach(fold => fold.open = true)")
        faults[name] = faults_on(page, size, form)
        page.keyboard.press("Escape")
        expect(page.locator(form)).to_be_hidden()
    assert {name: found for name, found in faults.items() if found} == {}


@SIZES
def test_forms_in_use_menus_questions_and_notices(window, server, size):
    gm, _ = crowded_table(server)
    page, faults = window(gm, size), []

    def look(at):
        expect(at).to_be_visible()
        faults.extend(faults_on(page, size))

    pick(page, "Tick Ada", "Tick Brother Bram", "Tick Crypt eel")
    press(page, "Hit everyone ticked", "Fertility", "2 Fertility", "3 Body")
    look(panel(page).get_by_text("3 Body damage: tap where it goes").last)
    press(page, "Merits")
    pick(panel(page), "High", "Blast", "Acidic", "Best die")
    look(panel(page).get_by_text("Bystanders that the blast reaches"))
    press(page, "Close", "+ Foe")
    type_in(page, "How many", "many")
    press(page, "Add")
    look(panel(page).get_by_text("is not a whole number"))
    press(page, "Close", "Invite")
    look(panel(page).locator(".qr"))
    press(page, "Close", "They die")
    look(button(page, "Yes, do it"))
    press(page, "Cancel")
    for menu, item in (("Group", "Heal all damage"), ("Clock", "Night")):
        page.locator("summary", has_text=menu).click()
        look(button(page, item))
    press(page, "Night")
    look(page.get_by_role("alert").filter(has_text="is dying"))
    assert faults == []
