"""Each screen says that it is offline, and catches up by itself."""

import shutil
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.hands import button, gauge, go, link, panel, press
from tests.browser.live.ada import (
    damage_taken,
    entries,
    expect_marks,
    fill_in_hit,
    first_box,
    marks,
    notice,
    open_notes,
)
from tests.browser.live.network import fall_asleep, offline_banner, until_listening, wake
from tests.tables import ApiSeat, example


@pytest.fixture
def own_gm(own_server):
    return ApiSeat.at_new_table(own_server, example())


def test_a_phone_that_wakes_catches_up_however_much_it_missed(gm, phone):
    fall_asleep(phone)
    for by in [1, -1] * 12 + [3]:
        gm.do("mark", who="ada", merit="lungs", by=by)
    expect_marks(phone, 0)
    wake(phone)
    expect_marks(phone, 3)


def test_a_need_that_came_and_went_while_it_slept_leaves_the_title(gm, phone):
    fall_asleep(phone)
    hit = gm.do("damage", who="ada", deals={"mind": 2})
    expect(phone).to_have_title("(1) You’re needed · Ada Quill · Scarbook")
    phone.route("**/needs", lambda route: route.abort())
    gm.do("undo", entry=hit["entry"])
    wake(phone)
    expect(phone).to_have_title("Ada Quill · Scarbook")


def test_a_phone_that_wakes_with_no_network_says_so(gm, phone):
    fall_asleep(phone)
    phone.route("**/events?*", lambda route: route.abort())
    wake(phone)
    expect(offline_banner(phone)).to_be_visible()
    gm.do("mark", who="ada", merit="lungs", by=1)
    phone.unroute("**/events?*")
    expect_marks(phone, 1)
    expect(offline_banner(phone)).to_be_hidden()


def test_what_is_being_typed_is_saved_as_the_phone_falls_asleep(gm, phone):
    open_notes(phone).fill("Half a thought")
    fall_asleep(phone)
    assert gm.sheet("ada")["notes"] == "Half a thought"


def test_an_open_form_says_that_it_is_offline_and_is_applied_afterwards(gm, phone):
    fill_in_hit(phone, "3 Mind")
    phone.context.set_offline(True)
    press(panel(phone), "2 Mind", "Apply")
    expect(offline_banner(panel(phone))).to_be_in_viewport()
    phone.context.set_offline(False)
    expect(panel(phone)).to_be_hidden()
    assert damage_taken(gm) == 3


def test_a_link_or_a_form_that_cannot_be_fetched_says_so(phone):
    phone.context.set_offline(True)
    for control, name in ((link, "Log"), (button, "I’m hit")):
        control(phone, name).click()
        expect(notice(phone)).to_contain_text("cannot be reached")
        press(notice(phone), "Dismiss")


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Only POSIX can freeze a process.")
def test_a_stream_that_goes_silent_is_noticed_and_replaced(own_server, own_gm, sit):
    phone = sit(own_gm.seat("Pat", "ada"), PHONE, flaky=True)
    phone.clock.install()
    phone.reload()
    until_listening(phone)
    own_server.process.send_signal(signal.SIGSTOP)
    phone.clock.fast_forward(26_000)
    expect(offline_banner(phone)).to_be_visible()
    own_server.process.send_signal(signal.SIGCONT)
    own_gm.do("mark", who="ada", merit="lungs", by=1)
    expect_marks(phone, 1)
    expect(offline_banner(phone)).to_be_hidden()


def test_every_screen_outlives_a_restart_and_a_tap_made_meanwhile_lands_once(own_server, own_gm, sit):
    phone, laptop = sit(own_gm.seat("Pat", "ada"), PHONE, flaky=True), sit(own_gm, flaky=True)
    own_server.kill()
    for page in (phone, laptop):
        expect(offline_banner(page)).to_be_visible()
    first_box(phone).tap()
    own_server.start()
    expect_marks(phone, 1)
    expect(gauge(laptop, "ada", "Diver's lungs, 1 of 5 marked")).to_be_visible()
    for page in (phone, laptop):
        expect(offline_banner(page)).to_be_hidden()
    assert entries(own_gm) == 1


def test_a_screen_follows_a_server_that_has_gone_back_to_older_data(own_server, own_gm, sit, tmp_path_factory):
    seat = own_gm.seat("Pat", "ada")
    own_server.stop()
    older = shutil.copytree(own_server.data, tmp_path_factory.mktemp("older") / "data")
    own_server.start()
    own_gm.do("mark", who="ada", merit="lungs", by=2)
    phone = sit(seat, PHONE, flaky=True)
    expect_marks(phone, 2)
    own_server.kill()
    own_server.data = older
    own_server.start()
    expect_marks(phone, 0)
    own_gm.do("mark", who="ada", merit="lungs", by=1)
    expect_marks(phone, 1)


def test_a_change_made_while_a_screen_loads_is_not_missed(gm, phone):
    go(phone, "Log")
    phone.route("**/events?*", lambda route: route.abort())
    with phone.expect_request("**/events?*"):
        phone.reload()
    done = gm.do("mark", who="ada", merit="lungs", by=1)
    phone.unroute("**/events?*")
    expect(phone.locator("#log")).to_contain_text(done["steps"][0])


@pytest.mark.parametrize("side_by_side", [False, True])
def test_none_of_eight_tabs_hangs(gm, phone, side_by_side):
    tabs = [phone]
    while len(tabs) < 8:
        if not side_by_side:
            fall_asleep(tabs[-1])
        tabs.append(phone.context.new_page())
        tabs[-1].goto(phone.url)
        until_listening(tabs[-1])
    first_box(tabs[-1]).tap()
    for tab in reversed(tabs):
        if not side_by_side:
            wake(tab)
        expect_marks(tab, 1)
        expect(offline_banner(tab)).to_be_hidden()
        if not side_by_side:
            fall_asleep(tab)
    assert marks(gm) == 1
