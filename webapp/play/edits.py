"""G6: setting any stored value by hand. A path is dotted, and picks from a list by id."""

import re
from collections.abc import Callable
from dataclasses import field, replace
from functools import cache
from typing import Annotated, Any, ClassVar

from webapp.engine import invariants, references
from webapp.engine.action import Action, Player
from webapp.engine.audiences import is_guarded
from webapp.engine.draft import Outcome
from webapp.engine.fields import Audience, Place, place_of, set_by_moves
from webapp.engine.refusal import Refusal, only_gm
from webapp.engine.settings import Settings
from webapp.engine.steps import Step, titled
from webapp.engine.table import Table
from webapp.engine.values import Id, Limit, NotEmpty, between, is_made_up, record, swapped
from webapp.play import changes
from webapp.play.edit_steps import deletion_warning, steps_for
from webapp.play.errors import EditedMeanwhile
from webapp.play.given import taken_in
from webapp.play.paths import MAX_PATH, Missing, excerpt, loosely, reach, rebuilt, slot, value_at
from webapp.store.coercion import folded, quoted
from webapp.store.documents import Document
from webapp.store.entries import Change

Dotted = Annotated[str, Limit(min_length=1, max_length=MAX_PATH)]


def _keys(dotted: str) -> list[str]:
    return [folded(key) for key in dotted.split(".")]


def _check_path(start: Place, dotted: str) -> None:
    keys = _keys(dotted)
    if start.at(keys[0]).own.by_moves:
        raise Refusal(f"“{keys[0]}” changes only through play, so an edit cannot set it or name it.", "G6")
    if any(key != "id" and start.at(*keys[:n]).derives(key) for n, key in enumerate(keys)):
        raise Refusal(f"{quoted(dotted)} follows from other values, and cannot be set by hand.", "G6")


def _reach(root: Document, dotted: str, loose: Callable[[str], str] = loosely) -> tuple[Any, str]:
    """What holds a value that may be changed, and the value's key in it."""
    if _keys(dotted)[0] == "characters":
        raise Refusal("To change a character by hand, give their id as “who”.", "G6")
    parent, key = reach(root, dotted, loose)
    if key == "id" and isinstance(parent, dict):
        raise Refusal("An id cannot be changed, since the log goes by it.", "G6")
    return parent, key


def _on_sheets(table: Table, who: str | None, mend: Callable[[Table], Table]) -> Table:
    """An edit to one sheet mends only that one, and so never touches another player's or a hidden foe's."""
    if who is None:
        return mend(table)
    sheet = mend(table.with_only(table.character(who))).character(who)
    return replace(table, characters=swapped(table.characters, sheet))


def _check(table: Table, who: str | None) -> None:
    invariants.check(table.with_only(table.character(who)) if who else table)


def _steps_after_renaming(before: Table, edited: Table, dropped: list[Change]) -> tuple[Step, ...]:
    """One step for each sheet that follows, however many of its values do."""
    to_table = changes.between(replace(before, characters=edited.characters), edited)
    followers = edited.changed_from(before)
    sheets = (Step(f"{who.name}'s sheet now has the new name.", "G6", Audience.SHEET, (who.id,)) for who in followers)
    return (*steps_for(to_table + dropped, edited, ()), *sheets)


