"""Finding or installing a browser, and opening windows as a phone or a laptop would."""

import shutil
import subprocess
import sys
from pathlib import Path

# Not localhost, so that pages are not a secure context, just as on a phone.
HOST = "table.test"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}

# The shell has no windows of its own to draw, and takes about half the time.
_ON_PATH = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_FLAGS = ("--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server", "--disable-quic")
_THRIFT = ("--disable-gpu", "--disable-software-rasterizer", "--process-per-site", "--disable-site-isolation-trials")


def launch(playwright):
    found = next(filter(None, map(shutil.which, _ON_PATH)), None)
    if not found and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return playwright.chromium.launch(executable_path=found, args=_FLAGS + _THRIFT)


def address(server, path="/", host=HOST):
    return f"http://{host}:{server.port}{path}"
