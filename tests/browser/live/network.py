"""What befalls a phone: sleep, and replies that are late or lost."""

from playwright.sync_api import expect

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# Unlike a timer, this goes on when a test has stopped the page's clock.
_NEXT_TASK = "new Promise((go) => { const c = new MessageChannel(); c.port1.onmessage = go; c.port2.postMessage(0); })"
_WIRE_CHANGES = "new Promise((go) => new MutationObserver(go).observe(wire, { attributes: true }))"
_NOTE_REPLIES_DUE = """() => {
    window.repliesDue = [];
    document.addEventListener("htmx:beforeSend", ({ detail }) => {
        repliesDue.push(new Promise((resolve) => detail.xhr.addEventListener("loadend", resolve)));
    });
}"""


def _await_in(page, script):
    """Playwright's own waits need eval, which the page forbids, and `evaluate` alone would never give up."""
    give_up = "new Promise((_, reject) => setTimeout(reject, 30000, Error('The page hangs.')))"
    page.evaluate(f"() => Promise.race([(async () => {{ {script} }})(), {give_up}])")


def until_idle(page):
    """Until every request that the page has queued has had its reply."""
    _await_in(page, f"while (await {_NEXT_TASK}, 'busy' in wire.dataset) await {_WIRE_CHANGES};")


def until_listening(page):
    _await_in(page, f"while (!('listening' in wire.dataset)) await {_WIRE_CHANGES};")
    until_idle(page)


def until_caught_up(page, seat):
    expect(page.locator("#screen")).to_have_attribute("data-revision", str(seat.table()["revision"]))


def redraw_everything(page, gm):
    """As after the server's restart, when it no longer knows what the screen shows."""
    page.evaluate("() => void (document.getElementById('screen').dataset.shown = '')")
    with page.expect_response("**/news"):
        gm.seat("Sam", "bram")
    until_idle(page)


def fall_asleep(page):
    """Headless Chromium calls every tab visible. A hidden one hears nothing, and so goes stale."""
    page.evaluate(SET_HIDDEN, True)
    until_idle(page)


def wake(page):
    page.evaluate(SET_HIDDEN, False)


def stop_the_clock(page):
    """However slow the machine, the taps that follow come within a moment of each other."""
    page.evaluate("() => void Object.defineProperty(Event.prototype, 'timeStamp', { value: performance.now() })")


def offline_banner(page):
    return page.get_by_text("Offline. Reconnecting…")


class NextReply:
    """Stops the next reply from addresses like this one, after the server has done what was asked."""

    def __init__(self, page, pattern):
        self._page, self._held = page, []
        page.evaluate(_NOTE_REPLIES_DUE)
        self._devtools = page.context.new_cdp_session(page)
        self._devtools.on("Fetch.requestPaused", lambda paused: self._held.append(paused["requestId"]))
        self._devtools.send("Fetch.enable", {"patterns": [{"urlPattern": pattern, "requestStage": "Response"}]})

    def wait(self):
        for _ in range(1000):
            if self._held:
                return
            self._page.wait_for_timeout(15)  # Not on the page's clock, which a test may have paused.
        raise AssertionError("No such request was made.")

    def lose(self):
        self.wait()
        self._devtools.send("Fetch.failRequest", {"requestId": self._held[0], "errorReason": "ConnectionReset"})
        self._devtools.send("Fetch.disable")

    def deliver(self):
        """Returns once the page has dealt with it."""
        self.wait()
        self._devtools.send("Fetch.disable")
        _await_in(self._page, "await Promise.all(repliesDue);")
