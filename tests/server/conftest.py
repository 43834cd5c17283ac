import os

import pytest

from tests.server.cluster import Cluster, find_binaries
from tests.serving import Server


@pytest.fixture(scope="session")
def cluster():
    binaries = find_binaries()
    if binaries is None:
        missing = "PostgreSQL's server programs (initdb, postgres) are not installed"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(missing)
    running = Cluster(binaries)
    yield running
    running.remove()


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def new_database(request):
    """Runs a test on both databases. Calling it gives the URL of an empty one, which for SQLite is None."""
    return request.getfixturevalue("cluster").new_database if request.param == "postgresql" else lambda: None


@pytest.fixture
def start(tmp_path):
    """Starts a server of the test's own, on the data folder `tmp_path / "data"`."""
    started = []

    def start(*flags, database=None, log=None):
        started.append(Server(tmp_path / "data", *flags, *(["--database", database] if database else []), log=log))
        return started[-1]

    yield start
    for server in started:
        if server.process.returncode is None:
            server.kill()
