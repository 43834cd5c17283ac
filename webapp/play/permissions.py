"""Players' rights. Nothing here holds the GM back."""

from collections.abc import Iterable

from webapp.engine.action import Action, Hit
from webapp.engine.cast import AddCharacter
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character, Waiting
from webapp.engine.values import find
from webapp.engine.waiting import Answer, Dismiss, is_stranded
from webapp.games.merits.rules.harm import Harm
from webapp.games.merits.rules.injuries import Invoke
from webapp.games.merits.rules.poisons import Antidote, Dose
from webapp.games.pulp.rules.defeat import Defeat
from webapp.games.pulp.rules.part import WaitingSacrifice
from webapp.games.pulp.rules.sacrifice import Sacrifice
from webapp.play.edits import HandEdit
from webapp.play.errors import Forbidden
from webapp.play.visibility import Glimpse, View
from webapp.store.coercion import folded
from webapp.store.entries import Entry
from webapp.store.seats import Seat

_GM_FIELDS = frozenset({"state", "kind", "shown", "gm_notes", "xp", "impairs", "waiting"})


def require_gm(seat: Seat, what: str = "do that") -> None:
    if not seat.is_gm:
        raise Forbidden(f"Only the GM can {what}.")


def may_answer(view: View, who: Character, waiting: Waiting) -> bool:
    return view.seat.is_gm or (who.id in view.mine and not isinstance(waiting, WaitingSacrifice))


def may_dismiss(seat: Seat, who: Character, waiting: Waiting) -> bool:
    plays = who.is_pc and who.id in seat.plays
    return seat.is_gm or waiting.sender == seat.id or (plays and is_stranded(who, waiting))


def may_undo(seat: Seat, entry: Entry) -> bool:
    """A player's own entries are theirs to undo for as long as they play the characters that they acted for."""
    return seat.is_gm or (entry.seat_id == seat.id and entry.acted_for.issubset(seat.plays))


def require_own(view: View, ids: Iterable[str]) -> None:
    for who in map(view.known, ids):
        if who.id not in view.mine:
            raise Forbidden(f"You do not play {who.name}, so that is not yours to do.")


def _require_open_sheet(view: View, ids: Iterable[str]) -> None:
    for who in map(view.known, ids):
        if isinstance(who, Glimpse):
            raise Refusal(f"You cannot see {who.name}'s sheet, so you cannot name anything on it.")


def authorise(view: View, action: Action) -> frozenset[str]:
    """Refuse what is not this seat's to do. Returns the characters for whom the action must wait."""
    if view.seat.is_gm:
        return frozenset()
    if action.gm_only:
        require_gm(view.seat)
    others = frozenset(view.known(id).id for id in action.subjects) - view.mine
    if isinstance(action, Defeat | Answer) and action.impair:
        require_gm(view.seat, "pick an Impairment")
    match action:
        case Hit():
            _check_hit(view, action, others)
            return others
        case Dose():
            if not action.merit:
                require_gm(view.seat, "poison someone without a vial")
            require_own(view, [action.giver])
            return others
        case Antidote():
            require_own(view, [action.giver])
            _require_open_sheet(view, others)
        case Invoke(own=False):
            _require_open_sheet(view, others)
        case Answer():
            _check_answer(view, action)
        case Dismiss():
            pass  # It goes by who sent it: see `check_dismissal`.
        case _:
            require_own(view, action.subjects)
            _check_by_hand(view.seat, action)
    return frozenset(action.subjects if isinstance(action, Sacrifice) else ())


def _check_hit(view: View, hit: Hit, others: frozenset[str]) -> None:
    for id in others:
        if hit.choice(id).made:
            raise Forbidden(f"How {view.known(id).name} takes a hit is not your choice: send it without one.")
    if isinstance(hit, Harm) and hit.target:
        _require_open_sheet(view, hit.who)


def _check_answer(view: View, action: Answer) -> None:
    require_own(view, action.subjects)
    who = view.table.character(action.who)
    if (waiting := find(who.waiting, action.waiting)) and not may_answer(view, who, waiting):
        require_gm(view.seat, "agree to a Sacrifice")


def check_dismissal(seat: Seat, who: Character, id: str) -> None:
    """Takes the real sheet, which the seat may not see. If it may not, a wrong id is refused like another's."""
    waiting = find(who.waiting, id)
    if not (may_dismiss(seat, who, waiting) if waiting else seat.is_gm or who.shown_to_players == "everything"):
        raise Forbidden("You can dismiss only what you sent.")


def _check_by_hand(seat: Seat, action: Action) -> None:
    if isinstance(action, AddCharacter):
        check_edited(seat, Character(name=action.character.name), action.character)
        if action.count > 1:
            require_gm(seat, "make copies")
    if isinstance(action, HandEdit):
        if not action.who:
            require_gm(seat, "change the table")
        for keys in ([folded(key) for key in path.split(".")] for path in action.paths):
            # A merit's id may be any word, so only the places where these fields stand are looked at.
            fields = {*keys[:2], *(keys[3:] if keys[1:2] == ["conditions"] else ())}
            for field in fields & _GM_FIELDS:
                require_gm(seat, f"set “{field}” by hand")


def _guarded(who: Character) -> dict[str, object]:
    merits, pulp = who.merits, who.pulp
    return {
        "set what kind of character this is": (who.kind, who.shown),
        "write the GM's notes": who.gm_notes,
        "change a sheet's state": (merits and merits.plight, pulp and pulp.plight),
        "change experience": pulp.xp if pulp else 0,
        "take away or add what waits": who.waiting,
    }


def check_edited(seat: Seat, before: Character, after: Character) -> None:
    """However an edit was put, it may not have changed what only the GM can."""
    was = _guarded(before)
    for what, value in _guarded(after).items():
        if value != was[what]:
            require_gm(seat, what)
    for merit in before.merits.tracks if before.merits else ():
        now = find(after.merits.tracks, merit.id) if after.merits else None
        if (now.burned if now else 0) < merit.burned:
            require_gm(seat, "take a burn away")
    for name, suffered in after.pulp.conditions.items() if after.pulp else ():
        earlier = before.pulp.conditions.get(name) if before.pulp else None
        if suffered.impairs != (earlier.impairs if earlier else None):
            require_gm(seat, "pick an Impairment")
