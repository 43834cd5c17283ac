"""T15: what beats what."""

from webapp.games.trine.rules.attributes import Aspect, Attribute

_ASPECTS = tuple(Aspect)
_GROUPS = tuple(zip(*(aspect.attributes for aspect in Aspect), strict=True))


def aspect_beaten_by(aspect: Aspect) -> Aspect:
    return _ASPECTS[(_ASPECTS.index(aspect) + 1) % 3]


def attributes_beaten_by(attribute: Attribute) -> tuple[Attribute, ...]:
    """One of each Aspect."""
    return _GROUPS[(attribute.aspect.attributes.index(attribute) + 1) % 3]
