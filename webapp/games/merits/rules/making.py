"""What a few answers stand for, when someone makes a foe, a vial, a poison or a hit. Each is given as a file has it."""

from collections.abc import Collection
from typing import Any

from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.values import as_name
from webapp.games.merits.rules.part import Merit

_DETAIL_OF = {"cold": "note", "acidic": "strip", "blast": "splash"}


def details_wanted(types: Collection[str], six: bool) -> list[str]:
    """M6: the fields of a hit that its side-effects will read."""
    return [detail for name, detail in _DETAIL_OF.items() if six and name in types]


def plain_foe(boxes: int, weapon: str = "", attack: dict[str, Any] | None = None) -> dict[str, Any]:
    """A foe with no merits worth naming has one track, which is named for its attack if it has one."""
    return {"tracks": [{"name": weapon or "Toughness", "boxes": boxes, "attack": attack if weapon else None}]}


def call_for(foe: Character, weapon: Merit) -> dict[str, Any]:
    """G11: a foe's attack is a check that opposes it, with its harm at stake. A call cannot oppose a hidden foe."""
    assert weapon.attack
    stakes = {"position": weapon.attack.level.value, "trouble": list(weapon.attack.types)}
    opposes = foe.id if foe.is_in_sight else None
    return {"do": "roll_check", "attacker": foe.id, "weapon": weapon.name, "opposes": opposes} | stakes


def kind_of(merit: Merit) -> str:
    return "vial" if merit.poison else "antidote" if merit.antidote else "merit"


def cure_for(poison: str) -> str | bool:
    """An antidote that names no poison cures them all."""
    return as_name(poison) or True


def of_kind(kind: str, name: str, poison: dict[str, Any] | None = None, cures: str = "") -> dict[str, Any]:
    """M11: a vial holds a poison of its own name. It and an antidote are used up, and so are temporary."""
    holds = {"poison": (poison or {}) | {"name": name} if kind == "vial" else None}
    return (
        holds | {"antidote": kind == "antidote" and cure_for(cures)} | ({} if kind == "merit" else {"temporary": True})
    )


def check_poison(described: dict[str, Any]) -> None:
    """The format allows a poison that does nothing, but in a form that is a slip."""
    if not (described["harm"] or described["effect"]):
        raise Refusal("Pick the harm that this poison does, or describe its effect.", "M10")
