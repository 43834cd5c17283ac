"""An entry in one line, for where its steps do not all fit."""

from collections.abc import Sequence

from webapp.engine.steps import Step
from webapp.play.undo.planning import UNDONE

_TURNING_POINTS = ("T8", "M12", "P4", "P7")
_ASIDES = ("", "G5", "M6", "P2", "P6")


def _concerned(told: Sequence[Step]) -> set[str]:
    return {id for step in told for id in step.reveals[:1] or step.names}


def headline(told: Sequence[Step]) -> Step:
    """A move of the whole table; or else someone going down or coming back; or else the last result."""
    if not _concerned(told[:1]) and len(_concerned(told)) != 1:
        return told[0]
    turning_points = (step for step in reversed(told) if step.rule in _TURNING_POINTS)
    results = (step for step in reversed(told) if step.rule not in _ASIDES)
    return next(turning_points, None) or next(results, told[0])


def summary(told: Sequence[Step]) -> str:
    main = headline(told)
    count = len(_concerned(told))
    return f"{count} characters, among them: {main.text}" if count > 1 and _concerned([main]) else main.text


def undo_word(told: Sequence[Step]) -> str:
    return "Redo" if told[0].rule == "G7" and told[0].text.startswith(UNDONE) else "Undo"
