"""What each open screen shows. The browser holds a token for it, which this process may be able to look up."""

import sys
from collections.abc import Iterable

from webapp.cache import Cache
from webapp.web.http.access import cache_for
from webapp.web.live.sections import Drawing, Shape

CACHE_BYTES = 8 * 2**20
# A tap may cross a few updates on their way to its screen.
KEPT_FOR_A_SCREEN = 4
# What a screen costs besides its shapes, and each piece of one of those, as measured.
_OVERHEAD_BYTES, _BYTES_A_PIECE = 800, 60

Shapes = dict[str, tuple[Shape, ...]]


def _cache() -> Cache[Shapes]:
    return cache_for(__name__, CACHE_BYTES)


def token_for(drawing: Drawing) -> str:
    """It is the same in every process, and is made only of what this seat sees."""
    token, screen, cache = f"{abs(hash(drawing.shape)):x}", (drawing.view.seat.id, drawing.place), _cache()
    earlier = [each for each in (cache.get(screen) or {}).items() if each[0] != token]
    kept = dict([*earlier[1 - KEPT_FOR_A_SCREEN :], (token, drawing.shape)])
    weight = _OVERHEAD_BYTES + len(kept) * _BYTES_A_PIECE * drawing.size + sum(map(sys.getsizeof, drawing.place))
    cache.put(screen, kept, weight)
    return token


def changes_since(token: str, drawing: Drawing) -> tuple[Iterable[bytes], str]:
    """The sections to send to a screen that holds this token, and its next one. An unknown token gets them all."""
    shape = (_cache().get((drawing.view.seat.id, drawing.place)) or {}).get(token)
    now = token_for(drawing)
    return () if now == token else drawing.differences(shape), now
