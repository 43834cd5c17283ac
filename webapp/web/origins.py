"""The address to give to someone else's device."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from flask import request

from webapp.web.access import options
from webapp.web.addresses import lan_addresses


@dataclass(frozen=True)
class Origins:
    choices: list[str]
    """The likeliest to work comes first."""
    reachable: bool
    """False if the server answers only its own machine."""


def origins() -> Origins:
    if base_url := options().base_url:
        return Origins([base_url.rstrip("/")], True)
    here = request.url_root.rstrip("/")
    parts = urlsplit(here)
    local = parts.hostname in ("localhost", "127.0.0.1", "::1")
    port = f":{parts.port}" if parts.port else ""
    network = [f"http://{address}{port}" for address in lan_addresses()] if options().lan else []
    choices = network if local else list(dict.fromkeys([here, *network]))
    return Origins(choices or [here], bool(choices))
