"""Numbers that change when some of a table does. They say whether to draw it again, and are never shown."""

from dataclasses import replace
from typing import NamedTuple

from webapp.cache import Cache
from webapp.engine.cached import cached_property
from webapp.engine.sheet import Character
from webapp.engine.table import Turns
from webapp.store.documents import stored_text
from webapp.store.tables import HEAD, Stored

_BYTES_EACH = 600


class OfSheet(NamedTuple):
    standing: int
    """Their name, face and side, and their parts' states."""
    faring: int
    """The word for it, and the share that they have lost."""
    due: int
    """What waits for them, and how many rulings."""
    parts: dict[str, int]
    rest: int
    """All but the parts."""


_sheets: Cache[OfSheet] = Cache(4096 * _BYTES_EACH)
_heads: Cache[int] = Cache(1024 * _BYTES_EACH)


def _of_sheet(who: Character) -> OfSheet:
    placed = (who.kind, who.shown, who.benched, who.encounter, who.inert)
    states = [(key, part.state) for key, part in who.parts.items()]
    parts = {key: hash(stored_text(part)) for key, part in who.parts.items()}
    due = hash((*[each.id for each in who.waiting], *[part.rulings_due for part in who.parts.values()]))
    rest = hash(stored_text(who.with_each_part(lambda _part: None)))
    standing = hash((who.id, who.name, who.portrait, *placed, *states))
    return OfSheet(standing, hash((who.faring, who.share_lost)), due, parts, rest)


class Stamps:
    def __init__(self, stored: Stored) -> None:
        self._table, self._texts = stored.table, stored.stamps

    def sheet(self, id: str) -> int:
        return self._texts[id]

    def within(self, id: str) -> OfSheet:
        found = _sheets.get(key := (self._texts[id],))
        if found is None:
            _sheets.put(key, found := _of_sheet(self._table.by_id[id]), _BYTES_EACH)
        return found

    def _head(self) -> int:
        found = _heads.get(key := (self._texts[HEAD],))
        if found is None:
            found = hash(stored_text(replace(self._table, characters=(), turns=Turns())))
            _heads.put(key, found, _BYTES_EACH)
        return found

    @cached_property
    def outline(self) -> int:
        """Everyone's standing, the whole sheets of those backstage, and the rest of the table except its turns."""
        texts = self._texts
        cast = [texts[who.id] if who.is_backstage else self.within(who.id).standing for who in self._table.characters]
        return hash((self._head(), *cast))

    @cached_property
    def due(self) -> int:
        return hash(tuple([self.within(who.id).due for who in self._table.characters if not who.is_backstage]))

    @cached_property
    def everything(self) -> int:
        return hash(tuple(self._texts.values()))
