"""Everything that waits for someone's decision."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from typing import Any, cast

from webapp.engine.book import resolve
from webapp.engine.draft import Context, Outcome
from webapp.engine.refusal import Refusal
from webapp.engine.sheet import Character, Waiting
from webapp.engine.table import Table
from webapp.engine.waiting import Answer
from webapp.play import permissions
from webapp.play.perform import Preview
from webapp.play.visibility import Glimpse, View
from webapp.store.coercion import new_id

MOST_CARDS = 100
MOST_FORESEEN = 4


@dataclass(frozen=True)
class Prompt:
    waiting: Waiting
    may_dismiss: bool
    suggested: Preview | None = None
    """What the suggested answer would do, if the answer is this seat's to give."""
    after: Character | None = None
    """The character as that answer would leave them."""
    obstacle: str = ""
    """Why it cannot be answered just now."""

    @property
    def offer(self) -> Any:
        """What its game's rules give them to choose from, if anything."""
        return self.suggested.offers.get(self.after.id) if self.suggested and self.after else None


def landed(table: Table, who: Character, waiting: Waiting) -> Outcome | str:
    """What comes of the suggested answer, or why it is refused."""
    answer = cast(type[Answer], who.book.moves[Answer.do])(who=who.id, waiting=waiting.id, auto=True)
    try:
        return resolve(replace(table, characters=(who,)), answer, Context(new_id))
    except Refusal as refusal:
        return str(refusal)


def _landed_first(view: View, who: Character, waiting: Waiting) -> Outcome | str:
    if (key := (who.id, waiting.id)) not in view.landed:
        view.landed[key] = landed(view.table, who, waiting)
    return view.landed[key]


def foreseen(view: View, who: Character) -> Character:
    """The character as they would be if the first few things that wait were taken as suggested, one after another.

    It is worked out from the view alone, so it tells a seat nothing that the sheet does not.
    """
    if isinstance(who, Glimpse) or not who.waiting or who.out_of_play:
        return who
    after = who
    for waiting in islice((each for each in who.waiting if not each.gm_answers), MOST_FORESEEN):
        outcome = _landed_first(view, who, waiting) if after is who else landed(view.table, after, waiting)
        if isinstance(outcome, Outcome):
            after = outcome.table.character(who.id)
    return after


def _prompt(view: View, who: Character, waiting: Waiting) -> Prompt:
    may_dismiss = permissions.may_dismiss(view.seat, who, waiting)
    if not permissions.may_answer(view, who, waiting):
        return Prompt(waiting, may_dismiss)
    if isinstance(outcome := _landed_first(view, who, waiting), str):
        return Prompt(waiting, may_dismiss, obstacle=outcome)
    suggested = Preview(outcome.steps, outcome.offers, outcome.warning)
    return Prompt(waiting, may_dismiss, suggested, outcome.table.character(who.id))


def prompts_for(view: View, who: Character) -> list[Prompt]:
    """Those that the seat can answer come first."""
    prompts = (_prompt(view, who, waiting) for waiting in who.waiting if not who.out_of_play)
    return sorted(prompts, key=lambda prompt: not prompt.suggested)


def _rulings(who: Character) -> int:
    return sum(part.rulings_due for part in who.parts.values())


def waiting_for_gm(view: View, played: Collection[str]) -> Iterator[str]:
    """A key for each thing that only the GM can settle: what waits for the unplayed or for the GM, and rulings."""
    for who in (who for who in view.table.on_stage if not who.out_of_play):
        has_player = who.is_pc and who.id in played
        yield from (f"{who.id}/{each.id}" for each in who.waiting if not has_player or each.gm_answers)
        yield from (f"{who.id}#{number}" for number in range(_rulings(who)))


def first_to_prompt(view: View) -> tuple[list[Character], int]:
    """Those whose cards the dashboard has room for, and how many others have any."""
    due = [who for who in view.table.on_stage if not who.out_of_play and (who.waiting or _rulings(who))]
    cards = accumulate((len(who.waiting) + _rulings(who) for who in due), initial=0)
    shown = [who for who, before in zip(due, cards, strict=False) if before < MOST_CARDS]
    return shown, len(due) - len(shown)
