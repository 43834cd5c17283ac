"""Whoever is needed is told on any screen, and what a screen has said goes once it is no longer true."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.hands import finish, go, link, panel, press, unfold
from tests.browser.live.ada import expect_marks, fill_in_hit, first_box, notice
from tests.browser.live.network import until_caught_up


def needs(page):
    return page.locator("#needs")


def settle(seat, who, do="answer"):
    waiting = seat.sheet(who)["waiting"][0]["id"]
    seat.do(do, who=who, waiting=waiting, **({"auto": True} if do == "answer" else {}))


@pytest.mark.parametrize("screen", [None, "Rules"])
def test_a_hit_on_a_character_who_is_not_on_screen_shows_and_leads_to_their_sheet(gm, sit, screen):
    phone = sit(gm.seat("Pat", "ada", "bram"), PHONE)
    if screen:
        go(phone, screen)
    phone.mouse.wheel(0, 600)
    gm.do("damage", who=["bram", "cosima"], deals={"mind": 2})
    expect(needs(phone)).to_have_text("1 waiting for Brother Bram →")
    expect(needs(phone)).to_be_in_viewport()
    assert phone.title().startswith("(1) ")
    needs(phone).get_by_role("link").click()
    press(phone, "Take it")
    expect(phone).to_have_title("Brother Bram · Scarbook")
    expect(needs(phone)).to_be_empty()


@pytest.mark.parametrize("away", [False, True])
def test_a_player_is_told_when_a_character_changes_hands(gm, sit, phone, away):
    laptop, url = sit(gm), phone.url
    go(laptop, "Table")
    if away:
        phone.goto("about:blank")
    with laptop.expect_response("**/assign"):
        laptop.locator("#player-of-bram select").select_option(label="Pat")
    if away:
        phone.goto(url)
    expect(notice(phone)).to_contain_text("You now play Brother Bram.")
    go(phone, "Brother Bram")
    laptop.locator("#player-of-bram select").select_option(label="Nobody")
    expect(notice(phone)).to_contain_text("You no longer play Brother Bram.")


def test_a_request_for_a_seat_reaches_the_gm_in_the_log_and_under_the_invitation(gm, pat, sit, window):
    laptop = sit(gm)
    press(laptop, "Invite")
    phone = window(size=PHONE)
    phone.goto(panel(laptop).locator(".address").inner_text())
    unfold(phone, "Played here before?")
    press(phone, "Pat")
    expect(panel(laptop)).to_contain_text("Someone asks for Pat's seat.")
    press(laptop, "Done")
    go(laptop, "Log")
    expect(needs(laptop)).to_contain_text("Someone asks for Pat's seat")
    phone.reload()
    needs(laptop).get_by_role("link").click()
    press(laptop, "Give it back")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ada Quill")


def test_the_gms_count_follows_who_is_a_hero_and_who_is_played(gm, pat, sit):
    laptop = sit(gm)
    go(laptop, "Log")
    gm.do("damage", who=["ada", "bram"], deals={"mind": 2})
    expect(needs(laptop)).to_contain_text("1 waiting for you")
    gm.do("edit", who="ada", set={"kind": "npc"})
    expect(laptop.locator(".badge")).to_have_text("2 waiting")


@pytest.mark.parametrize(("do", "fate"), [("answer", "has landed"), ("dismiss", "is dismissed")])
def test_an_attackers_bar_says_what_became_of_the_attack(gm, phone, do, fate):
    go(phone, "Party")
    fill_in_hit(phone, "3 Mind", opener="Hit The Drowned Abbot")
    finish(phone)
    go(phone, "Sheet")
    expect(phone.locator("#told")).to_contain_text("waits")
    settle(gm, "abbot", do)
    expect(phone.locator("#told")).to_contain_text(fate)


def test_the_gms_bar_says_what_became_of_a_hit_on_a_hero(gm, pat, sit):
    laptop = sit(gm)
    fill_in_hit(laptop, "3 Mind", opener="Hit Ada Quill")
    finish(laptop)
    expect(laptop.locator("#told")).to_contain_text("wait")
    settle(pat, "ada")
    expect(laptop.locator("#told")).not_to_contain_text("wait")
    expect(laptop.locator("#told")).to_contain_text("takes the damage")


def test_undo_leaves_the_bar_once_the_gm_has_undone_that_entry(gm, phone):
    first_box(phone).tap()
    expect_marks(phone, 1)
    gm.do("undo", entry=gm.do("mark", who="bram", merit="herbs", by=1)["entry"])
    until_caught_up(phone, gm)
    expect(phone.locator("#undo")).to_be_enabled()
    gm.do("undo", entry=1)
    expect(phone.locator("#undo")).to_be_disabled()


def test_the_tabs_title_and_the_rules_follow_the_table(gm, sit, phone):
    laptop = sit(gm)
    go(laptop, "Crypt eel")
    go(phone, "Rules")
    go(phone, "Witchgates")
    gm.do("edit", who="eel", set={"name": "Lamprey"})
    expect(laptop).to_have_title("Lamprey · Scarbook")
    gm.do("edit", set={"settings.injury_slots": 17})
    expect(phone.get_by_role("main")).to_contain_text("17")


def test_a_notice_leaves_the_navigation_free(phone):
    go(phone, "Party")
    phone.context.set_offline(True)
    press(phone, "Hit Ada Quill")
    expect(notice(phone)).to_contain_text("cannot be reached")
    link(phone, "Log").click(timeout=2000)
