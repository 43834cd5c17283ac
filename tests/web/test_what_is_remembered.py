"""Whatever a seat asks for, the caches hold about as much as they think that they do."""

import gc
import sys

import pytest

from tests.web.visitor import Visitor
from webapp.cache import forget_everything
from webapp.web.live import sections, shown
from webapp.web.screens import templating


def held_by(cache):
    found, due = {}, [cache._values]
    while due:
        if id(each := due.pop()) not in found and not isinstance(each, type):
            found[id(each)] = sys.getsizeof(each)
            due += gc.get_referents(each)
    return sum(found.values())


@pytest.mark.parametrize("place", ["nowhere/{}", "rules?{}", "sheet/ada?{}", "nowhere/{}" + "%F0%9F%90%89" * 300])
def test_what_screens_show(app, screen, place):
    cache = app.extensions[shown.__name__]
    cache.clear()
    for number in range(8):
        screen.address = f"{screen.base}/{place.format(number)}"
        screen.get(f"{screen.base}/news")
    assert held_by(cache) < 1.2 * cache._held


@pytest.mark.parametrize("kind", ["plans", "texts", "blocks"])
def test_the_sections_of_a_seat_with_many_characters(app, screen, kind):
    for _ in range(2):
        screen.api.do("copy", who="cosima", count=40)
    heroes = [who["id"] for who in screen.api.table()["characters"] if who["kind"] == "pc"]
    player, cache = Visitor(app, screen.api.seat("Ann", *heroes)), getattr(app.extensions[sections.__name__], kind)
    forget_everything()
    player.get(f"{player.base}/sheet/ada")
    assert held_by(cache) < 1.2 * cache._held
    forget_everything()
    for id in heroes[-8:]:
        player.get(f"{player.base}/sheet/{id}")
    assert held_by(cache) < 1.2 * cache._held


def test_addresses(screen):
    templating._addresses.clear()
    for number in range(4):
        screen.get(f"{screen.base}/log/{number}{'x' * 4000}?before=1")
    assert 4 * 4000 < held_by(templating._addresses) < 1.2 * templating._addresses._held
