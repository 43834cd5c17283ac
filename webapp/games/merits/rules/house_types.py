"""M3: the harm types and side-effects of a table's own, in words."""

from collections.abc import Iterator, Sequence

from webapp.engine.steps import sentence, titled
from webapp.games.merits.rules.harm_types import STANDARD_HARM, HarmType


def described(own: Sequence[HarmType]) -> Iterator[str]:
    for kind in own:
        if effect := kind.side_effect:
            noun = "lasting side-effect" if effect.lasting else "side-effect"
            yield sentence(f"{titled(kind.name)} has the {noun} “{effect.name}”", effect.text)
        elif kind.name not in STANDARD_HARM:
            yield f"{titled(kind.name)} has no side-effect."
