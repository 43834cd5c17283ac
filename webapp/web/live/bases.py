"""What a section may rest on. One that shows more than its basis stands for would go stale."""

from collections.abc import Hashable

from webapp.web.live.sections import Basis, Drawing


def in_outline(drawing: Drawing, *more: Hashable) -> Basis:
    """For a frame, which says who stands where and leaves the rest to the sections inside it."""
    return Basis(drawing.view.seat.id, (drawing.outline, *more))


def with_own_turn(drawing: Drawing, *more: Hashable) -> Basis:
    """The outline, the round, and who is up if the seat plays them."""
    view = drawing.view
    turns = view.table.turns
    return in_outline(drawing, turns.round, turns.now in view.mine and turns.now, *more)


def on_everything(drawing: Drawing, *more: Hashable) -> Basis:
    return in_outline(drawing, drawing.view.stamps.everything, *more)


def about(drawing: Drawing, ids: tuple[str, ...], *more: Hashable) -> Basis:
    """For what shows these characters alone. `more` stands for all that it shows of them beyond the outline.

    The players who play none of them share one drawing.
    """
    view = drawing.view
    # While something is under way on the table, a seat may have a sealed choice there.
    if view.seat.is_gm or view.table.is_mid_play or not view.mine.isdisjoint(ids):
        return Basis(view.seat.id, (drawing.outline, *more), ids)
    return Basis("", (view.stamps.outline, *more), ids)
