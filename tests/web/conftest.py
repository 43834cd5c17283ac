import pytest

from tests.tables import ApiSeat
from tests.web.cases import busy_table
from tests.web.visitor import Visitor


@pytest.fixture
def seated_at(app):
    """Makes a table from a file, and gives the GM's browser."""
    return lambda table: Visitor(app, ApiSeat.at_new_table(app.test_client(), table))


@pytest.fixture
def screen(seated_at):
    """The GM's browser at the busy table."""
    return seated_at(busy_table())


@pytest.fixture
def player(app, screen):
    """The browser of Ada's player, at the same table."""
    return Visitor(app, screen.api.seat("Ann", "ada"))
