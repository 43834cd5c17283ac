"""G7: undoing an entry from the values that it stored, so that no rule needs undo code."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from webapp.play import changes
from webapp.play.paths import Missing, excerpt, rebuilt
from webapp.rules import soundness
from webapp.rules.action import Action
from webapp.rules.refusal import Overtaken, Refusal
from webapp.rules.steps import Step
from webapp.rules.table import Table
from webapp.rules.values import between, record
from webapp.store.entries import MAX_NUMBER, Entry

Path = tuple[str, ...]
UNDONE, REDONE = "Undone: ", "Redone: "


@record
class Undo(Action):
    do: ClassVar[str] = "undo"
    entry: Annotated[int, between(1, MAX_NUMBER)]
    with_later: bool = False


@dataclass(frozen=True)
class Plan:
    entries: list[Entry]
    """The entry asked for, and then the later ones that must go with it."""
    table: Table


def undone(undos: Iterable[tuple[int, Sequence[int]]]) -> set[int]:
    """The entries that stand undone, given every undo, newest first. An undone undo undoes nothing."""
    found: set[int] = set()
    for number, targets in undos:
        if number not in found:
            found.update(targets)
    return found


def _same_value(entry: Entry) -> set[Path]:
    """An Attribute's base and its damage are one value: "the same Attribute"."""
    paths = (tuple(change["path"]) for change in entry.changes)
    return {(*path[:3], "base", *path[4:]) if path[2:4] == ("trine", "damage") else path for path in paths}


def _same_part(entry: Entry) -> set[Path]:
    return {path[:3] for path in _same_value(entry)}


def _same_owner(entry: Entry) -> set[Path]:
    named: set[Path] = {("characters", id) for id in entry.mentions if entry.changes}
    return named | {path[:2] for path in _same_value(entry)}


def _anything(entry: Entry) -> set[Path]:
    return {()} if entry.changes else set()


def _uncancelled(target: Entry, later: Sequence[Entry], trusting: bool) -> list[Entry]:
    """The later entries, oldest first, less each one that was undone and the undo that did it.

    An undo that also reached back past the target cancels out only on trust, which the values must then bear out.
    """
    cancelled: set[int] = set()
    standing = []
    for entry in later:
        inside = [number > target.number for number in entry.undoes]
        if entry.number in cancelled:
            continue
        if inside and (any(inside) if trusting else all(inside)):
            cancelled.update(entry.undoes)
        else:
            standing.append(entry)
    return standing[::-1]


def _entangled(target: Entry, later: Iterable[Entry], scope: Callable[[Entry], set[Path]]) -> Iterator[Entry]:
    """The target, and each later entry that touched what it or another such entry touched."""
    touched: set[Path] = set()
    above: set[Path] = set()
    for entry in (target, *later):
        paths = scope(entry)
        prefixes = {path[:length] for path in paths for length in range(len(path) + 1)}
        if entry is target or paths & above or prefixes & touched:
            touched |= paths
            above |= prefixes
            yield entry


def _reversed(table: Table, entries: Sequence[Entry], exactly: bool) -> Table:
    made = [change for entry in entries for change in entry.changes]
    draft = excerpt(table, changes.characters_in(made))
    for change in reversed(deepcopy(made)):
        changes.put_back(draft, change, exactly)
    result = rebuilt(table, draft)
    soundness.check(result)
    return result


def plan(table: Table, target: Entry, later: Sequence[Entry]) -> Plan:
    """The fewest entries that can be undone with the target and leave a sound table.

    Those that touched the same values nearly always do. If not (Courage was raised, and Stress now fills the
    new box), it takes those that touched the same part, then the same character, and at worst all that came after.
    """
    if target.number in undone((entry.number, entry.undoes) for entry in later):
        raise Overtaken(f"Entry {target.number} has already been undone.", "G7")
    for scope in (_same_value, _same_part, _same_owner, _anything):
        trusting = scope is _same_value
        entries = list(_entangled(target, _uncancelled(target, later, trusting), scope))
        try:
            result = _reversed(table, entries, exactly=trusting)
        except (Missing, Refusal):
            continue
        # With all of a character's later entries gone, their sheet is one that they really had.
        if scope in (_same_owner, _anything) or soundness.at_odds(result) <= soundness.at_odds(table):
            return Plan(entries, result)
    raise Overtaken(f"Too much has changed since entry {target.number} to undo it. Set the values by hand.", "G7")


def _headlines(entry: Entry) -> Iterator[Step]:
    """The first step about each character, so that whoever saw it done sees it undone."""
    told: set[frozenset[str]] = set()
    named: set[frozenset[str]] = set()
    changed = changes.characters_in(entry.changes)
    for step in entry.steps:
        about = frozenset(step.reveals + step.names)
        # Under a step for the whole table, such as the clock's, the reminders changed nothing.
        is_aside = frozenset() in named and (step.rule in ("G3", "M11") or not about <= changed)
        if not (is_aside or about in (told if step.reveals else named)):
            told.add(about)
            if not step.reveals:
                named.add(about)
            yield step


def steps_for(entries: Sequence[Entry]) -> Iterator[Step]:
    for entry in reversed(entries):
        # The steps of a hand edit or an undo each stand alone, so all of those are told.
        stand_alone = all(step.rule in ("G6", "G7") for step in entry.steps)
        for step in dict.fromkeys(entry.steps) if stand_alone else _headlines(entry):
            redone = bool(entry.undoes) and step.text.startswith(UNDONE)
            text = step.text[len(UNDONE) :] if entry.undoes else step.text
            yield replace(step, text=(REDONE if redone else UNDONE) + text, rule="G7")
