"""What templates may call. They ask the rules, and never work anything out."""

import hashlib
import json
import operator
from collections.abc import Callable, Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import flask
import segno
from flask import Flask, current_app, g
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape

from webapp.cache import Cache
from webapp.engine import steps
from webapp.engine.aftermath import is_unhealed, scars_of, wounds_of
from webapp.engine.book import Rulebook
from webapp.engine.sheet import Character
from webapp.engine.steps import Echo, Step
from webapp.engine.text import initial, isolated
from webapp.engine.values import MAX_NAME
from webapp.play.prompts import first_to_prompt, foreseen, prompts_for
from webapp.web.forms.victims import foretold, may_change, ways_out
from webapp.web.http.assets import asset, icon
from webapp.web.screens.faces import hue
from webapp.web.screens.games import Screens, clock_hints, dice_at, drawn, pieces
from webapp.web.screens.headlines import account_of
from webapp.web.screens.manual import rule_home, rule_name
from webapp.web.screens.masthead import usual_paper
from webapp.web.screens.sides import sides, vigour
from webapp.web.screens.spotlight import next_up, turn_of, turn_takers

_COMPACT = json.JSONEncoder(separators=(",", ":"))
_addresses: Cache[Markup] = Cache(2 * 2**20)
# What an address costs in the cache besides its letters, as measured.
_ADDRESS_BYTES = 600


def digest(seen: Sequence[Step]) -> str:
    """Stands for a preview, so that applying it can tell whether the result is still the one shown."""
    text = "\n".join(step.text for step in seen if not isinstance(step, Echo))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def tap(do: str, **fields: Any) -> Markup:
    """The attribute that makes a button send an action."""
    return Markup(f"data-do='{htmlsafe_json_dumps({'do': do, **fields}, _COMPACT.encode)}'")


def tap_to_add(who: Character, path: str) -> Markup:
    """A blank value, such as a part, which never replaces one that someone else has just put there."""
    return tap("edit", who=who.id, set={path: {}}, was={path: None})


def qr_code(address: str) -> Markup:
    code = segno.make(address, error="m").svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr")
    return Markup(code.replace("<svg", f'<svg role="img" aria-label="QR code for {escape(address)}"', 1))


def url_for(endpoint: str, **values: Any) -> Markup:
    """Flask's own, remembered, since a sheet has dozens of addresses and is drawn at every tap."""
    seat = g.get("seat")
    address = _addresses.get(key := (seat and seat.table_id, endpoint, *values.items()))
    if address is None:
        address = escape(flask.url_for(endpoint, **values))
        _addresses.put(key, address, _ADDRESS_BYTES + 2 * len(address))
    return address


def opens(name: str, **arguments: Any) -> Markup:
    """The attribute that makes a button open a form."""
    return Markup(f'hx-get="{url_for("forms.open_form", name=name, **arguments)}"')


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """For a small macro that is drawn many times, from nothing but its arguments."""
    return lru_cache(maxsize=256, typed=True)(macro)


def _at_this_table(endpoint: str, values: dict[str, Any]) -> None:
    if "seat" in g and current_app.url_map.is_endpoint_expecting(endpoint, "table_id"):
        values.setdefault("table_id", g.seat.table_id)


def register(app: Flask, book: Rulebook) -> None:
    app.url_defaults(_at_this_table)
    environment = app.jinja_env
    in_own_folders = PrefixLoader({key: FileSystemLoader(game.folder) for key, game in book.games.items()})
    environment.loader = ChoiceLoader([app.create_global_jinja_loader(), PrefixLoader({"games": in_own_folders})])
    environment.undefined = StrictUndefined
    # Jinja's own is a ChainMap, which it copies slowly for every fragment, include and import.
    environment.make_globals = lambda d: environment.globals | dict(d or {})  # type: ignore[method-assign]
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(counted=steps.counted, listed=steps.listed, titled=steps.titled, signed=steps.signed)
    environment.filters.update(isolated=isolated)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    environment.tests.update(holding=operator.contains, starting=str.startswith)
    rules = {key: game.adapter(Screens).rules for key, game in book.games.items()}
    environment.globals.update(games=book.games, longest_name=MAX_NAME, rules=SimpleNamespace(**rules))
    for function in (
        account_of,
        *(remembered, asset, icon, url_for, opens, digest, tap, tap_to_add, qr_code, usual_paper, rule_home, rule_name),
        *(initial, hue, sides, drawn, vigour, scars_of, wounds_of, is_unhealed),
        *(turn_of, turn_takers, next_up, may_change),
        *(pieces, clock_hints, dice_at),
        *(prompts_for, foreseen, foretold, ways_out, first_to_prompt),
    ):
        environment.globals[function.__name__] = function
