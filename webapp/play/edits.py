"""G6: setting any stored value by hand. A path is dotted, and picks from a list by id."""

import re
from copy import deepcopy
from dataclasses import field, replace
from typing import Annotated, Any, ClassVar

from webapp.play import changes
from webapp.play.edit_steps import deletion_warning, steps_for
from webapp.play.errors import EditedMeanwhile
from webapp.play.paths import Missing, excerpt, reach, rebuilt, slot, value_at
from webapp.rules import soundness
from webapp.rules.action import Action
from webapp.rules.merits.part import Merits
from webapp.rules.pulp.part import Pulp
from webapp.rules.refusal import Refusal
from webapp.rules.settings import Part
from webapp.rules.sheet import Character
from webapp.rules.table import Table
from webapp.rules.trine.part import Trine
from webapp.rules.turn import Outcome
from webapp.rules.values import Id, Limit, between, record, swapped
from webapp.store.documents import Document
from webapp.store.tidying import folded, quoted

Dotted = Annotated[str, Limit(min_length=1, max_length=300)]
_DERIVED = {name for kind in (Table, Character, Trine, Merits, Pulp) for name in kind.derived}


def _reach(root: Document, dotted: str) -> tuple[Any, str]:
    """What holds a value that may be changed, and the value's key in it."""
    keys = [folded(key) for key in dotted.split(".")]
    if keys[0] == "characters":
        raise Refusal("To change a character by hand, give their id as “who”.", "G6")
    if _DERIVED.intersection(keys[: 2 if keys[0] in Part.__members__.values() else 1]) - {"id"}:
        raise Refusal(f"{quoted(dotted)} follows from other values, and cannot be set by hand.", "G6")
    parent, key = reach(root, dotted)
    if key == "id" and isinstance(parent, dict):
        raise Refusal("An id cannot be changed, since the log goes by it.", "G6")
    return parent, key


def _settled(table: Table, who: str | None) -> Table:
    """An edit to one sheet settles only that one, and so never touches another player's or a hidden foe's."""
    if who is None:
        return soundness.settled(table)
    sheet = soundness.settled(replace(table, characters=(table.character(who),))).character(who)
    return replace(table, characters=swapped(table.characters, sheet))


def _check(table: Table, who: str | None) -> None:
    soundness.check(replace(table, aspects=(), characters=(table.character(who),)) if who else table)


@record
class HandEdit(Action):
    who: Id | None = None
    """Left out, the paths start from the table."""

    @property
    def subjects(self) -> tuple[str, ...]:
        return (self.who,) if self.who else ()

    @property
    def paths(self) -> list[str]:
        raise NotImplementedError

    def change(self, root: Document) -> None:
        raise NotImplementedError

    def outcome(self, table: Table) -> Outcome:
        start = ["characters", table.character(self.who).id] if self.who else []
        draft = excerpt(table, self.subjects)
        try:
            self.change(value_at(draft, start))
        except Missing as missing:
            raise Refusal(f"There is no {quoted(missing)} there: it may have been removed.", "G6") from None
        edited = rebuilt(table, draft)
        result = _settled(edited, self.who)
        # What the edit leaves unsupported is dropped, but a value that was itself asked for must fit.
        asked = tuple(folded(".".join([*start, path, ""])) for path in self.paths)
        dropped = changes.between(edited, result)
        unfit = any(folded(".".join([*change["path"], ""])).startswith(asked) for change in dropped)
        _check(edited if unfit else result, self.who)
        made = changes.between(table, result)
        if unfit and not made and any(change.get("before") for change in dropped):
            raise Refusal("That value has no meaning on the sheet as it stands, so it cannot be kept.", "G6")
        return Outcome(result, steps_for(made, table, self.subjects), warning=deletion_warning(made))


@record
class Edit(HandEdit):
    do: ClassVar[str] = "edit"
    set: Annotated[dict[Dotted, Any], Limit(min_length=1, max_length=100)]
    was: Annotated[dict[Dotted, Any], Limit(max_length=100)] = field(default_factory=dict)
    """What the editor last saw. If a value has since become something else, nothing is set."""

    @property
    def paths(self) -> list[str]:
        return list(self.set | self.was)

    def change(self, root: Document) -> None:
        now = {path: self._now(root, path) for path in self.was}
        if theirs := {p: value for p, value in now.items() if value not in (self.was[p], self.set.get(p, self.was[p]))}:
            raise EditedMeanwhile(theirs)
        for path, value in self.set.items():
            parent, key = _reach(root, path)
            if isinstance(parent, dict):
                parent[key] = deepcopy(value)
            else:
                old = parent[index := slot(parent, key)]
                keeps_id = isinstance(value, dict) and isinstance(old, dict) and "id" in old
                parent[index] = deepcopy(value) | {"id": key} if keeps_id else deepcopy(value)

    def _now(self, root: Document, path: str) -> Any:
        """A key that is not there, such as an unmarked Condition, is as good as any empty value."""
        parent, key = reach(root, path)
        if isinstance(parent, dict) and key not in parent:
            return None if self.was[path] else self.was[path]
        return parent[slot(parent, key)]


@record
class Add(HandEdit):
    do: ClassVar[str] = "add"
    to: Dotted
    item: Any

    @property
    def paths(self) -> list[str]:
        return [self.to]

    def change(self, root: Document) -> None:
        parent, key = _reach(root, self.to)
        items = parent[slot(parent, key)]
        if not isinstance(items, list):
            raise Refusal(f"“{self.to}” is not a list.", "G6")
        items.append(self.item)


@record
class Remove(HandEdit):
    do: ClassVar[str] = "remove"
    path: Dotted

    @property
    def paths(self) -> list[str]:
        return [self.path]

    def change(self, root: Document) -> None:
        parent, key = _reach(root, self.path)
        del parent[slot(parent, key)]


@record
class Shift(HandEdit):
    path: Dotted
    by: Annotated[int, between(-999, 999)]

    @property
    def paths(self) -> list[str]:
        return [self.path]

    def outcome(self, table: Table) -> Outcome:
        if not self.by:
            raise Refusal("“by” cannot be 0.", "G6")
        return super().outcome(table)


@record
class Reorder(Shift):
    do: ClassVar[str] = "reorder"

    def change(self, root: Document) -> None:
        is_character = re.fullmatch(r"characters\.[\w-]+", self.path)
        parent, key = reach(root, self.path) if is_character else _reach(root, self.path)
        if not isinstance(parent, list):
            raise Refusal(f"“{self.path}” is not in a list.", "G6")
        index = slot(parent, key)
        parent.insert(max(0, index + self.by), parent.pop(index))


@record
class Nudge(Shift):
    """A difference and not a total, so that taps from several screens all count."""

    do: ClassVar[str] = "nudge"

    def change(self, root: Document) -> None:
        parent, key = _reach(root, self.path)
        if type(number := parent[slot(parent, key)]) is not int:
            raise Refusal(f"“{self.path}” is not a number.", "G6")
        parent[key] = number + self.by
