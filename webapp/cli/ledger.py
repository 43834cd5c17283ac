"""A budget of bytes that connections share. When it runs out, whoever holds the most makes room."""

from collections import Counter
from collections.abc import Hashable
from typing import Protocol


class Holder(Protocol):
    def evict(self) -> None: ...


class Ledger:
    def __init__(self, limit: int, share: int) -> None:
        """`share` is the most for one party."""
        self._limit, self._share, self._total = limit, share, 0
        self._party_of: dict[Holder, Hashable] = {}
        self._held: dict[Hashable, dict[Holder, int]] = {}
        self._totals: Counter[Hashable] = Counter()

    def has_room(self, party: Hashable, size: int) -> bool:
        return self._totals[party] + size <= self._share

    def hold(self, holder: Holder, party: Hashable, size: int) -> None:
        """In place of what it held before. Past a limit, the largest party loses those that have lain longest."""
        self.release(holder)
        self._party_of[holder] = party
        self._held.setdefault(party, {})[holder] = size
        self._totals[party] += size
        self._total += size
        while self._total > self._limit or self._totals[party] > self._share:
            oldest = next(iter(self._held[self._totals.most_common(1)[0][0]]))
            self.release(oldest)
            oldest.evict()

    def release(self, holder: Holder) -> None:
        if holder not in self._party_of:
            return
        party = self._party_of.pop(holder)
        size = self._held[party].pop(holder)
        self._totals[party] -= size
        self._total -= size
        if not self._held[party]:
            del self._held[party], self._totals[party]
