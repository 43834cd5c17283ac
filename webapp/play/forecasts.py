"""What a hit that is still being filled in would do to each sheet, so that a form can draw it."""

from dataclasses import dataclass, replace

from webapp.engine.action import Hit, Move
from webapp.engine.book import resolve
from webapp.engine.draft import Context, Outcome
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.table import Table
from webapp.engine.values import find
from webapp.play.prompts import landed
from webapp.play.visibility import Glimpse, View
from webapp.store.coercion import new_id

MOST_FORECASTS = 6


@dataclass(frozen=True)
class Forecast:
    who: Character | Glimpse
    after: Character | None
    """As the hit would leave them, with the suggested answer if it waits. None if the seat cannot know."""
    waits: bool


def _forecast(view: View, who: Character | Glimpse, table: Table) -> Forecast:
    is_held = who.id not in view.mine and (who.is_pc or not table.settings.foes_take_hits)
    if isinstance(who, Glimpse):
        return Forecast(who, None, waits=is_held)
    after = table.character(who.id)
    if not after.waiting or find(who.waiting, after.waiting[-1].id):
        return Forecast(who, after, waits=is_held)
    outcome = landed(table, after, after.waiting[-1])
    return Forecast(who, outcome.table.character(who.id) if isinstance(outcome, Outcome) else None, waits=True)


def forecasts(view: View, move: Move) -> list[Forecast]:
    """For the first few whom it hits. It is worked out from the view alone, and is empty if that is not enough."""
    victims = [view.known(id) for id in move.subjects[:MOST_FORECASTS]]
    if isinstance(move, Hit):
        in_sight = {who.id for who in victims if isinstance(who, Character)}
        move = replace(move, who=tuple(id for id in move.who if id in in_sight))
    try:
        table = resolve(view.table, move, Context(new_id)).table
    except Refusal:
        return []
    return [_forecast(view, who, table) for who in victims]
