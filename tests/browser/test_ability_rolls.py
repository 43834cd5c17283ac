"""The Carrington Event's rolls and attacks, counted in taps. The ranks are so far apart that no dice can matter."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.hands import button, panel
from tests.browser.test_tap_counts import tap
from tests.playing import named, npc, pc
from tests.tables import ApiSeat

ASPECTS = [named(f"a{n}", name="Something came back with me") for n in range(5)]
RANKS = {"ferocity": "legendary", "courage": "great", "daring": "good", "charm": "good", "worldly": "fair"}
SCARRED = {"bruised": {"session": 0, "impairs": "charm", "note": "A black eye that no veil will hide"}}


@pytest.fixture
def gm(server):
    cast = [
        pc("ada", pulp={"abilities": RANKS, "aspects": ASPECTS, "conditions": SCARRED, "knacks": ["broken"], "xp": 3}),
        pc("bo", pulp={"abilities": {"courage": "fair"}}),
        npc("rat", shown="name", pulp={"foe": {"rank": "terrible"}}),
        npc("count", shown="name", pulp={"foe": {"rank": "legendary", "stress_boxes": 2}}),
    ]
    settings = {"parts": ["pulp"], "foes_take_hits": True}
    return ApiSeat.at_new_table(server, {"name": "Night mail", "settings": settings, "characters": cast})


def taps(*controls):
    return sum(map(tap, controls))


def test_a_plain_roll_is_two_taps_and_an_attack_that_lands_is_three_on_a_sheet_that_fits(window, gm):
    ada = window(gm.seat("Ann", "ada"), PHONE)
    assert ada.evaluate("document.documentElement.scrollHeight") <= 1100
    ferocity, roll = ada.locator("#ability-ferocity"), button(panel(ada), "Roll")
    assert taps(ferocity, roll) == 2
    expect(panel(ada).locator(".verdict")).to_contain_text("success")
    tap(button(panel(ada), "Done"))
    assert taps(ferocity, panel(ada).get_by_label("Rat"), roll) == 3
    expect(panel(ada)).to_contain_text("Rat is Taken Out")


def test_a_foes_attack_is_two_taps_and_rolling_for_it_and_taking_its_cost_is_two(window, gm):
    dashboard, bo = window(gm), window(gm.seat("Ben", "bo"), PHONE)
    assert taps(button(dashboard, "Attack with Count"), panel(dashboard).get_by_role("button", name="Bo")) == 2
    expect(bo.locator(".prompt")).to_contain_text("Count attacks you")
    assert taps(bo.locator(".prompt .main"), button(panel(bo), "Take it")) == 2
    expect(panel(bo)).to_be_hidden()
    assert gm.sheet("bo")["pulp"]["stress"] > 0
    assert gm.sheet("bo")["waiting"] == []