@record
class HandEdit(Action):
    is_quiet: ClassVar[bool] = True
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

    def renamed_from(self, before: Settings, after: Settings) -> Settings:
        """The house rules to compare with, in which a name that now stands in another's place is its new name."""
        return after

    def authorise(self, player: Player) -> frozenset[str]:
        player.require_own(self.subjects)
        if not self.who:
            raise only_gm("change the table")
        for keys in map(_keys, self.paths):
            for place in place_of(player.table.book.character).along(keys):
                if is_guarded(place.own) and not place.own.players_may:
                    raise only_gm(f"set “{place.own.name}” by hand")
        return frozenset()

    def outcome(self, table: Table) -> Outcome:
        for path in self.paths:
            _check_path(place_of(table.book.character if self.who else type(table)), path)
        start = ["characters", table.character(self.who).id] if self.who else []
        draft = excerpt(table, self.subjects)
        # However a path is spelt, it cannot reach these.
        aside = {name: draft.pop(name) for name in set_by_moves(type(table))}
        try:
            self.change(value_at(draft, start))
        except Missing as missing:
            lack = "That is no longer" if is_made_up(str(missing)) else f"There is no {quoted(missing)}"
            raise Refusal(f"{lack} there: it may have been removed.", "G6") from None
        edited, renames = rebuilt(table, draft | aside), tuple[Step, ...]()
        if self.who:
            edited = _on_sheets(edited, self.who, references.respelt)
        else:
            for game in table.book.games.values():
                game.check_new_settings(table.settings, edited.settings)
            edited, renames = references.carried(self.renamed_from(table.settings, edited.settings), edited)
        was = table.character(self.who) if self.who else None
        result = _on_sheets(edited, self.who, lambda each: invariants.settled(each, was))
        # What the edit leaves unsupported is dropped, but a value that was itself asked for must fit.
        asked = tuple(folded(".".join([*start, path, ""])) for path in self.paths)
        dropped = changes.between(edited, result)
        unfit = any(folded(".".join([*change["path"], ""])).startswith(asked) for change in dropped)
        _check(edited if unfit else result, self.who)
        if renames:
            return Outcome(result, renames + _steps_after_renaming(table, edited, dropped))
        made = changes.between(table, result)
        if unfit and not made and any(change.get("before") for change in dropped):
            raise Refusal("That value has no meaning on the sheet as it stands, so it cannot be kept.", "G6")
        return Outcome(result, steps_for(made, table, self.subjects), warning=deletion_warning(made, table))


@record
class Edit(HandEdit):
    do: ClassVar[str] = "edit"
    set: Annotated[dict[Dotted, Any], NotEmpty("there is nothing to change", max_length=100)]
    was: Annotated[dict[Dotted, Any], Limit(max_length=100)] = field(default_factory=dict)
    """What the editor last saw. If a value has since become something else, nothing is set."""

    @property
    def paths(self) -> list[str]:
        return list(self.set | self.was)

    def renamed_from(self, before: Settings, after: Settings) -> Settings:
        """A list that is set whole is another list, whatever stands where."""
        whole = {".".join(map(folded, path.split("."))) for path in self.set}
        lists = (name for name in vars(after) if whole & {"settings", f"settings.{name}"})
        return replace(before, **{name: getattr(after, name) for name in lists})

    def change(self, root: Document) -> None:
        values, loose = taken_in(self.set), cache(loosely)
        now = {path: self._now(root, path) for path in self.was}
        if theirs := {p: value for p, value in now.items() if value not in (self.was[p], self.set.get(p, self.was[p]))}:
            raise EditedMeanwhile(theirs)
        for path, value in values.items():
            parent, key = _reach(root, path, loose)
            if isinstance(parent, dict):
                parent[key] = value
            else:
                old = parent[index := slot(parent, key)]
                keeps_id = isinstance(value, dict) and isinstance(old, dict) and "id" in old
                parent[index] = value | {"id": key} if keeps_id else value

    def _now(self, root: Document, path: str) -> Any:
        """A key that is not there is as good as any empty value."""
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
        items.append(taken_in({self.to: self.item})[self.to])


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

    def outcome(self, table: Table) -> Outcome:
        try:
            return super().outcome(table)
        except Refusal as refusal:
            if refusal.rule or abs(self.by) > 1:
                raise
        # The number is there and the step does not fit, as when a second tap follows one that reached the end.
        owner = f"{table.character(self.who).name}'s" if self.who else "The"
        what, end = titled(self.path.rpartition(".")[2]), "high" if self.by > 0 else "low"
        raise Refusal(f"{owner} {what} is already as {end} as it goes.", "G6")

    def change(self, root: Document) -> None:
        parent, key = _reach(root, self.path)
        if type(number := parent[slot(parent, key)]) is not int:
            raise Refusal(f"“{self.path}” is not a number.", "G6")
        parent[key] = number + self.by
