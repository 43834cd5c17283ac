"""C: scenes, rests, nights, sessions and chapters."""

from dataclasses import replace
from enum import Enum, auto
from typing import ClassVar

from webapp.engine.action import Move
from webapp.engine.draft import Draft
from webapp.engine.fields import Audience
from webapp.engine.headlines import TIME
from webapp.engine.steps import Echo, sentence
from webapp.engine.table import Title
from webapp.engine.tagging import end_tags
from webapp.engine.turns import end_turns
from webapp.engine.values import record


class Moment(Enum):
    FRESH_SCENE = auto()
    CONTINUING_SCENE = auto()
    REST = auto()
    NIGHT = auto()
    NEW_SESSION = auto()
    CHAPTER_END = auto()


def pass_time(draft: Draft, moment: Moment) -> None:
    in_play = [character for character in draft.characters.values() if not (character.benched or character.out_of_play)]
    for who in in_play:
        for waiting in who.waiting:
            draft.say(who, f"Still waiting for {who.name}: {waiting.label}.", "G3")
    for game in draft.table.book.games.values():
        game.on_clock(draft, moment, [who for who in in_play if who.part(game.part)])
    if moment in (Moment.FRESH_SCENE, Moment.CHAPTER_END):
        end_tags(draft, in_play, "scene")
    if moment is Moment.NEW_SESSION:
        end_tags(draft, in_play, "session")
    if moment in (Moment.FRESH_SCENE, Moment.REST, Moment.CHAPTER_END):
        end_turns(draft)


def _count(draft: Draft, **titles: str) -> None:
    """Each counter goes up by one, and takes the title that is given for it."""
    clock = draft.table.clock
    counted = {name: getattr(clock, name) + 1 for name in titles}
    advanced = replace(clock, **counted, titles=replace(clock.titles, **titles))
    draft.table = replace(draft.table, clock=advanced)


def _tell(draft: Draft, words: str, rest: str, rule: str, title: str = "", of: str = "It") -> None:
    draft.announce(f"{words}{rest}.", rule)
    if title:
        draft.steps.append(Echo(sentence(f"{of} has a title", title), rule, Audience.EVERYONE))
        joint = ": " if of == "It" else f". {of}: "
        draft.headline(None, TIME, f"{words}{rest}{joint}{title}", title)
    else:
        draft.headline(None, TIME, words + rest, words)


@record
class ClockMove(Move):
    gm_only: ClassVar[bool] = True


@record
class Beginning(ClockMove):
    title: Title = ""
    """R5: for the scene, the session or the chapter that it begins."""


@record
class Scene(Beginning):
    do: ClassVar[str] = "scene"
    continuing: bool = False

    def apply(self, draft: Draft) -> None:
        _count(draft, scene=self.title)
        scene = f"Scene {draft.table.clock.scene}"
        if self.continuing:
            _tell(draft, scene, " carries the same conflict to a new place", "C2", self.title)
        else:
            _tell(draft, f"{scene} begins", " afresh", "C1", self.title)
        pass_time(draft, Moment.CONTINUING_SCENE if self.continuing else Moment.FRESH_SCENE)


@record
class Rest(ClockMove):
    do: ClassVar[str] = "rest"

    def apply(self, draft: Draft) -> None:
        _tell(draft, "Everyone rests", "", "C3")
        pass_time(draft, Moment.REST)


@record
class Night(ClockMove):
    do: ClassVar[str] = "night"

    def apply(self, draft: Draft) -> None:
        _tell(draft, "A night passes", "", "C4")
        pass_time(draft, Moment.NIGHT)


@record
class NewSession(Beginning):
    do: ClassVar[str] = "new_session"

    def apply(self, draft: Draft) -> None:
        _count(draft, session=self.title)
        _tell(draft, f"Session {draft.table.clock.session} begins", "", "C5", self.title)
        pass_time(draft, Moment.NEW_SESSION)


@record
class EndChapter(Beginning):
    do: ClassVar[str] = "end_chapter"

    def apply(self, draft: Draft) -> None:
        chapter = draft.table.clock.chapter
        _tell(draft, f"Chapter {chapter} ends", "", "C6", self.title, of=f"Chapter {chapter + 1}")
        _count(draft, chapter=self.title, scene="")
        pass_time(draft, Moment.CHAPTER_END)
