"""Screens are drawn in sections, once for each audience, and an open one is sent only those that differ."""

import json
from collections import Counter
from functools import partial
from random import Random

import pytest

from tests.tables import example
from tests.web.open_screen import OpenScreen, contents
from tests.web.visitor import Visitor, parsed
from webapp.cache import Cache
from webapp.play import log, seating
from webapp.web.live import bases, pushing, sections, stream

MARK = {"do": "mark", "who": "ada", "merit": "otter", "by": 1}
ACTIONS = [
    {"do": "mark", "who": "ada", "merit": "cloak", "by": 3},
    {"do": "burn", "who": "ada", "merit": "otter", "by": 1},
    {"do": "reorder", "who": "ada", "path": "merits.tracks.otter", "by": -1},
    {"do": "add", "who": "ada", "to": "merits.tracks", "item": {"id": "rope", "name": "Rope"}},
    {"do": "remove", "who": "ada", "path": "merits.tracks.rope"},
    {"do": "invoke", "who": "ada", "injury": "knee"},
    {"do": "turn", "who": "ada"},
    {"do": "tag", "who": ["ada", "abbot"], "name": "Prone", "until": "scene"},
    {"do": "turn", "who": "abbot"},
    {"do": "hand", "who": ["ada", "abbot"]},
    {"do": "commit", "who": "abbot", "auto": True},
    {"do": "commit", "who": "ada", "auto": True},
    {"do": "commit", "who": "abbot", "auto": True},
    {"do": "commit", "who": "ada", "auto": True},
    {"do": "end_conflict"},
    {"do": "harm", "who": "ada", "level": "high", "attacker": "abbot"},
    {"do": "edit", "who": "abbot", "set": {"name": "The Prior"}},
    {"do": "mark", "who": "ada", "merit": "lungs", "by": 4},
    {"do": "damage", "who": ["ada", "abbot"], "deals": {"body": 2}},
    {"do": "edit", "who": "abbot", "set": {"shown": "nothing"}},
    {"do": "damage", "who": "ada", "deals": {"mind": 20}},
    {"do": "harm", "who": "ada", "level": "limited", "types": ["hacking"], "six": True},
    {"do": "defeat", "who": "ada", "stress": 3},
    {"do": "answer_all"},
    {"do": "defeat", "who": "ada", "stress": 3},
    {"do": "edit", "who": "ada", "set": {"name": "Ada Reed", "notes": "Wet", "gm_notes": "Dry"}},
    {"do": "edit", "who": "bram", "set": {"name": "Bram", "concept": "A diver"}},
    {"do": "edit", "who": "eel", "set": {"shown": "name"}},
    {"do": "harm", "who": "eel", "level": "major", "auto": True},
    {"do": "bench", "who": ["eel", "bram"], "encounter": "Weir"},
    {"do": "prepare", "encounter": "Weir", "notes": "It is slippery"},
    {"do": "enter", "encounter": "Weir", "shown": "everything"},
    {"do": "reorder", "path": "characters.ada", "by": 2},
    {"do": "add", "to": "settings.damage_types", "item": "lightning"},
    {"do": "remove", "path": "settings.parts.pulp"},
    {"do": "aspect", "name": "Fog", "on": ["ada"]},
    {"do": "scene"},
    {"do": "edit", "who": "ada", "set": {"trine": None}},
    {"do": "retire", "who": "ada"},
    {"do": "delete", "who": "ada"},
]
PATHS = ("", "/sheet/ada", "/sheet/bram", "/sheet/eel")


@pytest.fixture
def party(app, seated_at):
    gm = seated_at(example())
    return gm, Visitor(app, gm.api.seat("Ann", "ada")), Visitor(app, gm.api.seat("Bo", "bram"))


def drawn_plainly(screen, monkeypatch):
    """A reload for which nothing is remembered, and every section is given the seat's whole view."""
    with monkeypatch.context() as patch:
        patch.setattr(Cache, "get", lambda cache, key: None)
        patch.setattr(Cache, "put", lambda *given: None)
        patch.setattr(bases, "Basis", lambda audience, state, only=(): sections.Basis(audience, state))
        return parsed(screen.visitor.client.get(screen.path))


