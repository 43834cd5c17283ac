"""An entry in a line or a few, and the log with its hand edits folded away."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from webapp.engine.action import Action
from webapp.engine.attacks import FARES
from webapp.engine.headlines import OTHER, WAITS, WAITS_FOR, Happening, Headline
from webapp.engine.steps import Step, counted, listed
from webapp.engine.text import isolated
from webapp.play.actions import actions_in
from webapp.play.log import Line
from webapp.play.visibility import View
from webapp.web.http.access import host

MOST_HEADLINES = 3
MOST_NAMED = 5
LATELY_READ = 12


@dataclass(frozen=True)
class Said:
    """One line, cut where its strong words begin and end."""

    kind: Happening
    before: str
    strong: str = ""
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.strong + self.after


@dataclass(frozen=True)
class Account:
    lines: list[Said]
    """What matters most comes first."""
    more: int
    """How many headlines there was no room for."""
    why: Sequence[Step]
    """Empty if the lines say it all."""
    subject: str
    """The id of the character whom the first line is about, if any."""
    drawn: Headline | None
    """The first that its game draws, such as a roll."""

    @property
    def lead(self) -> Said:
        return self.lines[0]

    @property
    def shortened(self) -> "Account":
        """A roll, and the one thing that came of it that matters most."""
        if not self.drawn:
            return self
        rest = self.lines[1:]
        return replace(
            self, lines=[self.lead, *([line for line in rest if line.kind.is_news][:1] or rest[-1:])], more=0
        )


def is_news(headline: Headline) -> bool:
    return host().book.happening(headline.kind).is_news


def said(headline: Headline) -> Said:
    kind, text = host().book.happening(headline.kind), headline.text
    text += "" if text.rstrip("”\u2069").endswith((".", "!", "?", "…")) else "."
    strong = headline.strong if headline.strong in text else isolated(headline.strong)
    return Said(kind, *text.rpartition(strong)) if strong and strong in text else Said(kind, text)


def _waits_joined(headlines: Iterable[Headline]) -> Iterator[Headline]:
    """The same thing waiting for several people is one line."""
    alike: dict[object, list[Headline]] = {}
    for each in headlines:
        alike.setdefault(each.text.removesuffix(each.strong) if each.kind == WAITS.key else id(each), []).append(each)
    for first, *others in alike.values():
        if others:
            names = list(dict.fromkeys(each.strong.removeprefix(WAITS_FOR) for each in (first, *others)))
            strong = WAITS_FOR + (listed(names) if len(names) <= MOST_NAMED else counted(len(names), "character"))
            first = replace(first, text=first.text.removesuffix(first.strong) + strong, strong=strong)
        yield first


def account_of(steps: Sequence[Step], headlines: Sequence[Headline]) -> Account | None:
    """With no headline, the first step says what was done, and for one character the last says what came of it."""
    if not (headlines or steps):
        return None
    # Whoever is told what a hit did to a sheet needs no word for how its owner fares.
    exact = {each.reveals for each in headlines}
    needed = (each for each in headlines if each.rule != FARES or each.about not in exact)
    ranked = sorted(_waits_joined(needed), key=lambda each: (not each.data, not is_news(each)))
    subject = next(iter((ranked or steps)[0].about), "")
    if ranked:
        lines = list(map(said, ranked[:MOST_HEADLINES]))
    else:
        ends = (steps[0], steps[-1]) if steps[0].about == steps[-1].about else steps[:1]
        lines = [Said(OTHER, text) for text in dict.fromkeys(step.text for step in ends)]
    texts = {line.text for line in lines}
    why = () if all(step.text in texts for step in steps) else steps
    drawn = next((each for each in ranked if each.data), None)
    return Account(lines, max(0, len(ranked) - MOST_HEADLINES), why, subject, drawn)


@dataclass(frozen=True)
class Run:
    """One entry, or several quiet ones that came one after another. Newest first."""

    lines: list[Line]
    is_quiet: bool

    @property
    def to_undo(self) -> Line | None:
        return next((line for line in self.lines if line.may_undo and not line.undone), None)

    def names(self, view: View) -> list[str]:
        ids = dict.fromkeys(id for line in self.lines for step in line.steps[:1] for id in step.about)
        return [who.name for id in ids if (who := view.find(id))]


def runs_in(lines: Sequence[Line]) -> Iterator[Run]:
    actions = actions_in(host().book)
    for is_quiet, group in groupby(
        lines, lambda line: actions.get(line.action, Action).is_quiet and not line.headlines
    ):
        run = list(group)
        yield from [Run(run, True)] if is_quiet else (Run([line], False) for line in run)
