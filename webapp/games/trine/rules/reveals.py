"""T14 and T16: turning the cards over. Players are told only what is on them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from webapp.engine.draft import Draft
from webapp.engine.fields import Audience
from webapp.engine.headlines import Headline
from webapp.engine.seals import opened
from webapp.engine.steps import Step, counted, listed, titled
from webapp.engine.values import find
from webapp.games.trine.rules.conflict import CARDS
from webapp.games.trine.rules.damage_types import in_words
from webapp.games.trine.rules.hand import Actor, Hand, Result
from webapp.games.trine.rules.house_rules import house
from webapp.games.trine.rules.meetings import Meeting, Side, damage_by, meetings
from webapp.games.trine.rules.part import Trine, Weapon

MOST_DRAWN = 12
MOST_TOLD = 2
"""More results than this are too long for a headline."""
MOST_LISTED = 6
"""Up to this many are then listed under the cards."""


def _tell(draft: Draft, text: str, rule: str, *ids: str) -> None:
    draft.steps.append(Step(text, rule, Audience.NAME, ids))


def _name(draft: Draft, id: str | None) -> str:
    return draft.character(id or "").name


def _weapon(draft: Draft, actor: Actor) -> Weapon | None:
    return find(Trine.of(draft.character(actor.id)).weapons, actor.weapon)


def _headline(draft: Draft, hand: Hand, title: str, text: str, strong: str, wins: Sequence[str] = ()) -> None:
    """It names every actor, so players lose it if one of them is hidden later."""
    cards: list[dict[str, Any]] = [
        {name: value for name, value in vars(actor).items() if name not in ("ready", "sealed")}
        | {"name": _name(draft, actor.id), "weapon": weapon.name if (weapon := _weapon(draft, actor)) else None}
        for actor in hand.actors[:MOST_DRAWN]
    ]
    data = {"game": Trine.key, "title": title, "stakes": hand.stakes, "cards": cards, "wins": list(wins)}
    data |= {"more": len(hand.actors) - len(cards), "winners": [each.winner for each in hand.results[:MOST_DRAWN]]}
    about = tuple(actor.id for actor in hand.actors)
    draft.headlines.append(Headline(text, "", Audience.NAME, about, kind=CARDS.key, strong=strong, data=data))


def _aspects(draft: Draft, hand: Hand) -> Hand:
    draft.announce("The Aspects are turned over.", "T14")
    for actor in hand.actors:
        assert actor.aspect and actor.against
        text = f"{_name(draft, actor.id)} plays {actor.aspect.label} against {_name(draft, actor.against)}."
        _tell(draft, text, "T14", actor.id, actor.against)
    plays = [f"{_name(draft, each.id)} plays {titled(each.aspect or '')}" for each in hand.actors]
    _headline(draft, hand, "The Aspects", listed(plays) if len(plays) == 2 else "The Aspects are turned over", "")
    return replace(hand, stage="bids", actors=tuple(replace(actor, ready=False) for actor in hand.actors))


def _spend(draft: Draft, actor: Actor) -> None:
    who, attribute, weapon = draft.character(actor.id), actor.attribute, _weapon(draft, actor)
    assert attribute and actor.bid is not None
    more = ["a Wildcard"] * bool(actor.wildcard) + [f"{actor.extra} extra"] * bool(actor.extra)
    more += [weapon.name] if weapon else []
    draft.mention(who, f"{who.name} bids {actor.bid} {attribute.label}{f', with {listed(more)}' * bool(more)}.", "T14")
    if actor.bid or actor.wildcard:
        trine = Trine.of(who)
        spent = trine.spent | {attribute: trine.spent[attribute] + actor.bid}
        who = draft.change_part(who, Trine, spent=spent, wildcards_used=trine.wildcards_used + bool(actor.wildcard))
        left = counted(Trine.of(who).unspent(attribute), f"{attribute.label} token")
        draft.say(who, f"That leaves {who.name} {left} unspent.", "T13")


def _sum(draft: Draft, side: Side) -> str:
    return f"{_name(draft, side.actor.id)} has {side.reckoning}"


def _result(draft: Draft, stakes: int, meeting: Meeting) -> Result | None:
    winner, loser = meeting.ahead.actor, meeting.behind.actor
    _tell(draft, f"{_sum(draft, meeting.ahead)}, and {_sum(draft, meeting.behind)}.", "T16", winner.id, loser.id)
    if meeting.is_tie:
        _tell(draft, "That is a tie, which hurts nobody.", "T16", winner.id, loser.id)
        return None
    deals = damage_by(winner, Trine.of(draft.character(winner.id)), stakes, house(draft))
    text = f"{_name(draft, winner.id)} beats {_name(draft, loser.id)}, for {in_words(deals)} damage."
    _tell(draft, text, "T16", winner.id, loser.id)
    return Result(winner=winner.id, loser=loser.id, deals=deals)


def _bids(draft: Draft, hand: Hand) -> Hand:
    draft.announce("The bids are turned over.", "T14")
    for actor in hand.actors:
        _spend(draft, actor)
    results = tuple(filter(None, (_result(draft, hand.stakes, each) for each in meetings(hand))))
    hand = replace(hand, stage="outcome", results=results)
    wins = [f"{_name(draft, each.winner)} beats {_name(draft, each.loser)}" for each in results]
    text = "The bids are turned over" if results[MOST_TOLD:] else listed(wins) if wins else "The Hand is a tie"
    strong = "beats" if len(wins) == 1 else "" if wins else "a tie"
    _headline(draft, hand, "The bids", text, strong, wins if MOST_TOLD < len(wins) <= MOST_LISTED else ())
    return hand


def reveal(draft: Draft, hand: Hand) -> Hand:
    draft.gm_undoes = True
    return (_aspects if hand.stage == "aspects" else _bids)(
        draft, replace(hand, actors=tuple(map(opened, hand.actors)))
    )