def follow(screens, gm, actions, monkeypatch):
    made = 0
    for action in actions:
        if gm.api.post("/actions", action).status_code == 200:
            made += 1
            for screen in screens:
                screen.take()
                assert contents(screen.page) == contents(drawn_plainly(screen, monkeypatch)), (action, screen.path)
    return made


@pytest.mark.parametrize("path", [*PATHS[:2], "/log", "/prepare", "/table"])
def test_updates_leave_each_seats_screen_as_a_reload_would(party, monkeypatch, path):
    screens = [OpenScreen(seat, path) for seat in (party[::-1] if path in PATHS else party[:1])]
    actions = [*ACTIONS, {"do": "undo", "entry": len(ACTIONS)}]
    assert follow(screens, party[0], actions, monkeypatch) == len(actions)


@pytest.mark.parametrize("seed", range(2))
def test_so_they_do_in_any_order_of_play(party, monkeypatch, seed):
    chance = Random(seed)
    screens = [OpenScreen(seat, chance.choice(PATHS)) for seat in party[::-1]]
    actions = [*chance.sample(ACTIONS[:-2], 25), *({"do": "undo", "entry": chance.randint(1, 15)} for _ in range(6))]
    assert follow(screens, party[0], actions, monkeypatch) >= 15


def test_a_screen_that_has_just_loaded_is_sent_nothing(party):
    gm, ann, _ = party
    assert [OpenScreen(ann, path).first for path in ("", "/sheet/ada", "/log", "/rules")] == [[]] * 4
    assert [OpenScreen(gm, path).first for path in ("", "/prepare", "/table", "/recap/1")] == [[]] * 4


def test_a_marked_box_sends_each_screen_only_what_shows_it(party):
    gm, ann, bo = party
    gm.api.do(**MARK)
    screens = [OpenScreen(bo, "/sheet/bram"), OpenScreen(ann, "/sheet/ada"), OpenScreen(gm, "")]
    gm.api.do(**MARK)
    assert [screen.take() for screen in screens] == [
        ["figure-ada"],
        ["merit-otter", "figure-ada", "told", "announcer"],
        ["card-ada", "recap-offer", "recent", "announcer"],
    ]


def test_a_section_is_drawn_once_for_all_who_share_it(app, party, monkeypatch):
    gm, _, bo = party
    screens = [OpenScreen(seat, "/sheet/ada") for seat in (bo, *(Visitor(app, gm.api.seat(name)) for name in "XY"))]
    drawn, draw = Counter(), sections.Drawing._draw
    monkeypatch.setattr(sections.Drawing, "_draw", lambda *given: drawn.update([given[1]]) or draw(*given))
    gm.api.do(**MARK)
    assert ["merit-otter" in screen.take() for screen in screens] == [True] * 3
    assert drawn["part", "ada", "merits"] == 1
    assert not [name for name in drawn if "bram" in name]


def test_a_secret_change_sends_a_player_nothing(party):
    gm, ann, _ = party
    screens = [OpenScreen(ann, path) for path in ("", "/sheet/ada")]
    tokens = [screen.state[1] for screen in screens]
    gm.api.do("edit", who="ada", set={"gm_notes": "She is the heir"})
    assert [screen.take() for screen in screens] == [[], []]
    assert [screen.state[1] for screen in screens] == tokens


def test_lately_forgets_a_foe_who_was_hidden_even_if_the_table_ends_as_it_was(party):
    gm, ann, _ = party
    gm.api.do("damage", who=["ada", "abbot"], deals={"body": 2}, auto=True)
    gm.api.do("bench", who="abbot")
    ann.load(ann.base)
    gm.api.do("enter", who="abbot", shown="name")
    gm.api.do("edit", who="abbot", set={"shown": "nothing"})
    gm.api.do("bench", who="abbot")
    gm.api.do("edit", who="abbot", set={"shown": "name"})
    assert "Abbot" not in parsed(ann.get(f"{ann.base}/news")).css_first("#recent").text()


