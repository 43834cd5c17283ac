"""Sitting down with no account, and the GM's say over seats."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE, address
from tests.browser.hands import button, from_menu, go, panel, pick, press, type_in, unfold
from tests.browser.live.ada import expect_marks, first_box, marks
from tests.browser.live.network import NextReply, fall_asleep, until_idle, wake
from tests.server.clients import invitation
from tests.tables import ApiSeat, example

READY_MADE = "Hild Ironside"


@pytest.fixture
def laptop(gm, sit):
    return sit(gm)


@pytest.fixture
def scan(gm, window, server):
    """Opens today's invitation on a phone that has never been here."""
    path = invitation(gm)

    def open_invitation(host="table.test", **options):
        phone = window(size=PHONE, host=host, **options)
        phone.goto(address(server, path, host))
        return phone

    return open_invitation


def link_in(part):
    return part.locator(".address").inner_text()


def expect_screen(page, heading):
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)


def newcomers(gm):
    return [who["name"] for who in gm.table()["characters"][len(example()["characters"]) :]]


def fill_in(phone, name, character):
    type_in(phone, "Your name", name)
    pick(phone, character)


def test_one_form_leads_from_the_invitation_to_a_free_characters_sheet(gm, laptop, scan):
    phone = scan()
    assert phone.evaluate("isSecureContext") is False
    fill_in(phone, "Pat", "Ada Quill")
    press(phone, "Sit down")
    first_box(phone).tap()
    expect(laptop.locator("#recent")).to_contain_text("Pat")
    assert marks(gm) == 1
    expect(scan().get_by_label("Ada Quill")).to_have_count(0)


def test_one_form_leads_to_a_new_character_though_it_is_sent_twice(gm, laptop, scan):
    phone = scan()
    fill_in(phone, "Sam", READY_MADE)
    sheet = NextReply(phone, "*/sheet/*")
    press(phone, "Sit down")
    sheet.wait()
    press(phone, "Sit down")
    sheet.deliver()
    expect_screen(phone, READY_MADE)
    until_idle(phone)
    expect(laptop.locator(".cast .card", has_text=READY_MADE)).to_contain_text("Sam")
    assert newcomers(gm) == [READY_MADE]


def test_a_join_whose_reply_is_lost_is_sent_again_and_makes_no_second_seat(gm, scan):
    phone = scan(flaky=True)
    fill_in(phone, "Sam", READY_MADE)
    reply = NextReply(phone, "*/join/*")
    press(phone, "Sit down")
    reply.lose()
    expect_screen(phone, READY_MADE)
    assert newcomers(gm) == [READY_MADE]


def test_back_from_a_new_seat_shows_a_live_sheet_and_not_the_form(gm, scan):
    phone = scan()
    fill_in(phone, "Pat", "Ada Quill")
    press(phone, "Sit down")
    expect_screen(phone, "Ada Quill")
    with phone.expect_response("**/sheet/ada"):
        phone.go_back()
    phone.wait_for_url("**/sheet/ada")
    gm.do("mark", who="ada", merit="lungs", by=1)
    expect_marks(phone, 1)


def test_a_seat_opens_on_a_second_device_and_both_last_for_months(window, phone):
    from_menu(phone, "Menu", "Open on another device")
    tablet = window()
    tablet.goto(link_in(panel(phone)))
    press(phone, "Done")
    first_box(tablet).click()
    expect_marks(phone, 1)
    first_box(phone).tap()
    expect_marks(tablet, 0)
    in_half_a_year = tablet.evaluate("Date.now() / 1000") + 183 * 86400
    assert [cookie["expires"] > in_half_a_year for cookie in tablet.context.cookies()] == [True, True]


def test_one_browser_sits_at_two_tables_and_hears_the_one_on_screen(gm, server, phone):
    other = ApiSeat.at_new_table(server, example() | {"name": "The Salt Mine"})
    phone.goto(address(server, f"/seat/{other.seat('Pat', 'ada').key}"))
    for marked, (table, name) in enumerate(((gm, "The Drowned Abbey"), (other, "The Salt Mine")), start=1):
        go(phone, "All my tables")
        press(phone, f"Open {name} as Pat")
        expect_screen(phone, "Ada Quill")
        table.do("mark", who="ada", merit="lungs", by=marked)
        expect_marks(phone, marked)


