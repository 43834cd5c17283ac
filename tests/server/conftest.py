import pytest

from tests.serving import Server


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
