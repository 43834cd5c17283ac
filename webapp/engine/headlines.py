"""What happened, in a GM's words. An action's steps say why."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from webapp.engine.steps import Step


@dataclass(frozen=True)
class Happening:
    """A kind of headline or scar. The key is stored in logs and files, so it never changes."""

    key: str
    icon: str
    tone: Literal["bad", "good", "cool", "plain"] = "plain"
    label: str = ""
    """What to call a scar of this kind, where its name does not say."""
    is_news: bool = True
    """Whether every screen at the table shows it."""
    is_remembered: bool = False
    """Whether a session's recap has it."""


HIT = Happening("hit", "swords", is_news=False)
WAITS = Happening("waits", "clock", is_news=False)
WAITS_FOR = "waits for "
"""How the strong words of such a headline begin. A name follows."""
HEALING = Happening("healing", "heart-plus", "good", is_news=False)
FALL = Happening("fall", "skull", "bad", is_remembered=True)
DEATH = Happening("death", "skull", "bad", is_remembered=True)
RETURN = Happening("return", "sunrise", "good", is_remembered=True)
ENTRANCE = Happening("entrance", "log-in", is_remembered=True)
TIME = Happening("time", "hourglass")
TURN = Happening("turn", "chevron-right", is_news=False)
DICE = Happening("dice", "dices", is_news=False)
UNDONE = Happening("undone", "undo-2")
OTHER = Happening("other", "feather", is_news=False)
HAPPENINGS = (HIT, WAITS, HEALING, FALL, DEATH, RETURN, ENTRANCE, TIME, TURN, DICE, UNDONE, OTHER)


@dataclass(frozen=True, kw_only=True)
class Headline(Step):
    """It has an audience as any step has, and is kept apart from the steps."""

    kind: str
    strong: str = ""
    """The words in its text that stand out."""
    data: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """For one that is drawn, such as a roll: the key of the `game` that draws it, a `title`, and whatever that game
    needs, as JSON. Its `roll`, if it has one, is what the API gives. Plain dice belong to no game, and only the shared
    screen draws them."""


def roll_in(headlines: Iterable[Headline]) -> Headline | None:
    return next((each for each in headlines if "roll" in each.data), None)
