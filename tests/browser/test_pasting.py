"""A GM pastes a foe from a chat, on a phone."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.hands import finish, panel, pick, press


def test_a_pasted_foe_brings_its_name_and_its_switches_stay_with_their_gear(window, gm):
    page, head = window(gm, PHONE), "**Bog hag**\n`M3(3/3/3)-B4(5/3/4)`\n"
    press(page, "+ Foe")
    box, claws, shawl = (
        page.get_by_label("Stat block"),
        *(page.get_by_role("group", name=n) for n in ("Claws", "Shawl")),
    )
    box.fill(f"{head}- Claws (S2)")
    expect(panel(page)).to_contain_text("Choose Armor or Weapon for Claws.")
    expect(claws).to_be_in_viewport(ratio=1)
    pick(claws, "Weapon")
    expect(panel(page)).to_contain_text("Bog hag carries Claws as a weapon")
    box.fill(f"{head}- Shawl (C\n- Claws (S2)")
    expect(panel(page)).to_contain_text("lacks its closing parenthesis")
    box.fill(f"{head}- Shawl (C1)\n- Claws (S3)")
    pick(shawl, "Armor")
    expect(panel(page)).to_contain_text("Bog hag wears Shawl as armor")
    finish(page, "Add")
    foe = gm.table()["characters"][-1]
    gear = [[each["name"] for each in foe["trine"][kind]] for kind in ("armor", "weapons")]
    assert (foe["name"], gear) == ("Bog hag", [["Shawl"], ["Claws"]])