def test_so_it_does_one_who_was_in_sight_only_while_it_was_being_read(party, monkeypatch):
    gm, ann, _ = party
    gm.api.do("tag", who="abbot", name="Prone")
    gm.api.do("edit", who="abbot", set={"shown": "nothing"})
    read = log.read
    with monkeypatch.context() as patch:
        show = partial(gm.api.do, "edit", who="abbot", set={"shown": "name"})
        patch.setattr(log, "read", lambda *given, **named: show() and read(*given, **named))
        assert "Prone" in ann.load(ann.base).text
    gm.api.do("edit", who="abbot", set={"shown": "nothing"})
    ann.get(f"{ann.base}/news")
    assert "Prone" not in ann.load(ann.base).text


def test_another_seats_token_is_as_good_as_none(party):
    gm, ann, _ = party
    gm.load(gm.base)
    ann.load(ann.base)
    replies = []
    for ann.shown in (gm.shown, ""):
        replies.append(ann.get(f"{ann.base}/news").text)
    assert replies[0] == replies[1]
    assert 'id="dashboard"' in replies[0]


def test_text_that_looks_like_a_sections_mark_stays_text(party):
    gm, ann, _ = party
    text = '<!--section 0--><!--apart--><b id="x"><!--/apart-->'
    screen = OpenScreen(ann, "/sheet/ada")
    gm.api.do("edit", who="ada", set={"notes": text})
    screen.take()
    assert screen.page.css_first("#notes .written").text() == text


def test_a_player_who_is_given_a_character_has_its_buttons_at_once(app, party):
    gm, _, bo = party
    host, screen = app.extensions["scarbook.host"], OpenScreen(bo, "/sheet/cosima")
    assert not screen.page.css("#build")
    seating.assign(host, seating.seat_for(host, gm.api.key), "cosima", seating.seat_for(host, bo.api.key).id)
    screen.take()
    assert screen.page.css("#build")


def test_so_has_one_who_makes_a_character(party):
    _, _, bo = party
    screen = OpenScreen(bo, "")
    bo.api.do("add_character", character={"name": "Fen"})
    screen.take()
    assert "Fen" in json.loads(screen.page.css_first("#top").attributes["data-plays"]).values()


def test_the_gms_screen_shows_who_comes_and_goes(party):
    gm, ann, _ = party
    dashboard = OpenScreen(gm, "")
    phone = OpenScreen(ann, "/sheet/ada")
    assert (dashboard.take(), dashboard.page.css_first("#card-ada .seat").text()) == (["card-ada"], "Ann")
    phone.close()
    assert (dashboard.take(), dashboard.page.css_first("#card-ada .seat").text()) == (["card-ada"], "Ann, away")


def test_an_update_that_is_too_large_is_left_for_the_screen_to_fetch(party, monkeypatch):
    gm, ann, _ = party
    screen = OpenScreen(ann, "/sheet/ada")
    monkeypatch.setattr(pushing, "LARGEST_PUSH", 100)
    gm.api.do(**MARK)
    screen.take()
    assert (screen.update["to"][0], screen.update["html"]) == (1, None)


def test_the_shared_screen_is_sent_the_same_whoever_opened_it(party):
    gm, ann, _ = party
    walls = [OpenScreen(seat, "/screen") for seat in (gm, ann)]
    for wall in walls:
        wall.state[0] = wall.update["to"][0]
    gm.api.do(**MARK)
    assert [wall.take() for wall in walls] == [["wall"]] * 2
    assert walls[0].update == walls[1].update


@pytest.mark.parametrize("unseat", [seating.remove_seat, seating.new_link])
def test_the_stream_of_a_removed_seat_or_a_replaced_link_ends_with_no_later_change(app, party, unseat):
    gm, ann, bo = party
    host = app.extensions["scarbook.host"]
    going, staying = OpenScreen(ann, ""), OpenScreen(bo, "")
    unseat(host, seating.seat_for(host, gm.api.key), seating.seat_for(host, ann.api.key).id)
    gm.api.do(**MARK)
    assert going.take() == "unseated"
    with pytest.raises(StopIteration):
        going.take()
    assert host.hub.connected(gm.api.table_id) == {seating.seat_for(host, bo.api.key).id}
    staying.close()
    assert host.hub.connected(gm.api.table_id) == set()


def test_a_quiet_stream_sends_named_heartbeats(party, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.01)
    screen = OpenScreen(party[0], "")
    assert [screen.take(), screen.take()] == ["heartbeat"] * 2
