"""What WebKit lays out differently, and what makes an iPhone zoom."""

import pytest

from tests.browser.crowded import crowded_table

LEFT_EDGE_OF = """
const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
while (texts.nextNode() && texts.currentNode.data.trim() !== arguments[0]);
const range = new Range();
range.selectNodeContents(texts.currentNode);
return Math.round(range.getBoundingClientRect().left);
"""
# iOS zooms in on a field whose type is under 16 px, and stays there. Folded fields count, since they can be unfolded.
FAULTS = """
const fields = document.querySelectorAll(
  "select, textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=file])",
);
const small = [...fields].filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16);
const frames = [document.documentElement, ...document.querySelectorAll("dialog[open]")];
return [
  ...small.map((field) => `${field.name} is under 16 px`),
  ...frames.filter((frame) => frame.scrollWidth > frame.clientWidth).map((frame) => `${frame.tagName} is too wide`),
];
"""
FIELD_NAMES = "return [...document.querySelectorAll('input, select, textarea')].map((field) => field.id).join()"


def test_names_on_a_sheet_begin_at_one_edge(phone, gm):
    phone.open(f"/seat/{gm.seat('Pia', 'ada').key}")
    names = ["Brigandine", "Cotton robe", "Sabre", "Oilskin cloak", "Pike, a tame otter", "Wrenched knee"]
    edge = phone.measure(LEFT_EDGE_OF, "Merits")
    assert {name: phone.measure(LEFT_EDGE_OF, name) for name in names} == dict.fromkeys(names, edge)


def test_one_tap_selects_the_whole_invitation(phone, gm):
    phone.open(f"/seat/{gm.key}")
    phone.open(f"/t/{gm.table_id}/table")
    address = phone.driver.find_element("xpath", "//p[contains(., '/join/')]")
    address.click()
    assert phone.measure("return getSelection().toString()").strip() == address.text


def test_no_screen_scrolls_sideways_or_has_a_small_field(phone, server):
    gm, _ = crowded_table(server)
    phone.open(f"/seat/{gm.key}")
    faults = {}
    for path in ("/", *(f"/t/{gm.table_id}{end}" for end in ("", "/sheet/ada", "/log", "/table", "/rules"))):
        phone.open(path)
        faults[path] = phone.measure(FAULTS)
    assert {path: found for path, found in faults.items() if found} == {}


@pytest.mark.parametrize(
    ("screen", "ways"),
    [
        ("", [["+ Character"], ["+ Foe"], ["Dice"], ["+ Scene aspect"]]),
        ("/sheet/ada", [["Edit Attributes"], ["Edit Abilities"], ["Edit resistances"], ["Edit notes"], ["Sabre"]]),
        ("/sheet/ada", [["Oilskin cloak"], ["Wrenched knee"], ["+ Merit"], ["Stat block"], ["Hit", "Merits"]]),
        ("/sheet/bram", [["Bruised, marked"], ["Eel bite"]]),
    ],
)
def test_no_form_scrolls_sideways_or_has_a_small_field(phone, gm, screen, ways):
    phone.open(f"/seat/{gm.key}")
    faults = {}
    for way in ways:
        phone.open(f"/t/{gm.table_id}{screen}")
        for name in way:
            before = phone.measure(FIELD_NAMES)
            phone.tap(name)
            phone.until(lambda before=before: phone.measure(FIELD_NAMES) != before, f"the form of “{name}”")
            faults[name] = phone.measure(FAULTS)
    assert {name: found for name, found in faults.items() if found} == {}
