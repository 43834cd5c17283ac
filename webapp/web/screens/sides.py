"""Everyone whom a seat knows of, sorted for the dashboard and the strip, and how each one's bar is drawn."""

from math import ceil
from typing import NamedTuple

from webapp.engine.sheet import FARING, Character
from webapp.play.visibility import Glimpse, View

Known = Character | Glimpse
FINE_STEPS = 20


class Sides(NamedTuple):
    heroes: list[Known]
    foes: list[Known]
    fallen: list[Known]


def sides(view: View) -> Sides:
    """A hero who is down stays among the heroes, unless they are out of play."""
    found = Sides([], [], [])
    for who in view.everyone:
        if isinstance(who, Character) and who.is_pc:
            (found.fallen if who.out_of_play else found.heroes).append(who)
        else:
            (found.foes if who.faring in FARING else found.fallen).append(who)
    return found


def vigour(who: Known) -> tuple[int, int]:
    """How many steps of a bar are filled, out of how many. For a foe shown by name, there is a step for each word."""
    if who.faring not in FARING:
        return 0, len(FARING)
    if isinstance(who, Glimpse):
        return len(FARING) - FARING.index(who.faring), len(FARING)
    return max(1, ceil(FINE_STEPS * (1 - who.share_lost))), FINE_STEPS


def opponents(view: View, who: Character) -> list[Known]:
    """Those on the other side who are still in the fight."""
    heroes, foes, _ = sides(view)
    return foes if who.is_pc else heroes
