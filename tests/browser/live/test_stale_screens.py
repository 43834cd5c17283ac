"""Acting on what was on screen, after the table has moved on."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, edit, finish, from_menu, go, panel, press, type_in
from tests.browser.live.ada import damage_taken, entries, fill_in_hit, first_box, not_saved, open_notes
from tests.browser.live.network import NextReply, fall_asleep, until_caught_up, until_idle
from tests.tables import ApiSeat, example

SHIELD = {"name": "Shield", "against": {"body": 1}}
MINE, THEIRS = "Paid for the boat.", "Sank the boat."


def test_what_a_screen_had_missed_is_drawn_and_announced_with_its_own_tap(gm, phone):
    fall_asleep(phone)
    gm.do("damage", who="ada", deals={"mind": 1}, auto=True)
    gm.do("mark", who="bram", merit="herbs", by=1)
    first_box(phone).tap()
    expect(phone.locator("#REA")).to_contain_text("3/4")
    expect(phone.locator("#announcer")).to_contain_text(re.compile("takes the damage.*marks 1 box of Diver's lungs"))
    assert phone.locator("#announcer").text_content().count("marks") == 1


def test_an_editor_left_open_changes_only_its_one_field(gm, phone):
    edit(phone, "Oilskin cloak")
    expect(phone.get_by_label("Name", exact=True)).to_have_value("Oilskin cloak")
    fall_asleep(phone)
    gm.do("mark", who="ada", merit="cloak", by=2)
    gm.do("edit", who="ada", set={"merits.tracks.cloak.boxes": 7, "merits.tracks.cloak.text": "Patched."})
    gm.do("edit", who="ada", set={"merits.tracks.cloak.resists": ["flame"]})
    before = gm.sheet("ada")
    type_in(phone, "Name", "Sealskin cloak")
    finish(phone, "Done")
    before["merits"]["tracks"][0]["name"] = "Sealskin cloak"
    assert gm.sheet("ada") == before


def test_a_page_drawn_five_hours_ago_can_still_act(app, monkeypatch):
    client = app.test_client()
    gm = ApiSeat.at_new_table(client, example())
    page = client.get(f"/seat/{gm.key}", follow_redirects=True).text
    token = re.search(r'"X-CSRFToken":"([^"]+)"', page)[1]
    later = time.time() + 5 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    reply = client.post(f"/t/{gm.table_id}/do", data={"action": '{"do": "rest"}'}, headers={"X-CSRFToken": token})
    assert (reply.status_code, entries(gm)) == (200, 1)


@pytest.fixture
def clash(gm, phone):
    """The player has typed some notes, and the GM has saved others first."""
    notes = open_notes(phone)
    phone.clock.install()
    phone.clock.pause_at(time.time() + 1)  # There is no pause in the typing, so nothing is saved yet.
    notes.fill(MINE)
    gm.do("edit", who="ada", set={"notes": THEIRS})
    until_caught_up(phone, gm)
    until_idle(phone)
    return notes


def test_the_second_to_edit_a_text_is_shown_both_and_may_merge_them(gm, phone, clash):
    press(phone.locator("form"), "Done")
    expect(phone.locator(".theirs")).to_contain_text(THEIRS)
    expect(clash).to_have_value(MINE)
    assert gm.sheet("ada")["notes"] == THEIRS
    clash.fill(f"{MINE} {THEIRS}")
    press(phone, "Save mine, as it is above")
    expect(phone.locator(".theirs")).to_have_count(0)
    assert gm.sheet("ada")["notes"] == f"{MINE} {THEIRS}"


def test_the_second_to_edit_a_text_may_keep_the_other_version(gm, phone, clash):
    press(phone.locator("form"), "Done", "Keep theirs")
    expect(clash).to_have_value(THEIRS)
    until_idle(phone)
    expect(panel(phone)).to_be_hidden()
    assert gm.sheet("ada")["notes"] == THEIRS


def test_a_clash_that_comes_to_light_on_another_screen_still_shows_both(gm, phone, clash):
    reply = NextReply(phone, "*/forms/about*")
    go(phone, "Log")
    reply.deliver()
    expect(not_saved(phone)).to_contain_text("Someone else changed this")
    press(not_saved(phone), "Open")
    expect(panel(phone).locator(".theirs")).to_contain_text(THEIRS)
    expect(clash).to_have_value(MINE)
    press(phone, "Save mine, as it is above")
    finish(phone, "Done")
    assert gm.sheet("ada")["notes"] == MINE


def test_a_change_that_leaves_the_result_alone_asks_nothing(gm, phone):
    fill_in_hit(phone, "3 Body")
    gm.do("mark", who="ada", merit="lungs", by=1)
    finish(phone)
    assert damage_taken(gm) == 4


def test_a_waiting_hit_whose_result_has_changed_is_shown_again(gm, phone):
    gm.do("damage", who="ada", deals={"body": 3})
    expect(button(phone, "Take it")).to_be_visible()
    fall_asleep(phone)
    gm.do("edit", who="ada", set={"trine.damage.STR": 4})
    press(phone, "Take it")
    expect(panel(phone)).to_contain_text("The result has changed")
    assert damage_taken(gm) == 4
    press(panel(phone), "Apply")
    expect(button(phone, "Take it")).to_have_count(0)
    assert damage_taken(gm) == 7


def test_a_night_whose_result_has_changed_is_shown_again(gm, sit):
    laptop = sit(gm)
    from_menu(laptop, "Clock", "Night")
    expect(panel(laptop)).to_contain_text("Eel bite")
    fall_asleep(laptop)
    gm.do("purge", who="bram", poison="eel")
    press(panel(laptop), "Apply")
    expect(panel(laptop)).to_contain_text("The result has changed")
    expect(laptop.locator("#panel-body")).not_to_contain_text("Eel bite")
    assert entries(gm) == 1
    press(panel(laptop), "Apply")
    until_idle(laptop)
    assert entries(gm) == 2
