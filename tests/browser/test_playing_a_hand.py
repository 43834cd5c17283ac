"""Attacks and Hands, counted in taps. Every control that is tapped must be on screen, with no scrolling."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE
from tests.browser.live.network import until_idle
from tests.browser.test_for_everyone import faults_on
from tests.tables import ApiSeat

EXAMPLE = Path(__file__).parents[2] / "webapp/games/trine/example.json"


@pytest.fixture
def gm(server):
    file = json.loads(EXAMPLE.read_bytes())
    file["settings"]["foes_take_hits"] = True
    file["characters"][0]["waiting"] = []
    return ApiSeat.at_new_table(server, file)


def counting(page):
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => taps++, true)")
    return page


def tap(page, *names):
    for name in names:
        control = page.get_by_role("button", name=re.compile(f"^{name}"))
        expect(control).to_be_in_viewport(ratio=0.9)
        control.click()
        until_idle(page)


def damage(gm, who):
    return sum(gm.sheet(who)["trine"]["damage"].values())


def test_a_player_and_the_gm_each_attack_in_two_taps(window, gm):
    corva, dashboard = counting(window(gm.seat("Cam", "corva"), PHONE)), counting(window(gm))
    tap(corva, "Attack The Rime Warden", "Cutting remark")
    tap(corva, "Attack with Cutting remark", "The Rime Warden")
    assert (corva.evaluate("taps"), damage(gm, "warden")) == (2 + 2, 2 + 2)
    expect(corva.locator("#latest")).to_contain_text("The Rime Warden is hurt")
    tap(dashboard, "The Rime Warden: Attack", "Corva Thrice")
    expect(corva.locator("#head")).to_contain_text("The Rime Warden attacks you")
    assert dashboard.evaluate("taps") == 2


def test_a_whole_hand_against_one_foe_is_five_taps_even_if_it_is_lost(window, gm):
    ash = counting(window(gm.seat("Ann", "ash"), PHONE))
    tap(ash, "Play a card", "The Rime Warden")
    expect(ash).to_have_title(re.compile("You’re needed"))
    tap(ash, "Body")
    gm.do("commit", who="warden", aspect="body")
    tap(ash, "Bid 2 Fitness")
    gm.do("commit", who="warden", attribute="STR", bid=4)
    expect(ash.locator("#hand")).to_contain_text("The Rime Warden beats Ash Kestrel, for 1 Body")
    expect(ash.locator("#FIT i.spent")).to_have_count(2)
    gm.do("settle")
    tap(ash, "Take it")
    assert (ash.evaluate("taps"), damage(gm, "ash"), gm.table()["hand"]) == (5, 3 + 1, None)


def test_what_is_ticked_goes_with_the_card_though_others_play_meanwhile(window, gm):
    seat, dashboard = gm.seat("Ann", "ash"), window(gm)
    ash = window(seat, PHONE)
    tap(dashboard, "Play a Hand", "Deal")
    ash.get_by_role("radio", name="Berrin Oak").check()
    tap(dashboard, "Play the foe at random")
    expect(ash.locator("#laid-warden-aspects")).to_contain_text("Ready")
    tap(ash, "Body")
    gm.do("commit", who=["berrin", "corva"], auto=True)
    ash.get_by_label("Wildcard").check()
    tap(ash, "Bid 1 Agility")
    own = seat.table()["hand"]["actors"][0]
    assert [own[name] for name in ("against", "wildcard", "weapon")] == ["berrin", True, "sabre"]
    gm.do("commit", who=["berrin", "corva", "warden"], auto=True)
    tap(dashboard, "Settle", "End the Conflict")
    assert (gm.table()["hand"], gm.sheet("ash")["trine"]["wildcards_used"]) == (None, 0)


def test_each_stage_of_a_hand_is_fit_for_everyone(window, gm):
    ash, dashboard, faults = window(gm.seat("Ann", "ash"), PHONE, reduced_motion="reduce"), window(gm), []
    dashboard.emulate_media(reduced_motion="reduce")
    everyone = ["ash", "berrin", "corva", "warden"]
    gm.do("hand", who=everyone)
    for stage in ("aspects", "bids", "outcome"):
        if stage != "aspects":
            gm.do("commit", who=everyone, auto=True)
        if stage != "outcome":
            gm.do("commit", who="berrin", auto=True)
            dashboard.locator(f"#choose-warden-{stage}-false summary").click()
        for page, size in ((ash, PHONE), (dashboard, LAPTOP)):
            expect(page.locator(f"#laid-ash-{stage}")).to_be_visible()
            until_idle(page)
            faults += faults_on(page, size)
    assert faults == []
