"""Which address the invitation gives. The machine's own are stood in for, and nothing connects to them."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.tables import ApiSeat, example
from webapp.games import BOOK
from webapp.web.app import build_app
from webapp.web.http.options import Options

WIFI, CABLE = "192.168.1.20", "10.0.0.7"


@pytest.fixture
def invitation(tmp_path, monkeypatch):
    hosts = []

    def open_invitation(browsing, network=(WIFI, CABLE), **options):
        monkeypatch.setattr("webapp.web.http.origins.lan_addresses", lambda: list(network))
        app = build_app(BOOK, Options(tmp_path, **options))
        hosts.append(app.extensions["scarbook.host"])
        client = app.test_client(use_cookies=False)
        gm = ApiSeat.at_new_table(client, example())
        cookie = {"Cookie": f"seat_{gm.table_id}={gm.key}"}
        return client.get(f"/t/{gm.table_id}/invitation", base_url=browsing, headers=cookie).text

    yield open_invitation
    for host in hosts:
        host.close()


def codes_in(page):
    return re.findall(r"QR code for (\S+)/join/", page)


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1", "127.0.1.1", "[::1]", "0.0.0.0", "scarbook.localhost"])
def test_a_gm_on_localhost_picks_among_the_network_addresses(invitation, name):
    page = invitation(f"http://{name}:8000", lan=True)
    assert codes_in(page) == [f"http://{WIFI}:8000", f"http://{CABLE}:8000"]
    assert all(advice in page for advice in ("Camera app", "firewall", "guest network", "another address"))


def test_the_address_that_the_gm_is_using_comes_first(invitation):
    assert codes_in(invitation(f"http://{CABLE}:8000", lan=True)) == [f"http://{CABLE}:8000", f"http://{WIFI}:8000"]


def test_a_public_address_is_the_only_one_given(invitation):
    page = invitation("http://localhost:8000", lan=True, base_url="https://scarbook.example")
    assert codes_in(page) == ["https://scarbook.example"]


def test_a_laptop_on_no_network_is_told_to_join_one(invitation):
    page = invitation("http://localhost:8000", network=(), lan=True)
    assert (codes_in(page), "on no network" in page, "--lan" in page) == ([], True, False)


def test_without_lan_it_gives_no_code_and_says_what_to_type(invitation):
    page = LexborHTMLParser(invitation("http://localhost:8000"))
    assert page.css_first(".unreachable b").text() == "Phones cannot join yet"
    assert (page.css_first("kbd").text(), codes_in(page.html)) == ("uv run --no-dev scarbook --lan", [])
