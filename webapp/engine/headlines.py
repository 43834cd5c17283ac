"""What happened, in a GM's words. An action's steps say why."""

from dataclasses import dataclass
from typing import Literal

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


HIT = Happening("hit", "swords", is_news=False)
WAITS = Happening("waits", "clock", is_news=False)
HEALING = Happening("healing", "heart-plus", "good", is_news=False)
FALL = Happening("fall", "skull", "bad")
DEATH = Happening("death", "skull", "bad")
RETURN = Happening("return", "sunrise", "good")
TIME = Happening("time", "hourglass")
UNDONE = Happening("undone", "undo-2")
OTHER = Happening("other", "feather", is_news=False)
HAPPENINGS = (HIT, WAITS, HEALING, FALL, DEATH, RETURN, TIME, UNDONE, OTHER)


@dataclass(frozen=True, kw_only=True)
class Headline(Step):
    """It has an audience as any step has, and is kept apart from the steps."""

    kind: str
    strong: str = ""
    """The words in its text that stand out."""
