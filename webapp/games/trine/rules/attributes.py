"""T1: three Aspects of three Attributes each."""

from enum import StrEnum


class Aspect(StrEnum):
    MIND = "mind"
    BODY = "body"
    SPIRIT = "spirit"

    @property
    def label(self) -> str:
        return self.capitalize()

    @property
    def attributes(self) -> tuple["Attribute", ...]:
        return _ATTRIBUTES[self]


class Attribute(StrEnum):
    REASON = "REA"
    KNOWLEDGE = "KNO"
    QUICKNESS = "QUI"
    STRENGTH = "STR"
    FITNESS = "FIT"
    AGILITY = "AGI"
    WILLPOWER = "WIL"
    PRESENCE = "PRE"
    INTUITION = "INT"

    @property
    def label(self) -> str:
        return self.name.capitalize()

    @property
    def aspect(self) -> Aspect:
        return _ASPECTS[self]


_ATTRIBUTES = {aspect: tuple(Attribute)[3 * n : 3 * n + 3] for n, aspect in enumerate(Aspect)}
_ASPECTS = {attribute: aspect for aspect, trio in _ATTRIBUTES.items() for attribute in trio}
ASPECT_NAMES = frozenset(Aspect)
