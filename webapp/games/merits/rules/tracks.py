"""M1, M2 and M12: marking, burning and restoring boxes, and what the last one costs."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, ClassVar

from webapp.engine.action import OnGroup, OnOne
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character
from webapp.engine.steps import counted
from webapp.engine.values import Amount, Id, Item, between, find, is_made_up, record, swapped
from webapp.games.merits.rules.part import Merit, Merits


def pick(who: Character, items: Iterable[Item], noun: str, id: str) -> Item:
    if item := find(items, id):
        return item
    refusal = Refusal(f"{who.name} no longer has that {noun}.")
    if not is_made_up(id):
        refusal.for_scripts = f"{who.name} has no {noun} “{id}”."
    raise refusal


def merit_of(who: Character, id: str) -> Merit:
    return pick(who, Merits.of(who).tracks, "merit", id)


def usable(who: Character, id: str) -> Merit:
    merit = merit_of(who, id)
    if not merit.open:
        raise Refusal(f"{who.name}'s {merit.name} has no open box, so it cannot be used.", "M1")
    return merit


def put_merit(draft: Draft, who: Character, merit: Merit, by_stress: bool = False) -> None:
    """Store a merit's new boxes, and apply M12 if the last open box has gone or one has come back."""
    before = Merits.of(draft.characters[who.id])
    after = Merits.of(draft.change_part(who, Merits, tracks=swapped(before.tracks, merit)))
    if before.open_boxes and not after.open_boxes:
        _fall(draft, who, after, by_stress)
    elif after.state == "defeated" and after.open_boxes > before.open_boxes:
        draft.change_part(who, Merits, state="active")
        draft.say(who, f"With a box open, {who.name} is active again.", "M12")


def _fall(draft: Draft, who: Character, merits: Merits, by_stress: bool) -> None:
    if not who.is_pc:
        draft.say(who, f"That was the last open box: {who.name} is defeated.", "M12")
        draft.change_part(who, Merits, state="defeated")
        return
    state = "unstable" if by_stress else "dead"
    draft.say(who, f"That was the last open box: {who.name} is {state}, and every merit burns.", "M12")
    draft.warnings.append(f"This takes {who.name}'s last open box, and leaves them {state}.")
    ashes = (m if m.holds_doses else replace(m, marked=0, burned=m.boxes) for m in merits.tracks)
    draft.change_part(who, Merits, state=state, tracks=tuple(ashes))


def mark(draft: Draft, who: Character, merit: Merit, by: int, by_stress: bool = False) -> None:
    moved = max(-merit.marked, min(by, merit.open))
    if not moved:
        draft.say(who, f"{who.name}'s {merit.name} has no {'open' if by > 0 else 'marked'} box.", "M2")
        return
    merit = replace(merit, marked=merit.marked + moved)
    done = f"{'marks' if moved > 0 else 'clears'} {counted(abs(moved), 'box')}"
    spent = "" if merit.open else " With no box open, it cannot be used."
    draft.say(who, f"{who.name} {done} of {merit.name}: {merit.marked} of {merit.boxes} marked.{spent}", "M2")
    put_merit(draft, who, merit, by_stress)


@record
class Mark(OnOne):
    do: ClassVar[str] = "mark"
    is_quiet: ClassVar[bool] = True
    merit: Id
    by: Annotated[int, between(-999, 999)]

    def apply(self, draft: Draft) -> None:
        who = draft.in_play(self.who, Merits)
        if not self.by:
            raise Refusal("“by” cannot be 0: give the boxes to mark, or a negative number to clear.", "M2")
        mark(draft, who, merit_of(who, self.merit), self.by)


@record
class Burn(OnOne):
    do: ClassVar[str] = "burn"
    merit: Id
    by: Amount

    def apply(self, draft: Draft) -> None:
        who = draft.in_play(self.who, Merits)
        merit = merit_of(who, self.merit)
        if merit.burned == merit.boxes:
            draft.say(who, f"{who.name}'s {merit.name} has no box left to burn.", "M2")
            return
        burned = min(merit.boxes, merit.burned + self.by)
        done = f"burns {counted(burned - merit.burned, 'box')} of {merit.name}"
        draft.say(who, f"{who.name} {done}: {burned} of {merit.boxes} burned.", "M2")
        put_merit(draft, who, replace(merit, burned=burned, marked=min(merit.marked, merit.boxes - burned)))


@record
class Restore(OnOne):
    do: ClassVar[str] = "restore"
    gm_only: ClassVar[bool] = True
    merit: Id

    def apply(self, draft: Draft) -> None:
        who = draft.character(self.who, Merits)
        merit = merit_of(who, self.merit)
        if not merit.burned:
            raise Refusal(f"{who.name}'s {merit.name} has no burned box.", "M2")
        draft.say(who, f"{who.name}'s {merit.name} is restored: {counted(merit.burned, 'box')} open again.", "M2")
        put_merit(draft, who, replace(merit, burned=0))
        merits = Merits.of(draft.characters[who.id])
        if merits.state not in ("dead", "unstable"):
            return
        if left := sum(bool(each.burned) for each in merits.harmable):
            draft.say(who, f"{who.name} is still {merits.state}, with {counted(left, 'merit')} to restore.", "M12")
        else:
            draft.change_part(who, Merits, state="active")
            draft.say(who, f"Every merit is restored: {who.name} is no longer {merits.state}.", "M12")


@record
class ClearMarks(OnGroup):
    """Every mark after a fight. Spent doses stay spent."""

    do: ClassVar[str] = "clear_marks"

    def apply(self, draft: Draft) -> None:
        for who in self.each(draft, Merits):
            marked = [merit for merit in Merits.of(who).harmable if merit.marked]
            boxes = counted(sum(merit.marked for merit in marked), "marked box")
            draft.say(who, f"{who.name} clears {boxes}." if marked else f"{who.name} has no marks to clear.", "M2")
            for merit in marked:
                put_merit(draft, who, replace(merit, marked=0))
