"""G7: a list's order after an undo is what it would be if the undone actions had never happened.

An item's old index is not enough, since its neighbours may have gone and come back in any order. So the list is
traced back to a time before all that, and played forward again with the deleted items keeping their places.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from webapp.play import changes
from webapp.play.changes import Path
from webapp.play.paths import Missing, item_key, value_at
from webapp.play.undo.search import Since
from webapp.store import entries, topics
from webapp.store.documents import Document
from webapp.store.entries import Change, Link

# A list that has changed more often than this takes an item back at its old index.
_MOST_TRACED = 2000


@dataclass(frozen=True)
class _Move:
    """An action by which items joined a list or changed places."""

    link: Link
    added: list[str]
    reordered: list[str]
    result: list[str]


def _history(since: Since, path: Path) -> Iterator[tuple[Link, list[Change]]]:
    connection, stored = since.connection, since.stored
    for numbers in topics.batches(connection, stored.id, [topics.order(path)], 0, stored.revision + 1, True):
        for link, (_, made) in zip(since.links(numbers), entries.outlines(connection, stored.id, numbers), strict=True):
            yield link, [each for each in made if tuple(each["path"][:-1]) == path and topics.moves_an_item(each)]


def _traced_back(since: Since, path: Path, keys: list[str], oldest: int) -> list[_Move] | None:
    """Wind `keys` back to before `oldest`, and before all that has been undone since. Gives the moves, newest first."""
    moves = []
    for count, (link, made) in enumerate(_history(since, path)):
        if link.number < oldest:
            break
        if count > _MOST_TRACED:
            return None
        oldest = min(oldest, *link.effects)
        added = [change["path"][-1] for change in made if "before" not in change]
        reordered: list[str] = next((change["after"] for change in made if changes.is_reordering(change)), [])
        if not link.undoes and (added or reordered):
            moves.append(_Move(link, added, reordered, list(keys)))
        for change in reversed(made):
            key = change["path"][-1]
            if changes.is_reordering(change):
                changes.reorder(keys, change["before"])
                continue
            if key in keys:
                keys.remove(key)
            if "index" in change:
                keys.insert(change["index"], key)
    return moves


def _play(keys: list[str], move: _Move) -> None:
    keys[:] = [key for key in keys if key not in move.added]
    changes.reorder(keys, move.reordered)
    for key in move.added:
        following = (
            (each for each in move.result[move.result.index(key) :] if each in keys) if key in move.result else ()
        )
        keys.insert(next(map(keys.index, following), len(keys)), key)


def _arrange(since: Since, path: Path, keys: list[str], effects: dict[int, int]) -> list[str]:
    if (moves := _traced_back(since, path, keys, min(effects))) is None:
        return []
    undone = since.marks.undone(since.connection, [move.link for move in moves])
    for move in reversed(moves):
        if (move.link.number not in undone) + effects.get(move.link.number, 0) > 0:
            _play(keys, move)
    return keys


def put_back_in_order(since: Since, draft: Document, made: Sequence[Change], effects: dict[int, int]) -> None:
    """Put these changes back in the draft. `effects` is what that does to each action."""
    found: dict[Path, list[str]] = {}
    disturbed: set[Path] = set()
    for change in changes.backwards(made):
        path = tuple(change["path"][:-1])
        if isinstance(items := value_at(draft, path), list):
            if path not in found:
                found[path] = list(map(item_key, items))
            if "after" not in change or changes.is_reordering(change):
                disturbed.add(path)
        changes.put_back(draft, change)
    for path in disturbed:
        with suppress(Missing):
            changes.reorder(value_at(draft, path), _arrange(since, path, found[path], effects))
