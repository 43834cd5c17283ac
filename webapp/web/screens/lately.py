"""The dashboard's last few entries. A seat's are remembered, so that a new one needs no reading of the others."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from webapp.engine.action import Action
from webapp.engine.clock import NewSession
from webapp.play import log
from webapp.play.actions import actions_in
from webapp.play.log import Line
from webapp.play.visibility import View
from webapp.web.http.access import cache_for, host
from webapp.web.live.sections import Drawing
from webapp.web.screens.headlines import LATELY_READ, Run, is_news, runs_in

LATELY_SHOWN = 7
CACHE_BYTES = 8 * 2**20
# What a line or a step costs in memory, beyond its words.
_BYTES_EACH = 500


class _Read(NamedTuple):
    revision: int
    outline: Hashable
    """What a seat may read of the log changes only with this."""
    lines: list[Line]


def _weight(lines: Sequence[Line]) -> int:
    told = [each for line in lines for each in (*line.steps, *line.headlines)]
    return _BYTES_EACH * (1 + len(lines) + len(told)) + sum([len(each.text) for each in told])


def _lines(drawing: Drawing) -> list[Line]:
    view, moment, cache = drawing.view, drawing.moment, cache_for(__name__, CACHE_BYTES)
    known: _Read | None = cache.get(key := (view.seat.table_id, view.seat.id))
    lines = None
    if known and known.outline == drawing.outline:
        if known.revision == view.revision:
            return known.lines
        if moment and moment.since == known.revision and (new := moment.lines_for(view.seat)) is not None:
            lines = (new + known.lines)[:LATELY_READ]
    if lines is None:
        lines = log.read(host(), view.seat, view.revision + 1, most=LATELY_READ, news=True)
    cache.put(key, _Read(view.revision, drawing.outline, lines), _weight(lines))
    return lines


def _session_just_ended(view: View, runs: Sequence[Run]) -> int | None:
    """The last session, for as long as the start of this one is among these entries."""
    began = any(line.action == NewSession.do and not line.undone for run in runs for line in run.lines)
    return view.table.clock.session - 1 if began and view.seat.is_gm else None


def lately(drawing: Drawing) -> dict[str, object]:
    lines, kinds = _lines(drawing), actions_in(host().book)
    lasting = [
        line for line in lines[1:] if not kinds.get(line.action, Action).is_passing or any(map(is_news, line.headlines))
    ]
    runs = list(runs_in(lines[:1] + lasting))[:LATELY_SHOWN]
    return {"runs": runs, "ended": _session_just_ended(drawing.view, runs)}
