"""P14: a hero's Aspects."""

from dataclasses import replace
from typing import Annotated, Literal

from webapp.engine.fields import OnSheet
from webapp.engine.values import MAX_PHRASE, Id, Line, record

MAX_ASPECTS = 20
AspectKind = Literal["archetype", "mystery", "flaw", "supporting"]
USUAL_KINDS: tuple[AspectKind, ...] = ("archetype", "mystery", "flaw", "supporting", "supporting")


@record
class Aspect:
    id: OnSheet[Id] = ""
    name: OnSheet[Annotated[str, Line(min_length=1, max_length=MAX_PHRASE)]]
    kind: OnSheet[AspectKind] = "supporting"
    used: OnSheet[bool] = False


def returned(aspects: tuple[Aspect, ...]) -> tuple[Aspect, ...]:
    return tuple(replace(each, used=False) for each in aspects)
