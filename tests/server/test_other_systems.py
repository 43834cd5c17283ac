"""Windows and macOS, with their adapters, ports and consoles stood in for. Nothing here touches a network."""

import errno
import io
import socket
import sys
from unittest.mock import MagicMock

import ifaddr
import pytest

from webapp.cli import console, ports, serving
from webapp.web.http.addresses import lan_addresses

WINDOWS = [
    ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
    ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "192.168.160.1"),
    ("Microsoft Wi-Fi Direct Virtual Adapter", "Local Area Connection* 1", "169.254.7.7"),
    ("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "10.0.0.23"),
    ("Software Loopback Interface 1", "Loopback Pseudo-Interface 1", "127.0.0.1"),
]
MAC = [("lo0", "lo0", "127.0.0.1"), ("bridge100", "bridge100", "192.168.64.1"), ("en0", "en0", "10.0.0.23")]


@pytest.fixture
def addresses(monkeypatch):
    def with_adapters(adapters, default_route):
        found = [ifaddr.Adapter("id", name, [ifaddr.IP(ip, 24, label)]) for name, label, ip in adapters]
        probe = MagicMock(spec=["connect", "getsockname"])  # It has no way to send.
        probe.connect.side_effect = None if default_route else OSError(errno.ENETUNREACH, "Network is unreachable")
        probe.getsockname.return_value = (default_route, 50000)
        opener = MagicMock()
        opener.return_value.__enter__.return_value = probe
        with monkeypatch.context() as patch:
            patch.setattr(ifaddr, "get_adapters", lambda: found)
            patch.setattr(socket, "socket", opener)
            ranked = lan_addresses()
        opener.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)
        return ranked

    return with_adapters


@pytest.mark.parametrize("default_route", ["10.0.0.23", None], ids=["online", "no internet"])
def test_the_wifi_comes_before_the_networks_of_virtual_machines(addresses, default_route):
    assert addresses(WINDOWS, default_route) == ["10.0.0.23", "192.168.56.1", "192.168.160.1"]
    assert addresses(MAC, default_route) == ["10.0.0.23", "192.168.64.1"]


@pytest.mark.parametrize("adapter", [("en5", "en5"), ("Hyper-V Virtual Ethernet Adapter #2", "vEthernet (External)")])
def test_the_default_routes_address_comes_first_whatever_its_adapter(addresses, adapter):
    assert addresses([("en0", "en0", "192.168.1.5"), (*adapter, "172.20.10.2")], "172.20.10.2")[0] == "172.20.10.2"


@pytest.mark.parametrize("vpn", [("utun4", "utun4"), ("WireGuard Tunnel", "Work"), ("TAP-Windows Adapter V9", "Eth 3")])
def test_a_vpn_comes_last_though_it_has_the_default_route(addresses, vpn):
    assert addresses([(*vpn, "192.168.200.2"), *MAC], "192.168.200.2") == ["10.0.0.23", "192.168.64.1", "192.168.200.2"]


@pytest.mark.parametrize(
    ("usual", "is_refused", "chosen"),
    [
        pytest.param(5000, lambda host, port: (host, port) == ("0.0.0.0", 5000), 5001, id="AirPlay"),
        pytest.param(5000, lambda host, port: (host, port) == ("127.0.0.1", 5000), 5001, id="held for this machine"),
        pytest.param(5000, lambda host, port: 4950 <= port < 5050, 8500, id="reserved by Windows"),
        pytest.param(5000, lambda host, port: port, 0, id="all taken"),
        pytest.param(5003, lambda host, port: False, 5003, id="chosen before"),
    ],
)
def test_a_port_is_chosen_that_both_the_gm_and_the_phones_reach(monkeypatch, usual, is_refused, chosen):
    def create_server(address, **_):
        if is_refused(*address):
            raise OSError(errno.EACCES, "Permission denied")
        return MagicMock(address=address)

    monkeypatch.setattr(socket, "create_server", create_server)
    assert ports.listen_on_any(usual, lan=True).address == ("0.0.0.0", chosen)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files to raise.")
def test_a_mac_that_refuses_a_high_limit_on_open_files_gets_a_lower_one(monkeypatch):
    import resource

    limits = [(256, resource.RLIM_INFINITY)]

    def set_limit(_kind, limit):
        if limit[0] > 10240:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(limit)

    monkeypatch.setattr(resource, "getrlimit", lambda _kind: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    serving.allow_many_streams()
    assert limits[-1][0] == 10240


class Console(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("platform", "variable", "encoding", "has_blocks", "has_escape_codes"),
    [
        ("darwin", "OTHER", "utf-8", True, True),
        ("win32", "WT_SESSION", "utf-8", True, True),
        ("win32", "OTHER", "utf-8", True, False),
        ("win32", "OTHER", "cp437", True, False),
        ("win32", "OTHER", "cp1252", False, False),
    ],
)
def test_the_qr_code_uses_only_what_the_console_can_show(
    monkeypatch, platform, variable, encoding, has_blocks, has_escape_codes
):
    screen = Console(io.BytesIO(), encoding)
    with monkeypatch.context() as patch:
        patch.setattr("os.environ", {variable: "1"})
        patch.setattr(sys, "stdout", screen)
        patch.setattr(sys, "platform", platform)
        console.tolerate_any_letter()
        console.print_qr_code("http://10.0.0.23:5000")
    shown = screen.buffer.getvalue().decode(encoding)
    assert ("█" in shown, "\x1b" in shown, bool(shown)) == (has_blocks, has_escape_codes, has_blocks)
