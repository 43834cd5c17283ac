"""What a new character costs."""

from webapp.games.trine.rules.attributes import Attribute
from webapp.games.trine.rules.part import AVERAGE, Trine

ORDINARY = AVERAGE * len(Attribute)
"""T1: the points of a human who is average in everything."""


def attribute_points(trine: Trine) -> int:
    return sum(filter(None, trine.base.values()))


def gear_points(trine: Trine) -> int:
    """T12: the build points that all the armor and weapons use."""
    return sum(piece.points_used for piece in (*trine.armor, *trine.weapons))
