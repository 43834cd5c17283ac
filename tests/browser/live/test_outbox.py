"""A tap shows at once, stays on the device until it is answered, and is never dropped in silence."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.hands import build, button, finish, go, panel, press, turn_to, unfold
from tests.browser.live.ada import (
    damage_taken,
    entries,
    expect_marks,
    fill_in_hit,
    first_box,
    marks,
    not_saved,
    notice,
    pending,
)
from tests.browser.live.network import NextReply, stop_the_clock, until_idle, until_listening

TRACKS = ("cloak", "lungs", "otter")
MINUTE = 60_000


def tap_open_box(page, merit):
    turn_to(page, "Merits")
    page.locator(f"#merit-{merit}").get_by_role("button", name="Mark one").last.tap()


def cut(page, pattern="**/do"):
    """Only these requests fail, so that the page can still be loaded again."""
    page.context.route(pattern, lambda route: route.abort())
    return lambda: page.context.unroute(pattern)


def test_taps_through_a_long_outage_all_show_and_all_land(gm, phone):
    phone.clock.install()
    phone.context.set_offline(True)
    for merit in TRACKS:
        tap_open_box(phone, merit)
    phone.clock.fast_forward(9 * MINUTE)
    tap_open_box(phone, "lungs")
    expect(pending(phone)).to_have_count(4)
    expect(phone.locator("#merit-lungs .box").nth(1)).to_have_attribute("aria-busy", "true")
    expect(phone.locator("#offline")).to_contain_text("4 changes wait.")
    phone.context.set_offline(False)
    expect(pending(phone)).to_have_count(0)
    expect(phone.locator("#offline")).to_be_hidden()
    assert [marks(gm, merit) for merit in TRACKS] == [3, 2, 1]


def test_tapping_a_pending_box_or_button_again_adds_nothing(gm, phone):
    phone.context.set_offline(True)
    for _ in range(2):
        first_box(phone).tap()
        press(phone, "Invoke own")
    expect(pending(phone)).to_have_count(2)
    phone.context.set_offline(False)
    expect(pending(phone)).to_have_count(0)
    expect(not_saved(phone)).to_be_hidden()
    assert (marks(gm), entries(gm)) == (1, 2)


def test_taps_and_a_form_outlast_a_reload_and_land_in_order(gm, phone):
    mend = cut(phone)
    first_box(phone).tap()
    fill_in_hit(phone, "3 Mind")
    press(panel(phone), "Apply")
    phone.reload()
    expect(first_box(phone)).to_have_attribute("data-pending", "")
    press(phone, "I’m hit")
    expect(button(panel(phone), "3 Mind")).to_have_attribute("aria-pressed", "false")
    mend()
    expect_marks(phone, 1)
    expect(phone.locator("#offline")).to_be_hidden()
    assert [entry["do"] for entry in gm.get("/log").json["entries"]] == ["damage", "mark"]


def test_a_new_tab_sends_what_a_closed_one_left(gm, phone):
    mend = cut(phone)
    first_box(phone).tap()
    tab, url = phone.context.new_page(), phone.url
    phone.close()
    mend()
    tab.goto(url)
    expect_marks(tab, 1)


def test_two_tabs_that_both_send_a_tap_land_it_once(gm, phone):
    mend = cut(phone)
    first_box(phone).tap()
    tab = phone.context.new_page()
    tab.goto(phone.url)
    expect(pending(tab)).to_have_count(1)
    mend()
    for page in (phone, tab):
        expect_marks(page, 1)
        expect(pending(page)).to_have_count(0)
    assert entries(gm) == 1


def test_a_tap_on_a_connection_that_hangs_is_pending_and_lands_once(gm, phone):
    phone.evaluate("htmx.config.timeout = 500")
    reply = NextReply(phone, "*/do")
    first_box(phone).tap()
    expect(pending(phone)).to_have_count(1)
    expect(phone.locator("#offline")).to_contain_text("1 change waits")
    phone.evaluate("htmx.config.timeout = 8000")
    reply.deliver()
    expect(pending(phone)).to_have_count(0)
    assert (marks(gm), entries(gm)) == (1, 1)


@pytest.mark.parametrize("status", [502, 503, 507])
def test_a_tap_waits_out_a_server_that_cannot_save_just_now(gm, phone, status):
    why = '<div id="notice"><p>The disk is full.</p></div>'
    phone.route("**/do", lambda route: route.fulfill(status=status, body=why))
    first_box(phone).tap()
    expect(phone.locator("#offline")).to_contain_text("1 change waits" if status == 502 else "The disk is full.")
    phone.unroute("**/do")
    expect_marks(phone, 1)


@pytest.mark.parametrize(("choice", "marked"), [("Send now", 1), ("Dismiss", 0)])
def test_a_tap_that_is_too_old_is_listed_and_waits_to_be_asked(gm, phone, choice, marked):
    phone.clock.install()
    phone.context.set_offline(True)
    first_box(phone).tap()
    phone.clock.fast_forward(11 * MINUTE)
    phone.context.set_offline(False)
    expect(not_saved(phone)).to_contain_text("Ada Quill, Diver's lungs: Mark one")
    tap_open_box(phone, "otter")
    phone.reload()
    expect(not_saved(phone)).to_contain_text("more than ten minutes")
    assert marks(gm) == 0
    press(not_saved(phone), choice)
    expect(not_saved(phone)).to_be_hidden()
    until_idle(phone)
    assert marks(gm) == marked


def test_a_choice_of_player_that_was_not_saved_gives_way_until_it_is_sent(gm, sit, phone):
    laptop = sit(gm, flaky=True)
    go(laptop, "Table")
    menu = laptop.locator("#player-of-ada select")
    saved = menu.input_value()
    laptop.clock.install()
    laptop.context.set_offline(True)
    menu.select_option(label="Nobody")
    expect(menu).to_have_value("")
    laptop.clock.fast_forward(11 * MINUTE)
    laptop.context.set_offline(False)
    expect(not_saved(laptop)).to_contain_text("more than ten minutes")
    expect(menu).to_have_value(saved)
    press(not_saved(laptop), "Send now")
    expect(menu).to_have_attribute("data-saved", "")
    expect(menu).to_have_value("")


def test_an_old_tap_that_had_landed_after_all_is_not_listed(gm, phone):
    phone.clock.install()
    reply = NextReply(phone, "*/do")
    first_box(phone).tap()
    reply.wait()
    phone.clock.set_system_time(phone.evaluate("Date.now() / 1000") + 11 * 60)
    with phone.expect_response("**/landed"):
        reply.lose()
    expect(pending(phone)).to_have_count(0)
    expect(not_saved(phone)).to_be_hidden()
    assert entries(gm) == 1


def test_refused_taps_are_all_listed_until_dismissed_and_hold_up_no_other(gm, phone):
    phone.context.set_offline(True)
    for merit in TRACKS:
        tap_open_box(phone, merit)
    for merit in TRACKS[:2]:
        gm.do("remove", who="ada", path=f"merits.tracks.{merit}")
    phone.context.set_offline(False)
    expect(not_saved(phone).get_by_role("listitem")).to_have_count(2)
    tap_open_box(phone, "otter")
    go(phone, "Log")
    phone.reload()
    expect(not_saved(phone).get_by_role("listitem")).to_contain_text(["Oilskin cloak", "Diver's lungs"])
    press(phone, "Dismiss all 2")
    expect(not_saved(phone)).to_be_hidden()
    assert marks(gm, "otter") == 2


def test_a_late_tap_that_needs_a_yes_is_listed_and_asks_when_it_is_sent(gm, phone):
    gm.do("damage", who="ada", deals={"body": 3})
    expect(button(phone, "Take it")).to_be_visible()
    phone.context.set_offline(True)
    press(phone, "Take it")
    first_box(phone).tap()
    gm.do("edit", who="ada", set={"trine.damage.STR": 4})
    phone.context.set_offline(False)
    expect(not_saved(phone)).to_contain_text("needs another look")
    expect_marks(phone, 1)
    press(phone, "Send now")
    finish(phone)
    until_idle(phone)
    assert damage_taken(gm) == 7


def test_a_form_that_is_refused_after_it_has_gone_is_listed_and_opens_as_it_was_filled_in(gm, phone):
    build(phone, "+ Merit")
    phone.get_by_label("Name", exact=True).fill("Lantern")
    phone.get_by_label("Boxes", exact=True).fill("99")
    until_idle(phone)
    mend = cut(phone, "**/forms/new_merit*")
    press(phone, "Add")
    phone.reload()
    mend()
    expect(not_saved(phone)).to_contain_text("should be from 1 to 12")
    press(not_saved(phone), "Open")
    expect(phone.get_by_label("Name", exact=True)).to_have_value("Lantern")


def test_a_waiting_tap_is_not_sent_or_shown_under_another_seat(gm, server, phone):
    mend = cut(phone)
    first_box(phone).tap()
    own = phone.url
    phone.goto(own.replace(f"/t/{gm.table_id}/sheet/ada", f"/seat/{gm.seat('Sam', 'ada').key}"))
    mend()
    until_listening(phone)
    expect(not_saved(phone)).to_be_hidden()
    expect(pending(phone)).to_have_count(0)
    assert entries(gm) == 0


def test_without_storage_taps_still_wait_and_land(gm, phone):
    phone.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw Error('denied'); } })")
    phone.reload()
    until_listening(phone)
    phone.context.set_offline(True)
    first_box(phone).tap()
    expect(pending(phone)).to_have_count(1)
    phone.context.set_offline(False)
    expect_marks(phone, 1)


def test_a_tap_that_follows_a_change_too_closely_to_have_read_it_asks_again(gm, phone):
    gm.do("damage", who="ada", deals={"body": 3})
    expect(button(phone, "Take it")).to_be_visible()
    stop_the_clock(phone)
    gm.do("edit", who="ada", set={"trine.damage.STR": 4})
    expect(phone.locator("#STR")).to_contain_text("1/5")
    press(phone, "Take it")
    expect(panel(phone)).to_contain_text("The result has changed")
    assert damage_taken(gm) == 4


def test_a_file_that_changed_after_it_was_chosen_is_asked_for_again(window, tmp_path):
    file = tmp_path / "table.json"
    file.write_text(json.dumps({"name": "First"}))
    page = window()
    unfold(page, "Bring a table from a file")
    page.get_by_label("A table or character file").set_input_files(file)
    expect(button(page, "Import as a new table")).to_be_visible()
    file.write_text(json.dumps({"name": "Second, and longer"}))
    press(page, "Import as a new table")
    expect(notice(page)).to_contain_text("Choose it again")
    page.get_by_label("A table or character file").set_input_files(file)
    expect(page.locator("#import")).to_contain_text("Second, and longer")
    press(page, "Import as a new table")
    expect(page.get_by_role("heading", level=1)).to_have_text("Second, and longer")
