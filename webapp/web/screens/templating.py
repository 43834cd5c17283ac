"""What templates may call. They ask the rules, and never work anything out."""

import hashlib
import operator
from collections.abc import Sequence
from typing import Any

import segno
from flask import Flask, request
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape

from webapp.engine import steps
from webapp.engine.sheet import Character
from webapp.engine.steps import Step
from webapp.engine.text import isolated
from webapp.games.merits.rules import injuries, side_effects
from webapp.games.merits.rules.harm_types import STANDARD_HARM
from webapp.games.parts import Part
from webapp.games.pulp.rules import defeat, growth, sacrifice
from webapp.games.pulp.rules.abilities import Rank
from webapp.games.pulp.rules.part import MAX_MANIFESTATIONS
from webapp.games.trine.rules.attributes import Aspect
from webapp.games.trine.rules.damage_types import STANDARD_TYPES
from webapp.play.prompts import first_to_prompt, prompts_for
from webapp.web.http.assets import asset, scripts
from webapp.web.screens.headlines import headline, summary
from webapp.web.screens.manual import rule_name
from webapp.web.screens.masthead import masthead_of

_LETTER_COUNTRIES = ("US", "CA", "MX", "PH")


def digest(seen: Sequence[Step]) -> str:
    """Stands for a preview, so that applying it can tell whether the result is still the one shown."""
    return hashlib.sha256("\n".join(step.text for step in seen).encode()).hexdigest()[:16]


def tap(do: str, **fields: Any) -> Markup:
    """The attribute that makes a button send an action."""
    return Markup(f"data-do='{htmlsafe_json_dumps({'do': do, **fields}, separators=(',', ':'))}'")


def tap_to_add(who: Character, path: str) -> Markup:
    """A blank part or Condition, which never replaces one that someone else has just put there."""
    return tap("edit", who=who.id, set={path: {}}, was={path: None})


def qr_code(address: str) -> Markup:
    drawn = segno.make(address, error="m").svg_inline(omitsize=True, light="#fff", border=3, svgclass="qr")
    return Markup(drawn.replace("<svg", f'<svg role="img" aria-label="QR code for {escape(address)}"', 1))


def usual_paper() -> str:
    language = request.headers.get("Accept-Language", "").partition(",")[0]
    return "letter" if language.upper().endswith(_LETTER_COUNTRIES) else "a4"


def register(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(counted=steps.counted, listed=steps.listed, titled=steps.titled, signed=steps.signed)
    environment.filters.update(isolated=isolated)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    environment.tests.update(holding=operator.contains, starting=str.startswith)
    environment.globals.update(Aspect=Aspect, Rank=Rank, Part=Part, MAX_MANIFESTATIONS=MAX_MANIFESTATIONS)
    environment.globals.update(STANDARD_TYPES=STANDARD_TYPES, STANDARD_HARM=STANDARD_HARM)
    for function in (
        *(asset, scripts, digest, tap, tap_to_add, qr_code, usual_paper, rule_name),
        *(headline, summary, prompts_for, first_to_prompt, masthead_of),
        *(injuries.cut, injuries.success_earns_word, side_effects.meaning),
        *(defeat.why_no_concession, sacrifice.why_no_sacrifice, sacrifice.can_push_on),
        *(growth.why_no_advance, growth.why_no_manifestation, growth.next_manifestation_is_last),
    ):
        environment.globals[function.__name__] = function
