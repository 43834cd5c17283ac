import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.server.clients import eventually
from tests.server.cluster import free_port
from tests.serving import environment
from tests.tables import ApiSeat, example
from tests.webkit.window import PATIENCE_SECONDS, Window

# As narrow as MiniBrowser's toolbar allows.
PHONE = (447, 800)
_PROGRAMS = ("WebKitWebDriver", "xvfb-run", "xauth")


def _mini_browser():
    return next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="package")
def driver_address(tmp_path_factory):
    if not all(map(shutil.which, _PROGRAMS)) or not _mini_browser():
        missing = "WebKit is not installed. On Debian, install webkit2gtk-driver, xvfb and xauth"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(missing)
    port, home = free_port(), str(tmp_path_factory.mktemp("webkit"))
    variables = environment(WEBKIT_DISABLE_COMPOSITING_MODE="1", NO_AT_BRIDGE="1", HOME=home, TMPDIR=home)
    direct = {name: value for name, value in variables.items() if not name.lower().endswith("_proxy")}
    command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x1000x24", "WebKitWebDriver"]
    with (
        Path(home, "log").open("w") as log,
        # In a group of its own, so that the virtual screen and the browser end with it.
        subprocess.Popen([*command, f"--port={port}"], env=direct, stdout=log, stderr=log, process_group=0) as process,
    ):
        try:
            eventually(lambda: _is_listening(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@pytest.fixture(scope="package")
def driver(driver_address):
    options = WebKitGTKOptions()
    options.binary_location = str(_mini_browser())
    options.add_argument("--automation")
    direct = ClientConfig(driver_address, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=60)
    with Remote(RemoteConnection(client_config=direct), options=options) as session:
        session.set_window_size(*PHONE)
        session.set_page_load_timeout(PATIENCE_SECONDS)
        yield session


@pytest.fixture
def phone(driver, server):
    """One browser serves every test. Each has a table of its own, and so a seat of its own."""
    yield Window(driver, server.port)
    driver.get("about:blank")


@pytest.fixture
def gm(server):
    """The GM's seat at a fresh example table on the real server."""
    return ApiSeat.at_new_table(server, example())
