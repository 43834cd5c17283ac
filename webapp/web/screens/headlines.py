"""An entry in one line, for where its steps do not all fit."""

from collections.abc import Sequence

from webapp.engine.steps import Step
from webapp.web.http.access import host


def _concerned(told: Sequence[Step]) -> set[str]:
    return {id for step in told for id in step.reveals[:1] or step.about}


def headline(told: Sequence[Step]) -> Step:
    """A move of the whole table; or else someone going down or coming back; or else the last result."""
    if not _concerned(told[:1]) and len(_concerned(told)) != 1:
        return told[0]
    book = host().book
    turning_points = (step for step in reversed(told) if step.rule in book.rules("turning_points"))
    results = (step for step in reversed(told) if step.rule not in {"", "G5", *book.rules("asides")})
    return next(turning_points, None) or next(results, told[0])


def summary(told: Sequence[Step]) -> str:
    main = headline(told)
    count = len(_concerned(told))
    return f"{count} characters, among them: {main.text}" if count > 1 and _concerned([main]) else main.text
