"""What a section may rest on. One that shows more than its basis stands for would go stale."""

from collections.abc import Hashable

from webapp.engine.sheet import Character
from webapp.play.visibility import Glimpse
from webapp.web.live.sections import Basis, Drawing


def _standing(who: Character | Glimpse) -> Hashable:
    if isinstance(who, Glimpse):
        return who.id, who.name, who.portrait, who.inert, who.faring
    placed = (who.kind, who.shown, who.benched, who.encounter, who.inert, bool(who.waiting))
    return who.id, who.name, who.portrait, *placed, *[(key, part.state) for key, part in who.parts.items()]


def _outline(drawing: Drawing) -> int:
    view = drawing.view
    stamps, in_scene = view.stamps, {who.id for who in view.everyone}
    return hash((stamps[""], *[_standing(who) if who.id in in_scene else stamps[who.id] for who in view.cast]))


def outline(drawing: Drawing) -> int:
    """It stands for the table but for its sheets, and for who is there: their names, sides, parts and states."""
    return drawing.once(_outline)


def in_outline(drawing: Drawing, *more: Hashable) -> Basis:
    """For a frame, which says who stands where and leaves the rest to the sections inside it."""
    seat = drawing.view.seat
    return Basis(seat.id, (outline(drawing), seat.plays, *more))


def about(drawing: Drawing, id: str, *others: str, more: Hashable = None) -> Basis:
    """For what shows one sheet, and these others in outline. Those who do not play any of them share it."""
    view = drawing.view
    seat, ids = view.seat, (id, *others)
    # While something is under way on the table, a seat may have a sealed choice there.
    audience = seat.id if seat.is_gm or drawing.once(is_mid_play) else tuple([each in view.mine for each in ids])
    return Basis(audience, (outline(drawing), view.stamps[id], seat.plays if audience == seat.id else (), more), ids)


def on_everything(drawing: Drawing) -> Basis:
    return in_outline(drawing, hash(tuple(drawing.view.stamps.values())))


def is_mid_play(drawing: Drawing) -> bool:
    return drawing.view.table.is_mid_play
