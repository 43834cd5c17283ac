"""Where phones on the home network can reach this machine."""

import re
import socket
from ipaddress import IPv4Address

import ifaddr

# Linux and macOS give an adapter a short name, known by how it starts. Windows gives it a description.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vmenet|vboxnet|vnic|lxc|lxd|podman|cni)|virtual|vmware|hyper-v|wsl",
    re.IGNORECASE,
)
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec)|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|anyconnect|pangp|hamachi",
    re.IGNORECASE,
)
# Reserved for documentation, so no network has a route of its own to it.
_ELSEWHERE = ("203.0.113.1", 9)


def _default_route_address() -> str | None:
    """Connecting a datagram socket sends nothing. It only has the system choose the address that it would send from."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_ELSEWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def _adapter_names() -> dict[IPv4Address, tuple[str, str]]:
    """On Windows, the name that people see, such as "vEthernet (WSL)", comes with the address and not the adapter."""
    return {
        address: (adapter.nice_name, ip.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := IPv4Address(ip.ip)).is_loopback or address.is_link_local or address.is_unspecified)
    }


def lan_addresses() -> list[str]:
    """IPv4 addresses, the likeliest to be the home Wi-Fi first."""
    names = _adapter_names()
    routed = _default_route_address() if len(names) > 1 else None

    def rank(address: IPv4Address) -> tuple[bool, ...]:
        return (
            any(map(_TUNNEL.search, names[address])),  # A VPN takes the default route, but no phone is on it.
            str(address) != routed,
            any(map(_VIRTUAL.search, names[address])),
            not str(address).startswith("192.168."),
            not address.is_private,
        )

    return [str(address) for address in sorted(names, key=rank)]
