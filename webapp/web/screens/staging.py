"""What the shared screen has room for: who stands on each side, and what is told between them."""

from dataclasses import dataclass
from itertools import takewhile

from webapp.engine.headlines import TIME, TURN
from webapp.engine.sheet import FARING
from webapp.play import log
from webapp.play.log import Line
from webapp.play.visibility import View
from webapp.web.http.access import host
from webapp.web.screens.headlines import LATELY_READ, Account, account_of, is_news
from webapp.web.screens.sides import Known

MOST_IN_A_COLUMN = 10
MOST_ON_A_SIDE = 2 * MOST_IN_A_COLUMN
MOST_NOT_TO_SPLIT = 3
MOST_ASIDES = 2


@dataclass(frozen=True)
class Flank:
    cast: list[Known]
    more: int
    """How many there was no room for."""

    @property
    def is_wide(self) -> bool:
        return len(self.cast) > MOST_IN_A_COLUMN


def _flank(cast: list[Known], up: str | None) -> Flank:
    """The fallen give up their places first, and whoever is up never does."""
    if len(cast) <= MOST_ON_A_SIDE:
        return Flank(cast, 0)
    ranked = sorted(cast, key=lambda who: (who.id != up, who.faring not in FARING))
    kept = {who.id for who in ranked[: MOST_ON_A_SIDE - 1]}
    return Flank([who for who in cast if who.id in kept], len(cast) - len(kept))


def flanks(view: View) -> list[Flank]:
    """Heroes on the left and foes on the right, where the fallen keep their places. One side alone has both."""
    everyone = list(view.everyone)
    left, right = ([who for who in everyone if who.is_pc == is_pc] for is_pc in (True, False))
    if not (left and right) and len(everyone) > MOST_NOT_TO_SPLIT:
        half = (len(everyone) + 1) // 2
        left, right = everyone[:half], everyone[half:]
    return [_flank(cast, view.table.turns.now) for cast in (left, right)]


def is_fighting(view: View) -> bool:
    return bool(view.table.turns.round) or view.table.is_mid_play


@dataclass(frozen=True)
class Story:
    entry: int
    moment: Account | None
    """The latest roll, reveal or news, which has the middle of the screen."""
    asides: dict[int, Account]
    """By entry and newest first: what has happened since, and then this scene's earlier moments."""


def _is_a_moment(line: Line) -> bool:
    return any(each.data or is_news(each) for each in line.headlines)


def _is_an_aside(line: Line) -> bool:
    return any(each.kind != TURN.key for each in line.headlines)


def _moves_the_clock(line: Line) -> bool:
    return any(each.kind == TIME.key for each in line.headlines)


def story_of(view: View, after: int) -> Story:
    """It leaves out what has been undone, and has no moment from the entries up to `after`."""
    read = log.read(host(), view.seat, view.revision + 1, most=LATELY_READ, news=True)
    lines = [line for line in read if not (line.undone or line.takes_back)]
    lines = lines[: len(list(takewhile(lambda line: not _moves_the_clock(line), lines))) + 1]
    entry = next((line.entry for line in lines if line.entry > after and _is_a_moment(line)), 0)
    worth_telling = (line for line in lines if _is_a_moment(line) or (line.entry > entry and _is_an_aside(line)))
    told = {line.entry: account for line in worth_telling if (account := account_of(line.steps, line.headlines))}
    moment = told.pop(entry, None)
    return Story(entry, moment, dict(list(told.items())[:MOST_ASIDES]))
