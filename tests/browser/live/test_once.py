"""Nobody's action is lost or doubled."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, panel, press, type_in
from tests.browser.live.ada import (
    damage_taken,
    entries,
    expect_marks,
    fill_in_hit,
    first_box,
    marks,
    not_saved,
    notice,
    open_notes,
)
from tests.browser.live.network import NextReply, fall_asleep, offline_banner, stop_the_clock, until_idle


def middle_of(target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_click_across_the_reply(page, target, second=2):
    """On a quick network, the first click's reply is on screen before the second click."""
    page.mouse.move(*middle_of(target))
    if second == 1:
        stop_the_clock(page)
    for count in (1, second):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        until_idle(page)


# iOS counts no clicks, so its second tap is another first one.
counted_or_not = pytest.mark.parametrize("second", [2, 1])


def test_five_taps_before_the_first_reply_land_five(gm, phone):
    stop_the_clock(phone)
    reply = NextReply(phone, "*/do")
    for _ in range(5):
        first_box(phone).tap()
    reply.deliver()
    expect_marks(phone, 5)
    assert (marks(gm), entries(gm)) == (5, 5)


def test_five_fast_taps_land_five_though_the_box_is_marked_after_the_first(gm, phone):
    stop_the_clock(phone)
    for count in range(1, 6):
        first_box(phone).tap()
        expect_marks(phone, count)
    assert marks(gm) == 5


def test_a_double_clicked_apply_lands_once(gm, phone):
    fill_in_hit(phone, "3 Mind")
    button(panel(phone), "Apply").dblclick()
    expect(panel(phone)).to_be_hidden()
    until_idle(phone)
    assert (damage_taken(gm), entries(gm)) == (4, 1)


def test_the_second_click_does_not_fall_through_a_form_that_has_closed(gm, phone):
    fill_in_hit(phone, "3 Mind")
    phone.evaluate("document.addEventListener('htmx:beforeSend', ({ detail }) => sent.push(detail.requestConfig.path))")
    phone.evaluate("window.sent = []")
    double_click_across_the_reply(phone, button(panel(phone), "Apply"))
    assert [path for path in phone.evaluate("sent") if "/forms/damage" not in path and "/news" not in path] == []
    assert entries(gm) == 1


@counted_or_not
def test_a_double_click_takes_one_of_two_waiting_hits(gm, phone, second):
    for _ in range(2):
        gm.do("damage", who="ada", deals={"mind": 2})
    expect(phone.get_by_text("1 more waiting")).to_be_visible()
    double_click_across_the_reply(phone, button(phone, "Take it").first, second)
    assert (damage_taken(gm), len(gm.sheet("ada")["waiting"])) == (3, 1)


@counted_or_not
def test_a_double_click_does_not_confirm_a_result_that_nobody_has_read(gm, phone, second):
    fill_in_hit(phone, "3 Body")
    fall_asleep(phone)
    gm.do("add", who="ada", to="trine.armor", item={"name": "Shield", "against": {"body": 1}})
    double_click_across_the_reply(phone, button(panel(phone), "Apply"), second)
    expect(panel(phone)).to_contain_text("The sheet has changed")
    assert damage_taken(gm) == 1


def test_a_double_clicked_undo_is_not_also_a_redo(gm, phone):
    first_box(phone).tap()
    expect_marks(phone, 1)
    stop_the_clock(phone)
    double_click_across_the_reply(phone, button(phone, "Undo"))
    assert (marks(gm), entries(gm)) == (0, 2)


def test_a_tap_whose_reply_is_lost_lands_once(gm, phone):
    reply = NextReply(phone, "*/do")
    first_box(phone).tap()
    reply.lose()
    expect(button(phone, "Undo")).to_be_enabled()
    expect_marks(phone, 1)
    expect(offline_banner(phone)).to_be_hidden()
    assert (marks(gm), entries(gm)) == (1, 1)


def test_a_hit_whose_reply_is_lost_lands_once(gm, phone):
    fill_in_hit(phone, "3 Mind")
    reply = NextReply(phone, "*/forms/damage*")
    press(panel(phone), "Apply")
    reply.lose()
    expect(panel(phone)).to_be_hidden()
    assert (damage_taken(gm), entries(gm)) == (4, 1)


def test_an_answer_whose_reply_is_lost_lands_once_and_is_not_called_late(gm, phone):
    gm.do("damage", who="ada", deals={"mind": 2})
    press(phone, "Spread it")
    expect(panel(phone)).to_be_visible()
    reply = NextReply(phone, "*/forms/answer*")
    press(panel(phone), "Apply")
    reply.lose()
    expect(panel(phone)).to_be_hidden()
    expect(notice(phone)).to_be_empty()
    assert (damage_taken(gm), entries(gm)) == (3, 2)


def test_an_edit_whose_reply_is_lost_lands_once_and_keeps_what_was_typed_meanwhile(gm, phone):
    notes = open_notes(phone)
    type_in(phone, "Name", "Ada Finch")
    reply = NextReply(phone, "*/forms/about*")
    notes.fill("Paid for the boat.")
    phone.get_by_label("Name", exact=True).focus()
    reply.lose()
    expect(phone.locator("#notes")).to_contain_text("Paid for the boat.")
    expect(notes).to_have_value("Paid for the boat.")
    assert [gm.sheet("ada")[field] for field in ("name", "notes")] == ["Ada Finch", "Paid for the boat."]
    assert entries(gm) == 2


@pytest.mark.parametrize("loser", ["player", "gm"])
def test_when_the_player_and_the_gm_answer_one_hit_it_lands_once_and_the_other_is_told(gm, sit, phone, loser):
    gm.do("damage", who="ada", deals={"mind": 2})
    first, second = (sit(gm), phone) if loser == "player" else (phone, sit(gm))
    expect(button(second, "Take it")).to_be_visible()
    fall_asleep(second)
    press(first, "Take it")
    expect(button(first, "Take it")).to_have_count(0)
    press(second, "Take it")
    expect(not_saved(second)).to_contain_text("it has been answered")
    assert damage_taken(gm) == 3


def test_a_choice_that_the_gm_has_just_made_closes_its_form_and_says_so(gm, phone):
    gm.do("damage", who="ada", deals={"mind": 2})
    press(phone, "Spread it")
    expect(panel(phone)).to_be_visible()
    gm.do("answer", who="ada", waiting=gm.sheet("ada")["waiting"][0]["id"], auto=True)
    expect(panel(phone)).to_be_hidden()
    expect(notice(phone)).to_contain_text("answered")
    press(notice(phone), "Dismiss")
    expect(notice(phone)).to_be_empty()
    assert damage_taken(gm) == 3
