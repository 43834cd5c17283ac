"""T14: a Hand as it lies on the table."""

from collections.abc import Container
from dataclasses import replace
from typing import Annotated, Literal

from webapp.engine.draft import Draft
from webapp.engine.fields import Fact, Public, Sealed
from webapp.engine.refusal import Refusal
from webapp.engine.seals import Seal
from webapp.engine.table import Table
from webapp.engine.values import MAX_CHARACTERS, Id, at_most, between, record
from webapp.games.trine.rules.attributes import Aspect, Attribute
from webapp.games.trine.rules.part import Deals, Points

MOST_STAKES = 5
MOST_EXTRA = 99
Stakes = Annotated[int, between(1, MOST_STAKES)]
Extra = Annotated[int, between(0, MOST_EXTRA)]


@record
class Cards:
    """What one actor plays. The first stage fills the first two, and the second the rest."""

    aspect: Public[Aspect | None] = None
    against: Public[Id | None] = None
    attribute: Public[Attribute | None] = None
    bid: Public[Points | None] = None
    wildcard: Public[bool | None] = None
    extra: Public[Extra | None] = None
    weapon: Public[Id | None] = None


@record
class Commitment(Cards, Seal):
    """One stage's cards, face down."""


@record
class Seated:
    id: Public[Id]
    ready: Public[bool] = False


@record
class Actor(Cards, Seated):
    """Its own cards are those that have been revealed."""

    sealed: Sealed[Commitment | None] = None


@record
class Result:
    winner: Public[Id]
    loser: Public[Id]
    deals: Public[Deals]


Results = Annotated[tuple[Result, ...], at_most(MAX_CHARACTERS)]


@record
class Hand:
    stakes: Public[Stakes] = 1
    stage: Public[Literal["aspects", "bids", "outcome"]] = "aspects"
    actors: Public[Annotated[tuple[Actor, ...], at_most(MAX_CHARACTERS), Fact(itemised=True, holds_seals=True)]] = ()
    results: Public[Results] = ()

    @property
    def is_revealed(self) -> bool:
        return self.stage == "outcome"

    @property
    def awaited(self) -> list[str]:
        """Those who have yet to commit."""
        return [actor.id for actor in self.actors if not actor.ready]


@record
class WithHand(Table):
    hand: Public[Annotated[Hand | None, Fact(by_moves=True)]] = None


def hand_at(table: Table) -> Hand | None:
    return WithHand.of(table).hand


def with_hand(table: Table, hand: Hand | None) -> Table:
    return replace(WithHand.of(table), hand=hand)


def open_hand(table: Table) -> Hand:
    if hand := hand_at(table):
        return hand
    raise Refusal("No Hand is being played.", "T14")


def lay(draft: Draft, hand: Hand | None) -> None:
    draft.table = with_hand(draft.table, hand)


def knowing_only(table: Table, ids: Container[str]) -> Table:
    """After the second reveal, an actor may be hidden or deleted while the Hand is still on the table."""
    if not (hand := hand_at(table)) or all(actor.id in ids for actor in hand.actors):
        return table
    actors = (each if each.against in ids else replace(each, against=None) for each in hand.actors if each.id in ids)
    results = (each for each in hand.results if each.winner in ids and each.loser in ids)
    return with_hand(table, replace(hand, actors=tuple(actors), results=tuple(results)))
