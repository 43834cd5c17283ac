"""A face for whoever has no portrait: an initial, and for a hero a colour."""

import re
import unicodedata
import zlib
from functools import lru_cache

from flask import g

from webapp.engine.sheet import Character

HUES = 8
_BEFORE_THE_NAME = re.compile(
    r"^(?:(?:the|an?|brother|sister|father|mother|sir|lady|lord|dr|mrs?|ms|miss)\.?\s+)+", re.I
)


@lru_cache(maxsize=1024)
def initial(name: str) -> str:
    """“The Abbot” is A, and “Crypt eel 2” is 2, since its fellows share the letter."""
    if numbered := re.search(r" ([0-9]{1,2})$", name):
        return numbered[1]
    proper = unicodedata.normalize("NFC", _BEFORE_THE_NAME.sub("", name))
    return next(filter(str.isalnum, proper), proper[:1]).upper()[:1]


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
