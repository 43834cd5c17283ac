"""R3: a seat that only watches, and the shared screen, which is the same from every seat."""

import re
from urllib.parse import urlsplit

import pytest

from tests.tables import ApiSeat
from tests.web.cases import FORMS
from tests.web.test_roles import call, table_routes
from tests.web.visitor import Visitor, button, parsed, words
from webapp.engine.refusal import Forbidden
from webapp.engine.steps import signed
from webapp.play.actions import read_action
from webapp.play.perform import perform
from webapp.play.seating import seat_for


def watcher_at(gm):
    reply = gm.post("/seats", {"name": "TV", "watch": True})
    return ApiSeat(gm.client, gm.table_id, reply.json["key"], reply.json["url"])


def browser_of(app, seat, visitor=None):
    """A watcher lands on the shared screen, which has no CSRF token, so it then opens the Start screen."""
    visitor = visitor or Visitor(app)
    landed = visitor.client.get(urlsplit(seat.url).path, follow_redirects=True)
    assert landed.request.path == f"/t/{seat.table_id}/screen"
    visitor.api, visitor.base = seat, f"/t/{seat.table_id}"
    visitor.load("/")
    return visitor


def wall(visitor):
    return visitor.client.get(f"{visitor.base}/screen")


def on_wall(visitor, selector):
    return [words(node) for node in parsed(wall(visitor)).css(selector)]


@pytest.fixture
def tv(app, screen):
    return browser_of(app, watcher_at(screen.api))


def test_a_watcher_sees_what_a_player_with_no_character_sees(screen, tv):
    nobody = screen.api.seat("Nobody")
    screen.api.do("edit", who="ada", set={"gm_notes": "The heir", "notes": "A scribe"})
    for path in ("", "/log"):
        assert tv.api.get(path).json == nobody.get(path).json


def test_every_page_with_buttons_sends_a_watcher_to_the_shared_screen(tv):
    pages = [tv.client.get(tv.base + path) for path in ("", "/sheet/ada", "/sheet/nobody", "/log", "/rules")]
    assert {(page.status_code, page.location) for page in pages} == {(303, f"{tv.base}/screen")}


def test_every_route_that_could_change_anything_refuses_a_watcher(app, screen, tv):
    before = screen.api.table()
    changing = [route for route in table_routes(app) if not route.startswith("GET")]
    assert {route: call(tv, route, tv.api.table_id, tv.api.key) for route in changing} == dict.fromkeys(changing, 403)
    assert {tv.form(name, "ada").status for name in (*FORMS, "hit")} == {403}
    assert tv.api.post("/actions?preview=1", {"do": "roll"}).status_code == 403
    assert screen.api.table() == before


def test_no_way_to_perform_an_action_lets_a_watcher(app, tv):
    host = app.extensions["scarbook.host"]
    with pytest.raises(Forbidden, match="only watches"):
        perform(host, seat_for(host, tv.api.key), read_action(host.book, {"do": "roll"}))


def test_a_watcher_never_comes_by_a_character(app, screen, tv):
    assert screen.api.post("/seats", {"name": "TV", "watch": True, "plays": ["ada"]}).status_code == 422
    id = seat_for(app.extensions["scarbook.host"], tv.api.key).id
    assert screen.post(f"{screen.base}/seats/assign", {"who": "ada", "seat": id}).status_code == 403
    invitation = urlsplit(screen.invitation()).path
    assert tv.post(invitation, {"name": "Tess", "plays": "ada"}).status_code == 403
    assert Visitor(app).post(f"{invitation}/ask", {"seat": id}).status_code == 409


def test_a_watchers_link_costs_neither_the_gm_nor_a_player_their_seat(app, screen, player):
    gm, link = screen.api, watcher_at(screen.api)
    assert browser_of(app, link, screen).get(f"{screen.base}/table").status_code == 200
    browser_of(app, link, player).tap({"do": "roll"})
    assert gm.get("/log").json["entries"][0]["by"] == "Ann"


def test_the_gm_makes_one_link_however_often_the_tap_is_sent_and_revokes_it(app, screen):
    replies = [screen.post(f"{screen.base}/screen/link", {"once": "tap"}) for _ in range(2)]
    (address,) = {parsed(reply).css_first(".address").text() for reply in replies}
    tv = browser_of(app, ApiSeat(None, screen.api.table_id, "", address))
    page = screen.get(f"{screen.base}/table")
    assert len(parsed(page).css("#watching [id^=seat-]")) == 1
    screen.post_from(button(page, "Revoke Shared screen"))
    assert wall(tv).status_code == 401


