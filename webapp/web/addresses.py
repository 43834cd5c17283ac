"""Where phones on the home network can reach this machine."""

from ipaddress import IPv4Address

import ifaddr

_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vboxnet",
    "vethernet",
    "tun",
    "utun",
    "tap",
    "wg",
    "zt",
)


def lan_addresses() -> list[str]:
    """IPv4 addresses, the likeliest to be the home Wi-Fi first."""
    ranked = {}
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                ranked[str(address)] = (
                    virtual,
                    not str(address).startswith("192.168."),
                    not address.is_private,
                )
    return sorted(ranked, key=ranked.__getitem__)
