"""The sheet's tabs, its Edit switch and its strip, and the dashboard's fallen, while the table moves on."""

from playwright.sync_api import expect

from tests.browser.hands import button, panel, press, turn_to
from tests.browser.live.network import redraw_everything, until_caught_up, until_listening

_PLACES = """boxes => boxes.map(box => [box.closest("[id]").id, [...box.parentElement.children].indexOf(box)])"""


def expect_tab(page, name):
    expect(page.get_by_role("tab", selected=True)).to_have_text(name)
    expect(page.locator(".leaf:visible").get_by_role("heading", name=name, include_hidden=True)).to_have_count(1)


def change_a_part_and_then_everything(page, gm):
    gm.do("damage", who="ada", deals={"mind": 1}, auto=True)
    until_caught_up(page, gm)
    redraw_everything(page, gm)


def places(page, boxes):
    return page.locator(f"#sheet {boxes}").evaluate_all(_PLACES)


def test_the_tab_stays_through_changes_and_a_reload_and_turns_once_to_a_new_hit(gm, phone):
    turn_to(phone, "Stress")
    change_a_part_and_then_everything(phone, gm)
    expect_tab(phone, "Stress")
    phone.reload()
    until_listening(phone)
    expect_tab(phone, "Stress")

    gm.do("harm", who="ada", level="high")
    expect_tab(phone, "Merits")
    turn_to(phone, "Attributes")
    gm.do("mark", who="ada", merit="otter", by=1)
    until_caught_up(phone, gm)
    expect_tab(phone, "Attributes")


def test_edit_shows_what_builds_a_sheet_until_done_whatever_happens_meanwhile(gm, phone):
    building = [button(phone, name) for name in ("Edit Attributes", "Edit Sabre", "+ Armor", "Delete this character")]

    def in_sight():
        return [control.is_visible() for control in building]

    assert in_sight() == [False] * 4
    press(phone, "Edit")
    assert in_sight() == [True] * 4
    change_a_part_and_then_everything(phone, gm)
    assert in_sight() == [True] * 4
    press(phone, "Finish")
    assert in_sight() == [False] * 4


def test_the_strip_follows_the_others_attacks_a_foe_and_opens_a_friend(gm, phone):
    strip = phone.get_by_role("navigation", name="In the scene")
    vigour = strip.get_by_role("link", name="Cosima Vane, hurt").locator("progress").get_attribute("value")
    gm.do("mark", who="cosima", merit="tongue", by=5)
    worse = strip.get_by_role("link", name="Cosima Vane, badly hurt")
    assert int(worse.locator("progress").get_attribute("value")) < int(vigour)

    strip.get_by_role("button", name="Attack The Drowned Abbot").tap()
    press(panel(phone), "2 Mind")
    expect(phone.locator("#latest")).to_contain_text("Ada Quill attacks The Drowned Abbot")
    assert [len(gm.sheet(id)["waiting"]) for id in ("abbot", "ada")] == [1, 0]
    worse.tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Cosima Vane")


def test_the_strip_shows_a_player_a_foe_only_while_the_gm_does(gm, phone):
    assert "Crypt eel" not in phone.content()
    gm.do("edit", who="eel", set={"shown": "name"})
    expect(button(phone, "Attack Crypt eel, unhurt")).to_be_visible()
    gm.do("edit", who="eel", set={"shown": "nothing"})
    until_caught_up(phone, gm)
    strip = phone.locator("#strip").inner_html()
    assert ("Abbot" in strip, "eel" in strip) == (True, False)


def test_a_foe_who_falls_is_out_of_the_fight_until_that_is_undone(gm, sit):
    laptop = sit(gm)
    foes, fallen = (laptop.get_by_role("region", name=name) for name in ("Foes", "Out of the fight"))
    entry = gm.do("mark", who="eel", merit="coils", by=3)["entry"]
    expect(fallen).to_contain_text("Crypt eel Defeated")
    expect(foes).not_to_contain_text("Crypt eel")
    gm.do("undo", entry=entry)
    expect(button(foes, "Hit Crypt eel")).to_be_visible()
    expect(fallen).to_have_count(0)


def test_a_waiting_hit_is_drawn_on_the_very_boxes_and_tokens_that_it_then_takes(gm, phone):
    sam = gm.seat("Sam", "bram")
    for do, hit, taken, count in (
        ("harm", {"level": "high"}, ".box.marked", 2),
        ("defeat", {"stress": 2}, ".box.marked", 2),
        ("damage", {"deals": {"body": 3}}, ".tokens .lost", 3),
    ):
        before = places(phone, taken)
        sam.do(do, who="ada", **hit)
        expect(phone.locator("#sheet .due:visible")).to_have_count(count)
        due = places(phone, ".due")
        press(phone, "Take it")
        expect(phone.locator("#sheet .due")).to_have_count(0)
        assert [place for place in places(phone, taken) if place not in before] == due
