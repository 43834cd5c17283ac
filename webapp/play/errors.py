"""Refusals that come from who is asking and when, and not from the rules."""

from typing import Any

from webapp.engine.refusal import Overtaken, Refusal
from webapp.engine.steps import Step


class Unseated(Exception):
    """The key opens no seat here. A table that does not exist looks the same."""


class TooMany(Refusal):
    """Too fast, or too many at once."""

    def __init__(self, message: str, retry_after: int = 5) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Blocked(Overtaken):
    """An undo that later entries stand in the way of."""

    def __init__(self, message: str, later: list[int], may_undo_all: bool, steps: tuple[Step, ...]) -> None:
        super().__init__(message, "G7")
        self.later, self.may_undo_all = later, may_undo_all
        self.steps = steps
        """The steps of undoing them together, if the seat may."""


class EditedMeanwhile(Overtaken):
    def __init__(self, theirs: dict[str, Any]) -> None:
        super().__init__("Someone else has changed that in the meantime.")
        self.for_scripts = f"Someone else has changed {', '.join(theirs)} in the meantime."
        self.theirs = theirs
