"""Several processes on one PostgreSQL database."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import pytest

from tests.server.clients import Stream, award, cookie, eventually, new_table, refusal, scarbook
from tests.server.cluster import free_port, sql
from tests.serving import Server
from tests.tables import ApiSeat
from tests.web.cases import busy_table
from tests.web.open_screen import OpenScreen
from tests.web.visitor import Visitor, parsed
from webapp import create_app
from webapp.games import BOOK
from webapp.play import seating, tables
from webapp.play.host import open_host
from webapp.store.errors import Unusable


@pytest.fixture(scope="module")
def database(cluster):
    return cluster.new_database()


@pytest.fixture(scope="module")
def there(database, tmp_path_factory):
    """The other process."""
    with Server(tmp_path_factory.mktemp("unused"), "--database", database) as running:
        yield running


@pytest.fixture
def app(database, tmp_path):
    """This process."""
    here = create_app(tmp_path, database)
    yield here
    here.extensions["scarbook.host"].close()


@pytest.fixture
def gm(app):
    return new_table(app.test_client())


def screen(seat, server):
    opened = Stream(replace(seat, client=server), screen=True)
    assert opened.next() == 0
    return opened


def test_an_action_on_one_process_reaches_a_screen_on_another(gm, there):
    watching = screen(gm, there)
    award(gm)
    assert watching.until('id="entry-1"') == 1
    award(replace(gm, client=there))
    gm.seat("Player", "ada")
    assert watching.until(">Player</bdi>") == 2


@pytest.mark.parametrize("path", ["", "/sheet/ada", "/sheet/cosima", "/log", "/prepare", "/rules"])
def test_every_process_gives_a_screen_the_same_token(app, there, path):
    gm = ApiSeat.at_new_table(app.test_client(), busy_table())
    gm.do("hand", who=["ada", "abbot"])
    page = there.get(f"/t/{gm.table_id}{path}", cookie(gm))
    here = OpenScreen(Visitor(app, gm), path)
    assert here.state[1] == parsed(page).css_first("#screen").attributes["data-shown"]
    here.close()


def test_a_seat_removed_on_one_process_loses_its_stream_on_another(gm, host, there):
    player = replace(gm, client=there).seat("Player", "ada")
    watching = screen(player, there)
    seating.remove_seat(host, seating.seat_for(host, gm.key), seating.seat_for(host, player.key).id)
    assert [watching.until("never"), watching.next()] == ["unseated", None]


def test_a_deleted_table_ends_its_streams_everywhere(gm, host, there):
    watching = screen(gm, there)
    tables.delete(host, seating.seat_for(host, gm.key))
    assert [watching.next(), watching.next()] == ["unseated", None]


@contextmanager
def gap(cluster, database, host):
    """No process can listen, while this one keeps a connection to write with."""
    name = database.rpartition("/")[2]
    listeners = f"FROM pg_stat_activity WHERE datname = '{name}' AND application_name LIKE 'scarbook %'"
    with host.database.reading(), host.database.reading():
        sql(cluster.url(), f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    try:
        sql(cluster.url(), f"SELECT pg_terminate_backend(pid) {listeners}")
        eventually(lambda: not sql(cluster.url(), f"SELECT pid {listeners}"))
        yield
    finally:
        sql(cluster.url(), f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def test_after_a_gap_open_streams_get_what_they_missed_and_a_removed_seats_ends(cluster, database, gm, host, there):
    staying, leaving = (replace(gm, client=there).seat(name) for name in ("Staying", "Leaving"))
    kept, ended, script = screen(staying, there), screen(leaving, there), Stream(staying)
    with gap(cluster, database, host):
        award(gm)
        award(gm)
        seating.remove_seat(host, seating.seat_for(host, gm.key), seating.seat_for(host, leaving.key).id)
    assert (kept.next(), [script.next() for _ in range(3)]) == (2, [0, 1, 2])
    assert [ended.next(), ended.next()] == ["unseated", None]
    award(gm)
    assert kept.next() == 3


@pytest.mark.parametrize("ending", ["the phone hangs up", "its server is killed"])
def test_who_is_connected_is_shared_until(database, gm, host, there, start, ending):
    player, third = replace(gm, client=there).seat("Player", "ada"), start(database=database)
    dashboard = screen(gm, there)
    phone = screen(player, third)
    dashboard.until(">Player</bdi></span>")
    assert seating.seating(host, seating.seat_for(host, gm.key)).connected == {seating.seat_for(host, player.key).id}
    phone.close() if ending == "the phone hangs up" else third.kill()
    dashboard.until(">Player</bdi>, away")
    assert seating.seating(host, seating.seat_for(host, gm.key)).connected == set()


def test_processes_that_start_together_on_an_empty_database_all_serve_with_one_secret_key(cluster, start):
    database = cluster.new_database()
    with ThreadPoolExecutor(3) as pool:
        servers = list(pool.map(lambda _: start(database=database), range(3)))
    gm = new_table(servers[0])
    assert [award(replace(gm, client=server)).json["entry"] for server in servers] == [1, 2, 3]
    assert sql(database, "SELECT count(*) FROM secrets WHERE name = 'secret_key'") == [(1,)]
    assert not servers[0].data.exists()


def test_many_can_record_their_address_at_once(host):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: host.database.remember(f"name {n // 8}", "address"), range(160)))
    assert host.database.recall("name 19") == "address"


def test_a_database_that_cannot_be_reached_gets_one_line_without_its_password():
    line = refusal(scarbook("--port", 0, "--database", f"postgres://gm:hunter2@127.0.0.1:{free_port()}/campaign"))
    assert line.startswith("Error: Cannot open the PostgreSQL database “campaign”: ")
    assert "hunter2" not in line


@pytest.mark.parametrize("url", ["campaign.db", "mysql://127.0.0.1/campaign", "postgresql://127.0.0.1:port/campaign"])
def test_a_url_that_is_not_postgresqls_is_shown_the_form(tmp_path, url):
    with pytest.raises(Unusable, match="should be a URL such as postgresql://"):
        open_host(BOOK, tmp_path, url)


def test_without_psycopg_it_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "webapp.store.postgres", raising=False)
    with pytest.raises(Unusable, match="`postgres` extra"):
        open_host(BOOK, tmp_path, "postgresql://127.0.0.1/campaign")
