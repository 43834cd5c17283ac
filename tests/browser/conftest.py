from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import HOST, LAPTOP, address, launch
from tests.tables import ApiSeat, example

PATIENCE_MS = 15_000
# The browser itself reports every reply that is not a success, such as a refusal that the page then shows.
_REFUSALS = "Failed to load resource: the server responded with a status of 4"
# A test taps far faster than anyone could aim or read, and the page would take two taps for a double one.
_UNHURRIED = """{
    const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
    let taps = 0;
    for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => taps++, true);
    const timeStamp = { configurable: true, get() { return get.call(this) + 1000 * taps; } };
    Object.defineProperty(Event.prototype, "timeStamp", timeStamp);
}"""


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        launched = launch(playwright)
        yield launched
        launched.close()


@pytest.fixture
def gm(server):
    """The GM's seat at a fresh example table on the real server."""
    return ApiSeat.at_new_table(server, example())


@pytest.fixture
def window(browser, server):
    """Opens a browser of its own, at a seat or on the Start screen.

    Every test fails if a script throws, the console complains, or a request leaves the server's origin.
    `flaky` is for tests that cut the network, which the console is right to mention.
    """
    contexts, faults = [], []

    def open_window(seat=None, size=LAPTOP, at=None, host=HOST, flaky=False, **options):
        at = at or (seat.client if seat else server)
        context = browser.new_context(**size, **options)
        contexts.append(context)
        context.add_init_script(_UNHURRIED)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", lambda sent: urlsplit(sent.url).port == at.port or faults.append(sent.url))
        if not flaky:
            context.on("console", lambda said: said.text.startswith(_REFUSALS) or faults.append(said.text))
        page = context.new_page()
        page.goto(address(at, f"/seat/{seat.key}" if seat else "/", host))
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert faults == []