def test_a_table_has_room_for_twenty_watchers(screen):
    replies = [screen.api.post("/seats", {"name": "TV", "watch": True}) for _ in range(21)]
    assert [reply.status_code for reply in replies] == [201] * 20 + [422]


def test_the_screen_is_the_same_from_every_seat_whatever_each_knows(app, screen, player, tv):
    gm = screen.api
    gm.do("add_character", character={"id": "spy", "name": "Spy", "kind": "npc", "trine": {"base": {"STR": 3}}})
    pair = [{"id": id, "name": id.title(), "trine": {"base": {"STR": 3, "REA": 3}}} for id in ("eve", "fay")]
    for sheet in pair:
        gm.do("add_character", character=sheet)
    eve = Visitor(app, gm.seat("Evie", "eve"))
    seen = set()
    for seat, action in (
        (gm, {"do": "roll", "secret": True}),
        (player.api, {"do": "roll"}),
        (gm, {"do": "turn", "who": "spy"}),
        (gm, {"do": "turn", "who": "ada"}),
        (gm, {"do": "hand", "who": ["eve", "fay"]}),
        (eve.api, {"do": "commit", "who": "eve", "aspect": "mind"}),
        (gm, {"do": "commit", "who": "fay", "aspect": "body"}),
        (gm, {"do": "commit", "who": "fay", "attribute": "STR", "bid": 2}),
    ):
        seat.do(**action)
        (page,) = {(reply.text, str(reply.headers)) for reply in map(wall, (screen, player, eve, tv))}
        assert not re.search("Spy|secretly", page[0])
        seen.add(page)
    assert len(seen) == 8


def test_the_invitation_is_on_the_wall_only_while_the_gm_says_so_and_nobody_fights(screen, player):
    def post(label="Show the invitation between fights"):
        screen.post_from(button(screen.get(f"{screen.base}/table"), label))

    def is_shown():
        return screen.invitation().rpartition("/")[2] in wall(player).text

    assert not is_shown()
    post()
    assert is_shown()
    screen.api.do("turn", who="ada")
    assert not is_shown()
    screen.api.do("end_turns")
    assert is_shown()
    post()
    assert not is_shown()
    post()
    post("Replace it")
    assert not is_shown()


def test_it_shows_who_is_up_and_who_has_acted_and_leaves_out_the_bench(screen, tv):
    screen.api.do("turn", who="ada")
    screen.api.do("turn", who="bram")
    screen.api.do("bench", who="cosima")
    assert on_wall(tv, ".up h2, .acted h2") == ["Ada Quill", "Brother Bram"]
    assert on_wall(tv, ".cue") == ["Acted", "Up now"]
    assert not on_wall(tv, "#figure-cosima")


def test_a_roll_has_the_middle_until_it_is_undone_or_the_scene_changes(screen, tv):
    first = screen.api.do("roll_check", who="bram", dice=[1, 2])["entry"]
    screen.api.do("edit", who="ada", set={"notes": "Quietly"})
    assert on_wall(tv, ".moment .throw > b") == ["Miss"]
    screen.api.do("undo", entry=first)
    assert not on_wall(tv, ".moment")
    screen.api.do("roll", dice="d6-d6")
    one, other = map(int, on_wall(tv, ".plain-dice b"))
    assert on_wall(tv, ".moment .words") == [f"GM rolls {signed(one - other)}."]
    screen.api.do("delete", who="dov")  # Time stands still for the dying.
    screen.api.do("scene", title="The nave")
    assert on_wall(tv, "h1") == ["The nave"]
    assert "GM rolls" not in wall(tv).text


def test_a_side_of_more_than_twenty_keeps_whoever_is_up_and_counts_the_rest(app, seated_at):
    foes = [{"id": f"f{n}", "name": f"Rat {n}", "kind": "npc", "shown": "name"} for n in range(30)]
    gm = seated_at({"name": "Cellar", "characters": [{"name": "Ada"}, *foes]})
    gm.api.do("turn", who="f29")
    assert on_wall(gm, "#flank-2 h2, .others") == [*(f"Rat {n}" for n in range(18)), "Rat 29", "and 11 more"]
