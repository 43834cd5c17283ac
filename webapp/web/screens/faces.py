"""The colour of a hero's face."""

import zlib
from functools import lru_cache

from flask import g

from webapp.engine.sheet import Character

HUES = 8


def _favourite(key: str) -> int:
    return zlib.crc32(key.encode()) % HUES


@lru_cache(maxsize=256)
def _hues(heroes: tuple[str, ...]) -> dict[str, int]:
    """Each hero takes the colour that their id favours, or the next free one, so a newcomer changes nobody's."""
    hues: dict[str, int] = {}
    for id in heroes[:HUES]:
        choices = ((_favourite(id) + step) % HUES for step in range(HUES))
        hues[id] = next(each for each in choices if each not in hues.values())
    return hues


def hue(who: Character) -> int:
    """Every seat sees every hero, so all screens agree."""
    return _hues(g.get("heroes", ())).get(who.id, _favourite(who.id or who.name))
