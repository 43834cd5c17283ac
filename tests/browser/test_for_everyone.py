"""Every screen and every form: nothing for axe-core, no sideways scroll, no tiny text, and targets for a finger."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE, address
from tests.browser.crowded import crowded_table
from tests.browser.hands import bring_into_sight, button, panel, pick, press, start_editing, turn_to, type_in, unfold
from tests.web.cases import FORMS

# A laptop's window at 200% zoom.
ZOOMED = {"viewport": {"width": 683, "height": 384}, "device_scale_factor": 2}
SIZES = pytest.mark.parametrize("size", [PHONE, LAPTOP, ZOOMED], ids=["phone", "laptop", "zoomed"])

ITEMS = {
    "encounter": "Ford",
    **{"armor": "brigandine", "weapons": "sabre", "merit": "cloak", "injury": "knee", "poison_track": "rot"},
    **{"dose": "vial", "antidote": "salts", "condition": "bamboozled", "aspect": "flood"},
    **{"item": "torch", "scar": "fell", "old_scar": "injury-knee"},
    **{"convert_armor": "vest", "consequence": "bamboozled", "skill": "dive", "hero_aspect": "long"},
}
OF_THE_TABLE = {"clock", "titles", "table_notes", "aspect"}
# Ada is out of the scene, and is no foe.
WHOSE = dict.fromkeys(("roll_ability", "call_ability", "hero_aspect"), "roller")
WHOSE |= dict.fromkeys(("foe", "foe_attack"), "baron")

# Every rule, with those that are off by default, but for AAA contrast and those that axe-core has given up.
VIOLATIONS = """async ([selector, onlyColours]) => {
    const form = selector && document.querySelector(selector);
    const runOnly = axe.getRules(onlyColours ? ["cat.color"] : [])
        .filter(({ ruleId, tags }) => ruleId !== "color-contrast-enhanced" && !tags.includes("deprecated"))
        .map(({ ruleId }) => ruleId);
    const options = { resultTypes: ["violations"], runOnly };
    const { violations } = await axe.run(form?.closest("dialog") ?? form ?? document, options);
    return violations.flatMap(({ id, nodes }) =>
        nodes.map(node => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`));
}"""
TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
    .filter(box => box.scrollWidth > box.clientWidth || innerWidth > screen.width).map(box => box.tagName)"""
# A tick box is as big as its label, and a link inside a sentence is exempt.
TOO_SMALL = """least => [...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter(control => control.checkVisibility() && !control.matches(".manual article :is(p, li, td) a"))
    .filter(control => {
        const box = (control.closest("label") ?? control).getBoundingClientRect();
        return box.width < least - 0.5 || box.height < least - 0.5;
    }).map(control => control.outerHTML.slice(0, 120))"""
TINY_TEXT = """() => [...document.body.querySelectorAll("*")]
    .filter(each => [...each.childNodes].some(node => node instanceof Text && node.data.trim()))
    .filter(each => each.checkVisibility() && parseFloat(getComputedStyle(each).fontSize) < 12)
    .map(each => `under 12 px: ${each.outerHTML.slice(0, 120)}`)"""


def faults_on(page, size, form=None):
    """Only colours differ in the dark scheme, so only they are checked again."""
    found = page.evaluate(TOO_WIDE) + page.evaluate(TINY_TEXT) + page.evaluate(TOO_SMALL, 44 if size is PHONE else 24)
    if size is ZOOMED or (form and size is LAPTOP):  # A form or a menu has the same parts on a phone.
        return found
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme}: {fault}" for fault in page.evaluate(VIOLATIONS, [form, scheme == "dark"])]
    return found


@SIZES
def test_every_screen(window, server, size):
    gm, player = crowded_table(server)
    base, faults = f"/t/{gm.table_id}", {}
    as_gm, as_player = window(gm, size), window(player, size)
    as_gm.goto(address(server, f"{base}/table"))
    invitation = as_gm.locator(".address").first.text_content()
    stranger = window(size=size)
    for page, paths in (
        (as_gm, ["", "/sheet/ada", "/sheet/cosima", "/prepare", "/log", "/recap/3", "/table", "/rules"]),
        (as_player, ["", "/sheet/door", "/sheet/eel", "/table"]),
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
def test_every_tab_of_a_sheet_in_play_and_under_edit_and_its_menu(window, server, size):
    _, player = crowded_table(server)
    page, faults = window(player, size), {}
    tabs = page.get_by_role("tab").all_inner_texts()
    assert len(tabs) == (0 if size is LAPTOP else 4)
    for state in ("playing", "editing"):
        if state == "editing":
            start_editing(page)
        for tab in tabs or ["Story"]:
            turn_to(page, tab)
            faults[state, tab] = faults_on(page, size)
    unfold(page, "Menu")
    faults["menu"] = faults_on(page, size, "#more")
    assert {place: found for place, found in faults.items() if found} == {}


@SIZES
def test_every_form(window, server, size):
    gm, _ = crowded_table(server)
    page, base, faults = window(gm, size), f"/t/{gm.table_id}", {}
    damage, harm = (waiting["id"] for waiting in gm.sheet("ada")["waiting"])
    items = ITEMS | {"answer": damage, "take_injury": harm}
    for name in sorted(FORMS.keys() - {"house_rules"}, key=lambda name: (WHOSE.get(name, ""), name)):
        form, who = f"form[data-name={name}]", WHOSE.get(name, "ada")
        if not page.url.endswith(f"/sheet/{who}"):
            page.goto(address(server, f"{base}/sheet/{who}"))
        query = f"item={items.get(name, '')}" + ("" if name in OF_THE_TABLE else f"&who={who}")
        page.evaluate("url => htmx.ajax('GET', url, '#wire')", f"{base}/forms/{name}?{query}")
        bring_into_sight(page.locator(form))
        expect(page.locator(form)).to_be_visible()
        page.evaluate("document.querySelectorAll('form details').forEach(fold => fold.open = true)")
        faults[name] = faults_on(page, size, form)
        page.locator(f"{form} h2").first.press("Escape")
        expect(page.locator(form)).to_be_hidden()
    assert {name: found for name, found in faults.items() if found} == {}


@SIZES
def test_forms_in_use_menus_questions_and_notices(window, server, size):
    gm, _ = crowded_table(server)
    page, faults = window(gm, size), []

    def look(at, menu=None):
        """An open menu is looked at alone, since axe-core takes whatever it half covers for too small."""
        expect(at).to_be_visible()
        faults.extend(faults_on(page, size, menu))

    pick(page, "Tick Ada", "Tick Brother Bram", "Tick Crypt eel")
    press(page, "Hit everyone ticked")
    panel(page).locator(".rest > summary").click()
    press(page, "Fertility", "2 Fertility", "3 Body")
    look(panel(page).get_by_text("3 Body damage: tap where it goes").last)
    press(page, "Merits")
    expect(panel(page).get_by_label("High")).to_be_visible()
    unfold(panel(page), "More")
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
        unfold(page, menu)
        look(button(page, item), "[data-menu][open]")
    press(page, "Night")
    look(page.get_by_role("alert").filter(has_text="is dying"))
    assert faults == []
