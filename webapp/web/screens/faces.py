"""The colour of a hero's face."""

from functools import lru_cache

from flask import g

from webapp.engine.sheet import Character
from webapp.engine.text import initial

HUES = 8


def _favourite(name: str) -> int:
    return sum(map(ord, initial(name))) % HUES


@lru_cache(maxsize=256)
def _hues(heroes: tuple[str, ...]) -> dict[str, int]:
    """Each hero takes the colour that their initial favours, or the next free one, so a newcomer changes nobody's."""
    hues: dict[str, int] = {}
    for name in list(dict.fromkeys(heroes))[:HUES]:
        choices = ((_favourite(name) + step) % HUES for step in range(HUES))
        hues[name] = next(each for each in choices if each not in hues.values())
    return hues


def hue(who: Character) -> int:
    """Every seat sees every hero, so all screens agree. One who is only on offer has the colour that they would get."""
    heroes = g.get("heroes", ())
    return _hues(heroes if who.name in heroes else (*heroes, who.name)).get(who.name, _favourite(who.name))
