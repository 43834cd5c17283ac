"""The address to give to someone else's device."""

from dataclasses import dataclass
from ipaddress import ip_address
from typing import ClassVar
from urllib.parse import urlsplit

from flask import request

from webapp.resources import COMMAND
from webapp.web.http.access import options
from webapp.web.http.addresses import lan_addresses


@dataclass(frozen=True)
class Origins:
    choices: list[str]
    """The likeliest to work comes first."""
    reachable: bool
    """False if the server answers only its own machine."""
    lan: bool = False
    """Whether it would answer a network, if the machine were on one."""
    command: ClassVar[str] = f"{COMMAND} --lan"
    """What starts a server that does."""


def _is_this_machine(hostname: str) -> bool:
    try:
        address = ip_address(hostname)
    except ValueError:
        return hostname.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def is_from_owner() -> bool:
    """Whether the browser is on the server's own machine, and is not just a proxy there."""
    given = options()
    is_hosted = given.base_url or given.proxies or given.table_password
    is_forwarded = any(name in request.headers for name in ("Forwarded", "X-Forwarded-For", "X-Real-IP", "Via"))
    both_ends = (request.remote_addr, urlsplit(request.url_root).hostname)
    return not (is_hosted or is_forwarded) and all(_is_this_machine(each or "") for each in both_ends)


def origins() -> Origins:
    if base_url := options().base_url:
        return Origins([base_url.rstrip("/")], True)
    here = request.url_root.rstrip("/")
    parts = urlsplit(here)
    local = _is_this_machine(parts.hostname or "")
    port = f":{parts.port}" if parts.port else ""
    network = [f"http://{address}{port}" for address in lan_addresses()] if options().lan else []
    choices = network if local else list(dict.fromkeys([here, *network]))
    return Origins(choices or [here], bool(choices), options().lan)
