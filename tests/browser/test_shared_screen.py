"""The shared screen fits any television, and looks after itself."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE, address
from tests.browser.hands import go, panel, press
from tests.browser.live.network import SET_HIDDEN, wake
from tests.browser.test_for_everyone import faults_on
from tests.serving import Server
from tests.tables import ApiSeat, example

TELEVISIONS = [(1280, 720), (3840, 2160), (1024, 768)]
LONG = "Marguerite Wilhelmina of the Drowned Cathedral, called the Unforgiven"
TRACKS = [{"name": f"Merit {n}", "boxes": 8} for n in range(9)]
PARTS = {"trine": {"base": {"STR": 5, "REA": 4, "WIL": 3}}, "merits": {"tracks": TRACKS}, "pulp": {}}
# Whatever leaves the window or its own box, and any name that would be under 18 px at 720p.
MISFITS = """() => {
    const box = (element) => element.getBoundingClientRect();
    const within = (a, b) => Math.min(a.top - b.top, a.left - b.left, b.bottom - a.bottom, b.right - a.right) > -1;
    const window = { top: 0, left: 0, bottom: innerHeight, right: innerWidth };
    const room = (each) => box(each.closest(".flank, .stage"));
    const size = (name) => parseFloat(getComputedStyle(name).fontSize) * box(wall).width / wall.offsetWidth;
    const all = (selector) => [...document.querySelectorAll(selector)];
    return [
        ...all("#wall > *, .asides").filter((each) => !within(box(each), window)),
        ...all(".standee, .others, .act > div").filter((each) => !within(box(each), room(each))),
        ...all(".standee bdi:has(span)").filter((name) => size(name) < (18 * innerWidth) / 1280),
    ].map((each) => each.outerHTML.slice(0, 80));
}"""

# A busy server sends two actions as one update, which a test cannot bring about.
STREAM_BY_HAND = """window.EventSource = function () {
    return (window.stream = Object.assign(new EventTarget(), { close() {} }));
}"""


def table_of(heroes, foes):
    tags = [{"name": "Invisible to all but the dead"}]
    sheets = [{"id": f"h{n}", "name": f"{LONG} {n}", "tags": tags} | PARTS for n in range(heroes)]
    sheets += [{"id": f"f{n}", "name": f"{'W' * 60} {n}", "kind": "npc", "shown": "name"} | PARTS for n in range(foes)]
    return {"name": LONG, "characters": sheets}


def watcher(gm):
    return ApiSeat(gm.client, gm.table_id, **gm.post("/seats", {"name": "TV", "watch": True}).json)


def test_from_two_characters_to_too_many_nothing_leaves_any_television(window, server):
    page, misfits = window(), {}
    for heroes, foes in ((1, 1), (5, 0), (10, 10), (1, 19), (20, 0), (25, 40)):
        gm = ApiSeat.at_new_table(server, table_of(heroes, foes))
        actors = [who["id"] for who in gm.table()["characters"]][-12:]
        gm.do("turn", who="h0")
        gm.do("roll_check", who="h0", bonus=5)
        gm.do("hand", who=actors)
        gm.do("commit", who=actors, auto=True)
        page.goto(address(server, f"/seat/{watcher(gm).key}"))
        expect(page.locator(".stage .playcard")).to_have_count(len(actors))
        assert page.locator(".standee").count() == (heroes + foes if heroes + foes <= 20 else 38)
        for width, height in TELEVISIONS if heroes == foes else TELEVISIONS[:1]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(requestAnimationFrame)")
            misfits[heroes, foes, width] = page.evaluate(MISFITS)
    assert {corner: found for corner, found in misfits.items() if found} == {}


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_it_is_for_everyone(window, gm, size):
    gm.do("turn", who="bram")
    gm.do("turn", who="ada")
    gm.do("roll_check", who="bram")
    page = window(watcher(gm), size, reduced_motion="reduce")
    assert faults_on(page, size) == []


def test_the_gm_opens_it_in_one_tap_and_revokes_another_devices_link(window, server, gm):
    page = window(gm)
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open the shared screen").click()
    go(page, "Table")
    page.get_by_role("checkbox", name="Show the invitation between fights").click()
    expect(opened.value.get_by_role("img", name="QR code")).to_be_visible()
    press(page, "Link for another device")
    television = window(flaky=True)
    television.goto(panel(page).locator(".address").inner_text())
    expect(television.locator("#figure-ada")).to_be_visible()
    press(page, "Done", "Revoke Shared screen")
    expect(television.get_by_role("status")).to_contain_text("Ask the GM for a new link")
    expect(television.locator("#wall")).to_be_empty()


def test_it_does_not_keep_a_state_that_it_fetched_and_its_stream_passed_over(window, server, gm):
    page = window()
    page.add_init_script(STREAM_BY_HAND)
    before, turn = gm.table()["revision"], gm.do("turn", who="ada")["entry"]
    with page.expect_response(lambda reply: reply.request.resource_type == "fetch") as fetched:
        page.goto(address(server, f"/seat/{watcher(gm).key}"))
    fetched.value.finished()
    expect(page.locator("#figure-ada")).to_contain_text("Up now")
    update = {"from": [before, "a"], "to": [gm.do("undo", entry=turn)["entry"], "a"], "html": ""}
    page.evaluate("data => stream.dispatchEvent(new MessageEvent('message', { data }))", json.dumps(update))
    expect(page.locator("#figure-ada")).not_to_contain_text("Up now")


def test_it_outlasts_a_restart_and_being_hidden_and_does_not_grow(window, tmp_path):
    with Server(tmp_path) as server:
        gm = ApiSeat.at_new_table(server, example())
        page = window(watcher(gm), flaky=True)

        def roll(times=1):
            entry = [gm.do("roll")["entry"] for _ in range(times)][-1]
            expect(page.locator(f"#moment-{entry}")).to_be_visible()
            return page.locator("*").count()

        nodes = roll(3)
        server.kill()
        expect(page.get_by_role("status")).to_have_text("Reconnecting…")
        server.start()
        roll()
        expect(page.get_by_role("status")).to_be_empty()
        page.evaluate(SET_HIDDEN, True)
        gm.do("turn", who="ada")
        wake(page)
        expect(page.locator("#figure-ada")).to_contain_text("Up now")
        gm.do("end_turns")
        assert roll(30) == nodes
        page.close()
