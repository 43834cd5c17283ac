"""Values in the query string."""

import re

from flask import request

from webapp.engine.refusal import Refusal
from webapp.engine.steps import listed
from webapp.store.coercion import quoted


def number_argument(name: str) -> int | None:
    given = request.args.get(name)
    if given and not re.fullmatch("[0-9]{1,12}", given):
        raise Refusal(f"“{name}” should be a whole number, not {quoted(given)}.")
    return int(given) if given else None


def id_argument(name: str) -> str | None:
    given = request.args.get(name)
    if given and not re.fullmatch(r"[\w-]{1,64}", given):
        raise Refusal(f"“{name}” should be an id, not {quoted(given)}.")
    return given or None


def one_of(name: str, given: str, *choices: str) -> str:
    choice = given.strip().lower()
    if choice not in choices:
        raise Refusal(f"“{name}” should be {listed(choices, 'or')}, not {quoted(given)}.")
    return choice


def flag_argument(name: str) -> bool:
    return one_of(name, request.args.get(name, "0"), "1", "0", "true", "false") in ("1", "true")