def test_one_player_plays_two_characters(gm, sit):
    phone = sit(gm.seat("Pat", "bram", "ada"), PHONE)
    first_box(phone, "herbs").tap()
    go(phone, "Switch to Ada Quill")
    first_box(phone).tap()
    expect_marks(phone, 1)
    assert gm.sheet("bram")["merits"]["tracks"][1]["marked"] == 1


def test_at_a_new_address_a_player_asks_for_their_old_seat_and_one_tap_grants_it(gm, pat, laptop, scan):
    phone = scan(host="next-week.test")
    unfold(phone, "Played here before?")
    press(phone, "Pat")
    expect(laptop.locator("#waits")).to_contain_text("Someone asks for Pat's seat.")
    press(laptop, "Give it back")
    first_box(phone).tap()
    expect_marks(phone, 1)
    expect(laptop.locator("#waits")).not_to_contain_text("asks")
    assert urlsplit(phone.url).hostname == "next-week.test"


def test_someone_who_is_refused_a_seat_is_told_and_stays_out(gm, pat, server, laptop, scan):
    phone = scan(host="next-week.test")
    unfold(phone, "Played here before?")
    press(phone, "Pat")
    press(laptop, "Refuse")
    expect(phone.locator("#asking")).to_contain_text("did not give you that seat")
    assert phone.goto(address(server, f"/t/{gm.table_id}", "next-week.test")).status == 401


def test_a_new_link_opens_the_seat_and_signs_the_old_device_out(window, laptop, phone):
    go(laptop, "Table")
    press(laptop, "New link for Pat")
    expect_screen(phone, "No seat here")
    tablet = window()
    tablet.goto(link_in(panel(laptop)))
    expect_screen(tablet, "Ada Quill")


@pytest.mark.parametrize("asleep", [False, True])
def test_a_removed_seat_is_told_at_once_or_on_waking(laptop, phone, asleep):
    if asleep:
        fall_asleep(phone)
    go(laptop, "Table")
    from_menu(laptop, "Remove", "Yes, remove Pat's seat")
    expect(laptop.locator("#people")).to_contain_text("No player has joined yet.")
    if asleep:
        wake(phone)
    expect_screen(phone, "No seat here")


def test_deleting_the_table_sends_the_gm_to_start_and_tells_the_players(laptop, phone):
    go(laptop, "Table")
    press(laptop, "Delete this table…", "Delete for good")
    expect(button(laptop, "Try the example: Mix them")).to_be_visible()
    expect_screen(phone, "No seat here")


def test_a_replaced_invitation_stops_working_and_seats_do_not(laptop, scan, phone):
    go(laptop, "Table")
    laptop.get_by_text("Its code and link").click()
    old = link_in(laptop)
    press(laptop, "Replace it")
    expect(laptop.locator(".address")).not_to_have_text(old)
    stranger = scan()
    expect_screen(stranger, "An old invitation")
    stranger.goto(link_in(laptop))
    expect_screen(stranger, "Join The Drowned Abbey")
    first_box(phone).tap()
    expect_marks(phone, 1)


def test_the_gm_sees_who_is_connected(pat, laptop, sit):
    tag = laptop.locator("#card-ada .seat", has_text="Pat")
    expect(tag).to_have_text("Pat, away")
    phone = sit(pat, PHONE)
    expect(tag).to_have_text("Pat")
    fall_asleep(phone)
    expect(tag).to_have_text("Pat, away")
    go(laptop, "Table")
    wake(phone)
    expect(laptop.locator("#people")).to_contain_text("Pat connected")


def test_without_lan_the_invitation_says_how_to_let_phones_in(gm, window):
    laptop = window(gm, host="127.0.0.1")
    press(laptop, "Invite")
    expect(panel(laptop)).to_contain_text("scarbook --lan")
    expect(panel(laptop).get_by_role("img")).to_have_count(0)
