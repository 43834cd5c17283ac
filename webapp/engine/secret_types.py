"""R1: a house type that comes with a foe whom the players cannot see is kept from them too."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from webapp.engine import references
from webapp.engine.draft import Draft
from webapp.engine.fields import Audience
from webapp.engine.settings import Settings
from webapp.engine.steps import Step
from webapp.engine.table import Table


def _mark(rule: str, kind: Any) -> str:
    """Two games may each have a type of one name, so the mark also says which house rule lists it."""
    return f"{rule}:{getattr(kind, 'name', '')}"


def _lists(settings: Settings) -> dict[str, tuple[Any, ...]]:
    return {rule: value for rule, value in vars(settings).items() if isinstance(value, tuple)}


def _marks(settings: Settings) -> list[str]:
    return [_mark(rule, kind) for rule, kinds in _lists(settings).items() for kind in kinds if hasattr(kind, "name")]


def _only(table: Table, secret: bool) -> Settings:
    """The house rules with only the secret types, or with only the others."""
    marks = set(table.secret_types).intersection(_marks(table.settings))
    lists: dict[str, Any] = {
        rule: tuple(kind for kind in kinds if (_mark(rule, kind) in marks) == secret)
        for rule, kinds in _lists(table.settings).items()
    }
    return replace(table.settings, **lists)


def without_secret_types(table: Table) -> Table:
    return replace(table, settings=_only(table, secret=False)) if table.secret_types else table


def keep_secret(draft: Draft, before: Settings, first_step: int) -> None:
    """Marks the types that are new since `before`, and keeps for the GM what was announced from that step on."""
    known = {*_marks(before), *draft.table.secret_types}
    new = (mark for mark in _marks(draft.settings) if mark not in known)
    draft.table = replace(draft.table, secret_types=(*draft.table.secret_types, *new))
    draft.steps[first_step:] = for_the_gm(draft.steps[first_step:])


def for_the_gm(steps: Iterable[Step]) -> tuple[Step, ...]:
    """What is said of a character is already as secret as they are."""
    return tuple(step if step.about else replace(step, audience=Audience.GM) for step in steps)


def after_edit(before: Table, edited: Table) -> Table | None:
    """The table with each renamed type as secret as it was, or None if the edit has changed no secret type."""
    old, new = _lists(before.settings), _lists(edited.settings)
    touched = [
        _mark(rule, kind)
        for rule, kinds in old.items()
        for kind in kinds
        if _mark(rule, kind) in before.secret_types and kind not in new[rule]
    ]
    if not touched:
        return None
    had, has = set(_marks(before.settings)), set(_marks(edited.settings))
    in_place = {_mark(rule, a): _mark(rule, b) for rule in old for a, b in zip(old[rule], new[rule], strict=False)}
    renamed = {mark: in_place[mark] for mark in touched if mark not in has and in_place.get(mark, mark) not in had}
    marks = (renamed.get(mark, mark) for mark in edited.secret_types)
    return replace(edited, secret_types=tuple(mark for mark in marks if mark in has))


def upkeep(draft: Draft) -> None:
    """The players learn of a type once someone in their sight needs it."""
    table = draft.table
    if not table.secret_types:
        return
    secret, public = _only(table, secret=True), _only(table, secret=False)
    for who in table.characters:
        if who.is_in_sight:
            public, told = references.with_types_for(who, secret, public)
            draft.steps += (Step(text, "G6", Audience.EVERYONE) for text in told)
    still = set(_marks(secret)).difference(_marks(public))
    if gone := [mark.partition(":")[2] for mark in table.secret_types if mark not in still]:
        draft.steps += (Step(f"The type “{name}” is no longer a secret.", "R1") for name in gone)
        draft.table = replace(table, secret_types=tuple(mark for mark in table.secret_types if mark in still))
