import pytest

from tests.browser.chromium import PHONE
from tests.browser.live.network import until_listening
from tests.serving import Server


@pytest.fixture
def pat(gm):
    """The seat of Ada's player."""
    return gm.seat("Pat", "ada")


@pytest.fixture
def sit(window):
    """Opens a window at a seat, and waits until it hears of changes."""

    def sit_down(seat, *size, **options):
        page = window(seat, *size, **options)
        until_listening(page)
        return page

    return sit_down


@pytest.fixture
def phone(sit, pat):
    """Ada's sheet, on her player's phone. The tests here may cut its network."""
    return sit(pat, PHONE, flaky=True)


@pytest.fixture
def own_server(tmp_path):
    """One that a test may stop."""
    running = Server(tmp_path)
    yield running
    running.kill()
