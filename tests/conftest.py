import gc
import os
from pathlib import Path

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache

from tests.server.cluster import Cluster, find_binaries
from tests.serving import Server
from tests.tables import ApiSeat, example
from webapp import create_app


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers(config):
    """One more than there are cores, since tests also wait. Single files are done sooner with none."""
    cores = yield
    return cores + 1 if all(Path(each).is_dir() for each in config.args) else 0


def pytest_collection_finish():
    """Thousands of collected tests would make each of the collector's passes slow."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _templates_compiled_once(tmp_path_factory, worker_id):
    """Otherwise every application that a test makes compiles them again, which takes over a second."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "templates"
    folder.mkdir(exist_ok=True)
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(folder)}


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """One application and one real database for the run. Each test makes tables of its own."""
    return create_app(tmp_path_factory.mktemp("data"))


@pytest.fixture
def host(app):
    return app.extensions["scarbook.host"]


@pytest.fixture
def gm(app):
    """The GM's seat at a fresh example table."""
    return ApiSeat.at_new_table(app.test_client(), example())


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("served"))
    yield running
    running.stop()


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


@pytest.fixture(autouse=True)
def _fresh_rates(request):
    """Every test comes from the same address, so one's wrong keys would count against the next."""
    if "app" in request.fixturenames:
        request.getfixturevalue("app").extensions["scarbook.rates"].storage.reset()
