"""T10: the kinds of damage, and their opposites."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from webapp.engine.fields import Public
from webapp.engine.refusal import Refusal
from webapp.engine.steps import listed, titled
from webapp.engine.values import MAX_AMOUNT, Line, Word, match_key, record
from webapp.games.trine.rules.attributes import ASPECT_NAMES, Aspect


class _TypeWord(Word):
    def tidied(self, text: str) -> str:
        """With the plain apostrophe and hyphen for those that a phone or a word processor puts in."""
        return re.sub("[‐‑‒–—]", "-", re.sub("[‘’´`′]", "'", super().tidied(text)))


# No digits or punctuation, so that a stat block can always be read back.
TypeName = Annotated[
    str,
    _TypeWord(
        "a damage type's name is words, with no digits or signs", max_length=40, pattern=r"^[^\W\d_]+([ '-][^\W\d_]+)*$"
    ),
]


@record
class DamageType:
    name: Public[TypeName]
    aspect: Public[Aspect] = Aspect.BODY
    short: Public[Annotated[str, Line("a short form is letters only", max_length=4, pattern=r"^[^\W\d_]*$")]] = ""
    opposite: Public[TypeName | None] = None

    @staticmethod
    def from_name(name: str) -> dict[str, Any]:
        """A file may give one of the game's own types by its name alone."""
        standard = _named(name.strip().lower(), STANDARD_TYPES)
        return dict(vars(standard)) if standard else {"name": name}


def _pairs(aspect: Aspect, *pairs: str) -> list[DamageType]:
    return [
        DamageType(name=name, aspect=aspect, short=name[:2].capitalize(), opposite=opposite)
        for first, second in (pair.split("/") for pair in pairs)
        for name, opposite in ((first, second), (second, first))
    ]


_WEAPON_TYPES = ("slashing", "crushing", "piercing", "hacking", "impaling")
STANDARD_TYPES = (
    *_pairs(Aspect.MIND, "illusion/truth"),
    *(DamageType(name=name, short=name[0].upper()) for name in _WEAPON_TYPES),
    *_pairs(Aspect.BODY, "air/earth", "fire/water", "cold/heat"),
    *_pairs(Aspect.SPIRIT, "holy/unholy", "chaos/order", "fertility/death", "stasis/movement"),
)


def spellings(in_play: Sequence[DamageType]) -> list[tuple[str, str]]:
    """Each way to write an Aspect or a type, with its name. A type out of play has only its full name."""
    resting = (kind.name for kind in STANDARD_TYPES if not _named(kind.name, in_play))
    found = [(name, name) for name in (*map(str, Aspect), *resting)]
    for kind in in_play:
        found += [(form, kind.name) for form in {match_key(kind.name), match_key(kind.short)} if form]
    return found


def names_by_key(in_play: Sequence[DamageType]) -> dict[str, str]:
    """Each name that gear may use, by what it is matched by."""
    names = (*map(str, Aspect), *(kind.name for kind in (*STANDARD_TYPES, *in_play)))
    return {match_key(name): name for name in names}


def respelt(amounts: Mapping[str, int], names: Mapping[str, str]) -> dict[str, int]:
    """Amounts under the names that their keys now stand for. Two that come to one name add up."""
    found: dict[str, int] = {}
    for written, amount in amounts.items():
        name = names.get(match_key(written), written)
        found[name] = min(MAX_AMOUNT, found.get(name, 0) + amount)
    return found


def _named(name: str | None, types: Sequence[DamageType]) -> DamageType | None:
    return next((kind for kind in types if kind.name == name), None)


def known_type(name: str, in_play: Sequence[DamageType]) -> DamageType | None:
    """Gear and waiting hits may keep one of the game's types after the GM has taken it out of play."""
    return _named(name, in_play) or _named(name, STANDARD_TYPES)


def opposite_of(kind: DamageType, in_play: Sequence[DamageType]) -> str | None:
    """Opposition runs both ways, and only between types that are in play."""
    others = (other for other in in_play if other.name == kind.opposite or other.opposite == kind.name)
    return next((other.name for other in others), None)


def unopposed(in_play: Sequence[DamageType]) -> list[str]:
    """The types that may still be given an opposite."""
    return [kind.name for kind in in_play if not (kind.opposite or opposite_of(kind, in_play))]


def is_in_play(name: str, in_play: Sequence[DamageType]) -> bool:
    return name in ASPECT_NAMES or bool(_named(name, in_play))


def check_in_play(name: str, in_play: Sequence[DamageType]) -> None:
    if not is_in_play(name, in_play):
        raise Refusal(f"“{name}” is neither an Aspect nor a damage type in play at this table.", "T10")


def in_words(amounts: Mapping[str, int]) -> str:
    return listed(f"{amount} {titled(name)}" for name, amount in amounts.items())
