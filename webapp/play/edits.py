"""G6: setting any stored value by hand. A path is dotted, and picks from a list by id."""

from dataclasses import field
from typing import Annotated, Any, ClassVar

from webapp.play import changes
from webapp.play.edit_steps import deletion_warning, steps_for
from webapp.play.errors import EditedMeanwhile
from webapp.play.paths import Missing, excerpt, rebuilt, slot, value_at
from webapp.rules import soundness
from webapp.rules.action import Action
from webapp.rules.refusal import Refusal
from webapp.rules.table import Table
from webapp.rules.turn import Outcome
from webapp.rules.values import Id, Limit, between, record
from webapp.store.documents import Document

Dotted = Annotated[str, Limit(min_length=1, max_length=300)]


def _reach(root: Document, dotted: str) -> tuple[Any, str]:
    """What holds the value, and the value's key in it."""
    *above, key = dotted.split(".")
    if key == "id" or dotted.split(".")[0].strip().lower() == "characters":
        raise Refusal(f"“{dotted}” cannot be set by hand.", "G6")
    return value_at(root, above), key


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
            raise Refusal(f"There is no “{missing}” there: it may have been removed.", "G6") from None
        edited = rebuilt(table, draft)
        result = soundness.settled(edited)
        # What the edit leaves unsupported is dropped, but a value that was itself asked for must fit.
        asked = [[*start, *path.split(".")] for path in self.paths]
        if any(change["path"] in asked for change in changes.between(edited, result)):
            soundness.check(edited)
        soundness.check(result)
        made = changes.between(table, result)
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
        now = {path: value_at(root, path.split(".")) for path in self.was}
        if theirs := {p: value for p, value in now.items() if value not in (self.was[p], self.set.get(p, self.was[p]))}:
            raise EditedMeanwhile(theirs)
        for path, value in self.set.items():
            parent, key = _reach(root, path)
            parent[key if isinstance(parent, dict) else slot(parent, key)] = value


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
class Reorder(HandEdit):
    do: ClassVar[str] = "reorder"
    path: Dotted
    by: Annotated[int, between(-500, 500)]

    @property
    def paths(self) -> list[str]:
        return [self.path]

    def change(self, root: Document) -> None:
        parent, key = _reach(root, self.path)
        if not isinstance(parent, list):
            raise Refusal(f"“{self.path}” is not in a list.", "G6")
        index = slot(parent, key)
        parent.insert(max(0, index + self.by), parent.pop(index))
