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
FORM_IS_READY = """
const wire = document.getElementById("wire");
return !("busy" in wire.dataset) && !document.querySelector(".htmx-request") && !!document.querySelector(".slot form");
"""


def test_names_on_a_sheet_begin_at_one_edge(phone, gm):
    phone.open(f"/seat/{gm.seat('Pia', 'ada').key}")
    for tab, first, *others in (
        ("Attributes", "Sabre", "Brigandine", "Cotton robe"),
        ("Merits", "Oilskin cloak", "Diver's lungs", "Pike, a tame otter", "Flooded nave", "In this scene"),
    ):
        phone.tap(tab)
        edge = phone.measure(LEFT_EDGE_OF, first)
        assert edge > 0
        assert {name: phone.measure(LEFT_EDGE_OF, name) for name in others} == dict.fromkeys(others, edge)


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
    phone.open(f"/t/{gm.table_id}/sheet/ada")
    for name in ("Merits", "Stress", "Story", "Edit", "Stress", "Merits", "Attributes"):
        phone.tap(name)
        faults[len(faults), name] = phone.measure(FAULTS)
    assert {path: found for path, found in faults.items() if found} == {}


@pytest.mark.parametrize(
    ("screen", "ways"),
    [
        ("", ["+ Character > Build your own", "+ Foe", "Menu > Dice", "+ Scene aspect"]),
        ("/sheet/ada", [f"Attributes > Edit > {name}" for name in ("Edit Attributes", "Edit Sabre", "Stat block")]),
        ("/sheet/ada", [f"Merits > Edit > {name}" for name in ("Edit Oilskin cloak", "Edit Wrenched knee", "+ Merit")]),
        ("/sheet/ada", ["Merits > Edit > Resistances", "Stress > Edit > Edit Abilities", "Story > Edit notes"]),
        ("/sheet/ada", ["Edit > Name and notes", "Hit Ada Quill", "Hit Ada Quill > Merits"]),
        ("/sheet/bram", ["Stress > Bruised, marked", "Merits > Edit > Edit Eel bite"]),
    ],
)
def test_no_form_scrolls_sideways_or_has_a_small_field(phone, gm, screen, ways):
    phone.open(f"/seat/{gm.key}")
    faults = {}
    for way in ways:
        phone.open(f"/t/{gm.table_id}{screen}")
        phone.tap(*way.split(" > "))
        phone.until(lambda: phone.measure(FORM_IS_READY), f"the form of “{way}”")
        faults[way] = phone.measure(FAULTS)
    assert {name: found for name, found in faults.items() if found} == {}
