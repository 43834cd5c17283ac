"""What someone at the table waits for: a start, a first load, a PDF, and another screen changing."""

from statistics import median, quantiles
from time import perf_counter

from playwright.sync_api import sync_playwright

from tests.bench.cast import table_of
from tests.bench.client import Screen
from tests.browser.chromium import LAPTOP, PHONE, address, launch
from tests.browser.hands import button, track, turn_to
from tests.serving import Server
from tests.tables import ApiSeat

NOTE_TAPS = "addEventListener('pointerup', () => window.tappedAt = Date.now(), true)"
NOTE_CHANGES = """card => new MutationObserver(() => window.changedAt = Date.now())
    .observe(card, {subtree: true, attributeFilter: ["aria-label"]})"""

# The frames that begin after a tap, up to the first that shows it as pending.
COUNT_FRAMES = """() => addEventListener("pointerup", ({ timeStamp }) => {
    let frames = 0;
    const look = () => {
        frames += 1;
        if (document.querySelector("[data-pending]")) window.marked = [frames, performance.now() - timeStamp];
        else if (frames < 60) requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
}, true)"""


def _seconds(job, times=5):
    taken = []
    for _ in range(times):
        start = perf_counter()
        job()
        taken.append(perf_counter() - start)
    return median(taken)


def _first_loads(server, gm, paths):
    """The bytes of every body that a browser with an empty cache fetches for each screen, as they cross the wire."""
    sizes = {}
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for path in paths:
            context = browser.new_context(**PHONE)
            context.add_cookies([{"name": f"seat_{gm.table_id}", "value": gm.key, "url": address(server)}])
            page, replies = context.new_page(), []
            page.on("response", replies.append)
            page.goto(address(server, f"/t/{gm.table_id}{path}"))
            page.evaluate("document.fonts.ready")
            page.wait_for_timeout(500)
            sizes[path or "/"] = sum({r.url: int(r.headers.get("content-length", 0)) for r in replies}.values())
            context.close()
        browser.close()
    return sizes


def _tap_to_other_screen(server, gm, player):
    with sync_playwright() as playwright:
        browser = launch(playwright)
        phone, dashboard, delays = browser.new_page(**PHONE), browser.new_page(**LAPTOP), []
        phone.goto(address(server, f"/seat/{player.key}"))
        dashboard.goto(address(server, f"/seat/{gm.key}"))
        turn_to(phone, "Merits")
        phone.evaluate(NOTE_TAPS)
        dashboard.locator("#card-hero0").evaluate(NOTE_CHANGES)
        for turn in range(40):
            phone.wait_for_timeout(600)
            dashboard.evaluate("window.changedAt = 0")
            button(track(phone, "Diver's lungs"), "Clear one" if turn % 2 else "Mark one").first.click()
            delays.append(
                dashboard.wait_for_function("() => window.changedAt").json_value() - phone.evaluate("tappedAt")
            )
        browser.close()
    return f"median {median(delays):.0f} ms, p95 {quantiles(delays, n=20)[-1]:.0f} ms"


def _pending_mark(server, player):
    with sync_playwright() as playwright:
        browser = launch(playwright)
        phone, marks = browser.new_page(**PHONE), []
        phone.goto(address(server, f"/seat/{player.key}"))
        turn_to(phone, "Merits")
        phone.evaluate(COUNT_FRAMES)
        devtools = phone.context.new_cdp_session(phone)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        devtools.send("Network.enable")
        lag = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
        devtools.send("Network.emulateNetworkConditions", lag)
        for turn in range(20):
            phone.evaluate("window.marked = null")
            button(track(phone, "Diver's lungs"), "Clear one" if turn % 2 else "Mark one").first.tap()
            phone.wait_for_timeout(1000)
            marks.append(phone.evaluate("marked"))
        browser.close()
    frames, ms = zip(*marks, strict=True)
    return f"frame {max(frames)} at the latest, median {median(ms):.0f} ms, longest {max(ms):.0f} ms"


def as_felt(folder):
    with Server(folder) as server:
        gm = ApiSeat.at_new_table(server, table_of(6))
        pending = _pending_mark(server, gm.seat("Slow", "hero1"))
        yield "a tap to its pending mark, with 300 ms of lag and a processor 4 times slower", pending, "frame 2"
        delays = _tap_to_other_screen(server, gm, gm.seat("Player", "hero0"))
        yield "a tap in one browser to the change in another", delays, ""
        sizes = _first_loads(server, gm, ("", "/sheet/hero0", "/log", "/table", "/rules"))
        loads = ", ".join(f"{path} {size / 1000:.1f} KB" for path, size in sizes.items())
        yield "first load, compressed", loads, "85 KB"
        screen = Screen(gm)
        pdf = _seconds(lambda: screen.send("GET", f"{screen.base}/print.pdf", headers=screen.headers))
        yield "a party's PDF", f"{pdf:.2f} s", ""
        starts = []
        for _ in range(5):
            server.stop()
            starts.append(_seconds(lambda: (server.start(), server.get("/healthz")), times=1))
        yield "starting", f"{median(starts):.2f} s", ""
