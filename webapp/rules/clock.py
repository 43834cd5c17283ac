"""C: scenes, rests, nights, sessions and chapters."""

from dataclasses import replace
from typing import ClassVar

from webapp.rules.action import Move
from webapp.rules.merits import clock as merits
from webapp.rules.moments import Moment
from webapp.rules.pulp import clock as pulp
from webapp.rules.refusal import Refusal
from webapp.rules.turn import Turn
from webapp.rules.values import record


def pass_time(turn: Turn, moment: Moment) -> None:
    in_play = [character for character in turn.characters.values() if not character.out_of_play]
    for who in in_play:
        if "dying" in who.states:
            raise Refusal(f"{who.name} is dying: the GM must rule on that before time moves.", "P7")
    for who in in_play:
        for waiting in who.waiting:
            turn.say(who, f"Still waiting for {who.name}: {waiting.label}.", "G3")
    merits.pass_time(turn, moment, [who for who in in_play if who.merits])
    pulp.pass_time(turn, moment, [who for who in in_play if who.pulp])


def _count(turn: Turn, *counters: str) -> None:
    clock = turn.table.clock
    advanced = replace(clock, **{name: getattr(clock, name) + 1 for name in counters})
    turn.table = replace(turn.table, clock=advanced)


@record
class ClockMove(Move):
    gm_only: ClassVar[bool] = True


@record
class Scene(ClockMove):
    do: ClassVar[str] = "scene"
    continuing: bool = False

    def apply(self, turn: Turn) -> None:
        _count(turn, "scene")
        if self.continuing:
            turn.announce(f"Scene {turn.table.clock.scene} carries the same conflict to a new place.", "C2")
        else:
            turn.announce(f"Scene {turn.table.clock.scene} begins afresh.", "C1")
        pass_time(turn, Moment.CONTINUING_SCENE if self.continuing else Moment.FRESH_SCENE)


@record
class Rest(ClockMove):
    do: ClassVar[str] = "rest"

    def apply(self, turn: Turn) -> None:
        turn.announce("Everyone rests.", "C3")
        pass_time(turn, Moment.REST)


@record
class Night(ClockMove):
    do: ClassVar[str] = "night"

    def apply(self, turn: Turn) -> None:
        turn.announce("A night passes.", "C4")
        pass_time(turn, Moment.NIGHT)


@record
class NewSession(ClockMove):
    do: ClassVar[str] = "new_session"

    def apply(self, turn: Turn) -> None:
        _count(turn, "session")
        turn.announce(f"Session {turn.table.clock.session} begins.", "C5")
        pass_time(turn, Moment.NEW_SESSION)


@record
class EndChapter(ClockMove):
    do: ClassVar[str] = "end_chapter"

    def apply(self, turn: Turn) -> None:
        turn.announce(f"Chapter {turn.table.clock.chapter} ends.", "C6")
        _count(turn, "chapter", "scene")
        pass_time(turn, Moment.CHAPTER_END)
