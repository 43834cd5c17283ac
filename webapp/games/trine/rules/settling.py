"""T16: the GM sends a Hand's results as hits."""

from collections.abc import Iterable
from dataclasses import field
from typing import Annotated, ClassVar

from webapp.engine.action import Choice, Move
from webapp.engine.attacks import struck_by, takes_hits_at_once
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal
from webapp.engine.steps import Step
from webapp.engine.table import Table
from webapp.engine.values import MAX_CHARACTERS, Id, at_most, find, record
from webapp.games.trine.rules.damage import blow_of, strike
from webapp.games.trine.rules.hand import Hand, Result, Results, lay, open_hand
from webapp.games.trine.rules.part import Trine
from webapp.games.trine.rules.spread import SpreadChoice


def _stands(draft: Draft, hand: Hand, result: Result) -> bool:
    """An id that was never in the Hand, and is nobody's, is a slip."""
    if result.winner == result.loser:
        raise Refusal("A result needs two characters: nobody beats themselves.", "T16")
    ids = (result.winner, result.loser)
    both = [draft.characters.get(id) if find(hand.actors, id) else draft.character(id) for id in ids]
    return all(who and who.part(Trine) and not who.out_of_play for who in both)


def _send(draft: Draft, hand: Hand, result: Result, choice: Choice) -> None:
    winner, actor = draft.character(result.winner), find(hand.actors, result.winner)
    blow, weapon = blow_of(draft, result.deals), actor and find(Trine.of(winner).weapons, actor.weapon)
    name = weapon.name if weapon and weapon.amounts.keys() & blow.deals.keys() else ""
    strike(draft, draft.character(result.loser), struck_by(blow, winner, name), choice)


def usual_choices(table: Table, losers: Iterable[str]) -> dict[str, dict[str, bool]]:
    """G10: the `choices` with which the screens settle, so that foes who take hits at once take these too."""
    return {id: {"auto": True} for id in losers if takes_hits_at_once(table.character(id), table.settings)}


@record
class Settle(Move):
    do: ClassVar[str] = "settle"
    gm_only: ClassVar[bool] = True
    results: Results | None = None
    """In place of those that the cards suggest."""
    auto: bool = False
    choices: Annotated[dict[Id, Choice], at_most(MAX_CHARACTERS)] = field(default_factory=dict)
    """A separate choice for any of the losers."""

    def apply(self, draft: Draft) -> None:
        hand = open_hand(draft.table)
        if not hand.is_revealed:
            raise Refusal("The Hand cannot be settled until the bids are turned over.", "T16")
        lay(draft, None)
        draft.announce("The Hand is settled.", "T16")
        for result in hand.results if self.results is None else self.results:
            if _stands(draft, hand, result):
                _send(draft, hand, result, self.choices.get(result.loser) or SpreadChoice(auto=self.auto))
            else:
                draft.steps.append(Step("A result is passed over, as it names someone who has left play.", "T14"))
