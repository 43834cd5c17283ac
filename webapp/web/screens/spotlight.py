"""Who is up, who has acted, and whom a seat may name next."""

from webapp.engine.sheet import FARING
from webapp.play.visibility import View
from webapp.web.screens.sides import Known

UP, ACTED = "up", "acted"


def turn_of(view: View, who: Known) -> str:
    turns = view.table.turns
    return UP if who.id == turns.now else ACTED if who.id in turns.acted else ""


def turn_takers(view: View) -> list[Known]:
    """The heroes come first."""
    able = (who for who in view.everyone if who.faring in FARING and not who.inert)
    return sorted(able, key=lambda who: not who.is_pc)


def next_up(view: View) -> list[Known]:
    """Those who have yet to act. With nobody left, it is everyone, for the next round."""
    takers = turn_takers(view)
    return [who for who in takers if not turn_of(view, who)] or takers
