"""Players' rights. Each move says who may make it, and each field who may edit it. Nothing here holds the GM back."""

from webapp.engine.action import Action
from webapp.engine.refusal import Forbidden, only_gm
from webapp.engine.sheet import Character, Waiting
from webapp.engine.values import find
from webapp.play.visibility import View
from webapp.store.entries import Entry
from webapp.store.seats import Seat

THE_GM = "*"
"""Among those for whom an entry acted, it stands for nobody that a player plays, so only the GM can undo it."""


def require_gm(seat: Seat, what: str = "do that") -> None:
    if not seat.is_gm:
        raise only_gm(what)


def refuse_watcher(seat: Seat) -> None:
    if seat.watches:
        raise Forbidden("This seat only watches. It cannot act, or play a character.")


def may_answer(view: View, who: Character, waiting: Waiting) -> bool:
    return view.seat.is_gm or (who.id in view.mine and not waiting.gm_answers)


def may_dismiss(seat: Seat, who: Character, waiting: Waiting) -> bool:
    plays = who.is_pc and who.id in seat.plays
    return seat.is_gm or waiting.sender == seat.id or (plays and waiting.is_stranded(who))


def may_undo(seat: Seat, entry: Entry) -> bool:
    """A player's own entries are theirs to undo for as long as they play the characters that they acted for."""
    return seat.is_gm or (entry.seat_id == seat.id and entry.acted_for.issubset(seat.plays))


def authorise(view: View, action: Action) -> frozenset[str]:
    """Refuse what is not this seat's to do. Returns the characters for whom the action must wait."""
    if view.seat.is_gm:
        return frozenset()
    refuse_watcher(view.seat)
    if action.gm_only:
        raise only_gm()
    for id in action.subjects:
        view.known(id)
    return action.authorise(view)


def check_dismissal(seat: Seat, who: Character, id: str) -> None:
    """Takes the real sheet, which the seat may not see. If it may not, a wrong id is refused like another's."""
    waiting = find(who.waiting, id)
    if not (may_dismiss(seat, who, waiting) if waiting else seat.is_gm or who.shown_to_players == "everything"):
        raise Forbidden("You can dismiss only what you sent.")
