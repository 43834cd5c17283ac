"""T10: the damage types of a table's own, in words."""

from collections.abc import Iterator, Sequence

from webapp.engine.steps import titled
from webapp.games.trine.rules.damage_types import STANDARD_TYPES, DamageType, opposite_of


def described(in_play: Sequence[DamageType]) -> Iterator[str]:
    """A sentence for each type that is not as the game gives it."""
    for kind in in_play:
        if kind in STANDARD_TYPES:
            continue
        short = f" ({kind.short})" if kind.short else ""
        opposite = opposite_of(kind, in_play)
        opposed = f"its opposite is {titled(opposite)}" if opposite else "has no opposite"
        yield f"{titled(kind.name)}{short} damages the {kind.aspect.label}, and {opposed}."
