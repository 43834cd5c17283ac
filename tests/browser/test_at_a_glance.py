"""How much of a sheet and of a fight is in sight at once."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.hands import go, turn_to
from tests.tables import ApiSeat, example
from webapp import games

GAMES = ["trine", "merits", "pulp"]


def example_of(game):
    return json.loads(Path(games.__file__).with_name(game).joinpath("example.json").read_bytes())


def length_of(page):
    return page.evaluate("document.documentElement.scrollHeight")


@pytest.mark.parametrize("game", [*GAMES, "all"])
def test_a_mid_campaign_sheet_is_at_most_1100_px_long_on_every_tab_of_a_phone(window, server, game):
    file = example() if game == "all" else example_of(game)
    if game == "pulp":  # Five Aspects leave no room for a card, so this sheet is measured with nothing waiting.
        file["characters"][0]["waiting"] = []
    heroes = {who["id"]: who["name"] for who in file["characters"] if who.get("kind") != "npc"}
    page, lengths = window(ApiSeat.at_new_table(server, file).seat("Pat", *heroes), PHONE), {}
    for n, name in enumerate(heroes.values()):
        if n:
            go(page, f"Switch to {name}")
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        for tab in page.get_by_role("tab").all_inner_texts():
            turn_to(page, tab)
            lengths[name, tab] = length_of(page)
    assert len(lengths) == 3 * (4 if game == "all" else 2)
    assert {place: length for place, length in lengths.items() if length > 1100} == {}


@pytest.mark.parametrize("game", GAMES)
def test_six_heroes_and_six_foes_are_read_on_a_laptop_with_a_quarter_of_a_screen_of_scrolling(window, server, game):
    file = example_of(game)
    heroes, foes = file["characters"][:3], file["characters"][3:5]
    cast = [who | {"id": f"c{n}", "name": f"{who['name']} {n}"} for n, who in enumerate(heroes * 2 + foes * 3)]
    page = window(ApiSeat.at_new_table(server, file | {"characters": cast, "aspects": []}))
    expect(page.locator(".cast .card")).to_have_count(12)
    last = page.locator(".cast .card").last.bounding_box()
    assert last["y"] + last["height"] <= 768 * 1.25
