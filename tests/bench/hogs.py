"""The most that one seat or visitor can ask of a server. Each case returns the statuses that it got."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import cached_property

from tests.bench import giants
from tests.bench.cast import table_of
from tests.bench.client import Screen
from tests.server.clients import cookie
from tests.server.raw import api, bearer, compact, connect, head, in_tiny_chunks, post, reply_on
from tests.tables import ApiSeat

CASES = {}
_CHUNKED = {"Transfer-Encoding": "chunked"}


def case(name):
    return lambda function: CASES.setdefault(name, function)


def _preview(seat, action):
    return post(api(seat, "/actions?preview=1"), action, bearer(seat))


def _page(seat, path=""):
    return head("GET", f"/t/{seat.table_id}{path}", cookie(seat) | {"Accept-Encoding": "gzip"})


class Hog:
    def __init__(self, server, old_gm, old_player):
        self.server, self.old_gm, self.old_player = server, old_gm, old_player
        self.gm = self.table(table_of(6))
        self.gm.get()

    def table(self, file):
        made = self.server.request("POST", "/api/tables", compact(file))
        assert made.status_code == 201, made.text
        return ApiSeat(self.server, made.json["id"], made.json["key"], made.json["url"])

    @cached_property
    def crowded(self):
        return self.table(giants.most_characters())

    @cached_property
    def wordy(self):
        return self.table(giants.most_text())

    def send(self, request):
        with closing(connect(self.server, request)) as connection, suppress(ConnectionError):
            return reply_on(connection).status
        return "closed"

    def in_turn(self, requests):
        return [self.send(request) for request in requests]

    def at_once(self, requests):
        with ThreadPoolExecutor(len(requests)) as pool:
            return list(pool.map(self.send, requests))

    def burst(self, requests):
        """The connections are open first, so that the requests all come in the same instant."""
        with ExitStack() as stack:
            connections = [stack.enter_context(connect(self.server)) for _ in requests]
            for connection, request in zip(connections, requests, strict=True):
                connection.sendall(request)
            return [reply_on(connection).status for connection in connections]

    def leave_open(self, request, count, seconds=1):
        with ExitStack() as stack:
            for _ in range(count):
                stack.enter_context(connect(self.server, request))
            time.sleep(seconds)
        return []


@case("325 previews of a 1 MB character")
def _previews(hog):
    sheet = giants.with_merits(1, 50, "x" * 20_000)["characters"][0]
    request = _preview(hog.gm, {"do": "add_character", "character": sheet | {"name": "Hero 000"}})
    return hog.in_turn(request.replace(b"Hero 000", b"Hero %03d" % number) for number in range(325))


@case("1,000 requests written at once on one connection")
def _pipelined(hog):
    with connect(hog.server, head("GET", "/api/schema.json") * 999 + head("GET", "/", {"Connection": "close"})) as line:
        return [200] * line.makefile("rb").read().count(b"HTTP/1.1 200")


@case("1,000 connections that ask in the same instant, with wrong keys")
def _burst(hog):
    return hog.burst([head("GET", api(hog.gm), {"Authorization": f"Bearer wrong{n}"}) for n in range(1000)])


@case("a body in a million one-byte chunks, and 50 in 10,000 each")
def _chunks(hog):
    start = head("POST", api(hog.gm, "/actions?preview=1"), bearer(hog.gm) | _CHUNKED)
    long, short = (start + in_tiny_chunks(b'{"do":"rest"}'.ljust(size)) for size in (1_000_000, 10_000))
    return hog.at_once([long] + [short] * 50)


@case("an edit with a list of 250,000 items and 99 paths into it")
def _edit(hog):
    values = {"merits.lost_words": ["a"] * 250_000} | {f"merits.lost_words.{n}": "b" for n in range(99)}
    return hog.at_once([_preview(hog.gm, {"do": "edit", "who": "hero0", "set": values})] * 4)


@case("50,000 entries: undo previews, the saved log, a player's log")
def _long_log(hog):
    gm, player = hog.old_gm, hog.old_player
    undos = [_preview(gm, {"do": "undo", "entry": entry}) for entry in (1, 2)]
    return hog.at_once([*undos, _page(gm, "/log.md"), _page(player, "/log"), _page(gm, "/log?who=hero0")])


@case("deleting that table")
def _deleting(hog):
    screen = Screen(hog.old_gm, "/table")
    form = screen.htmx | {"Content-Type": "application/x-www-form-urlencoded"}
    return [hog.send(post(f"{screen.base}/delete", b"", form))]


@case("contrived files of 5 MB, six at once")
def _contrived(hog):
    fillings = (b"[],", b"{},", b"0,", b'"ab",')
    files = [b'{"name":"x","aspects":[%b0]}' % (each * (5_000_000 // len(each))) for each in fillings]
    return hog.at_once(
        [post("/api/tables", file) for file in (*files, giants.with_merits(500, 100), giants.most_text())]
    )


@case("500 characters, 4 MB: importing, the dashboard, the API's copy, the export")
def _crowded(hog):
    gm = hog.crowded
    return hog.at_once([_page(gm), _page(gm), head("GET", api(gm), bearer(gm)), _page(gm, "/export.json")])


@case("the same: a hit on all, a new session, deleting all, undoing that")
def _group_moves(hog):
    gm, everyone = hog.crowded, [f"hero{number}" for number in range(500)]
    moves = [
        {"do": "damage", "who": everyone, "deals": {"cold": 1}},
        {"do": "new_session"},
        {"do": "delete", "who": everyone},
    ]
    actions = [*moves, {"do": "undo", "entry": 3}]
    return hog.in_turn([*(post(api(gm, "/actions"), each, bearer(gm)) for each in actions), _page(gm, "/log")])


@case("the same: 32 dashboards open and never read, and three hits on all")
def _streams(hog):
    gm, everyone = hog.crowded, [f"hero{number}" for number in range(500)]
    hit = post(api(gm, "/actions"), {"do": "damage", "who": everyone, "deals": {"cold": 1}}, bearer(gm))
    with ExitStack() as stack:
        for number in range(32):
            stack.enter_context(connect(hog.server, _page(gm, f"/events?at=/t/{gm.table_id}?{number}")))
        return hog.in_turn([hit, _page(gm)] * 3)


@case("22,500 waiting hits on a dashboard, and a Hit form among 396,000 resistances")
def _long_lists(hog):
    everyone = "&".join(f"who=hero{number}" for number in range(440))
    waiting, words = hog.table(giants.most_waiting()), hog.table(giants.most_words())
    seat = post(api(waiting, "/seats"), {"name": "Player"}, bearer(waiting))
    return hog.in_turn([_page(waiting), _page(words, f"/forms/hit?{everyone}"), seat])


@case("two sheets of 2 MB: 20 pages and exports at once, and 50 copies")
def _wordy(hog):
    gm = hog.wordy
    copies = _preview(gm, {"do": "copy", "who": "hero0", "count": 50})
    return hog.at_once([_page(gm, "/sheet/hero0"), _page(gm, "/export.json")] * 10 + [copies])


@case("deleting and undoing a 2 MB sheet 10 times, then catching up")
def _churn(hog):
    gm = hog.wordy
    for _ in range(10):
        gm.do("undo", entry=gm.do("delete", who=["hero1"])["entry"])
    behind = {"Scarbook-Revision": 0, "HX-Request": "true", "HX-Current-URL": f"http://127.0.0.1/t/{gm.table_id}"}
    return [hog.send(head("GET", f"/t/{gm.table_id}/news", cookie(gm) | behind))]


@case("100 replies of 4 MB that are never read")
def _unread(hog):
    return hog.leave_open(head("GET", api(hog.wordy), bearer(hog.wordy)), 100, seconds=5)


@case("200 imports left unfinished")
def _unfinished(hog):
    return hog.leave_open(post("/api/tables", b" " * 5_000_000)[:-1], 200)


@case("huge headers, cookies, queries and forms, 20 of each at once")
def _huge(hog):
    cookies = "; ".join(f"seat_{n}=wrong{n}" for n in range(1500))
    parts = b'--b\r\nContent-Disposition: form-data; name="a"\r\n\r\nx\r\n' * 90_000
    requests = [
        head("GET", "/", {"Cookie": cookies}),
        head("GET", "/", {f"X-{n}": "x" * 60_000 for n in range(90)}),
        head("GET", "/blank.pdf?" + "parts=x&" * 1000),
        post("/new", b"a=1&" * 250_000, {"Content-Type": "application/x-www-form-urlencoded"}),
        post("/import", parts, {"Content-Type": "multipart/form-data; boundary=b"}),
    ]
    return hog.at_once(requests * 20)


@case("6,000 idle connections, then 2,000 with unfinished headers")
def _idle(hog):
    return hog.leave_open(b"", 6000) + hog.leave_open(head("GET", "/", {"Cookie": "x" * 30_000})[:-2], 2000)


@case("ten party PDFs, and one of 60 sheets with 60 merits")
def _pdfs(hog):
    seats = [hog.gm] * 10 + [hog.table(giants.with_merits(60, 60))]
    return hog.at_once([_page(seat, "/print.pdf") for seat in seats])
