"""T14: choosing face down. No step here may say what was chosen, not even to whoever chose it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from webapp.engine.action import OnGroup
from webapp.engine.draft import Draft
from webapp.engine.refusal import Refusal, refuse_if
from webapp.engine.sheet import Character
from webapp.engine.values import T, find, record
from webapp.games.trine.rules.conflict import drop, why_not_an_actor
from webapp.games.trine.rules.hand import Actor, Cards, Commitment, Hand, hand_at, lay, open_hand
from webapp.games.trine.rules.house_rules import house
from webapp.games.trine.rules.part import Trine
from webapp.games.trine.rules.reveals import reveal
from webapp.games.trine.rules.weapons import weapons_for


def _fault_in_aspect(hand: Hand, who: Character, cards: Cards) -> str | None:
    if cards.aspect is None or cards != Cards(aspect=cards.aspect, against=cards.against):
        return "The Aspects come first: choose an Aspect, and whom to go against."
    if cards.aspect not in Trine.of(who).playable_aspects:
        return f"{who.name} has no {cards.aspect.label} Attribute above 0 to play."
    if cards.against is None:
        return f"Say whom {who.name} goes against."
    if cards.against == who.id or not find(hand.actors, cards.against):
        return f"{who.name} must go against someone else who is in this Hand."
    return None


def _fault_in_bid(actor: Actor, who: Character, cards: Cards) -> str | None:
    trine, attribute = Trine.of(who), cards.attribute
    assert actor.aspect
    if cards.aspect or cards.against or attribute is None or cards.bid is None:
        return "The Aspects have been revealed: now choose an Attribute and a bid."
    if attribute.aspect != actor.aspect:
        return f"{who.name} played {actor.aspect.label}, and {attribute.label} is not one of its Attributes."
    if not trine.current(attribute):
        return f"{who.name} has no {attribute.label} left to play."
    if cards.bid > (most := trine.bid(attribute) or 0):
        score = trine.score(actor.aspect)
        cause = f"the {actor.aspect.label} score is {score}" if most == score else "no more tokens are unspent"
        return f"{who.name} can bid at most {most} {attribute.label}, not {cards.bid}: {cause}."
    if cards.wildcard and not trine.wildcards_left:
        return f"{who.name} has no Wildcard left."
    if cards.weapon and not find(trine.weapons, cards.weapon):
        return f"{who.name} has no such weapon."
    return None


def _fault(hand: Hand, actor: Actor, who: Character, cards: Cards) -> str | None:
    return _fault_in_aspect(hand, who, cards) if hand.stage == "aspects" else _fault_in_bid(actor, who, cards)


def _cards_of(holder: Cards) -> Cards:
    return Cards(**{name: getattr(holder, name) for name in vars(Cards())})


def _any_of(draft: Draft, options: Sequence[T]) -> T:
    return options[draft.roll(len(options)) - 1]


def _at_random(draft: Draft, hand: Hand, actor: Actor) -> Cards:
    who = draft.character(actor.id)
    trine = Trine.of(who)
    if actor.aspect is None:
        others = [draft.character(each.id) for each in hand.actors if each.id != who.id]
        against = _any_of(draft, [each for each in others if each.kind != who.kind] or others)
        return Cards(aspect=_any_of(draft, trine.playable_aspects), against=against.id)
    attribute = _any_of(draft, trine.playable(actor.aspect))
    weapons = weapons_for(trine, actor.aspect, house(draft))
    return Cards(attribute=attribute, bid=trine.bid(attribute), weapon=_any_of(draft, weapons).id if weapons else None)


def _sealed(draft: Draft, actor: Actor, cards: Cards) -> Actor:
    given: dict[str, Any] = vars(cards)
    if cards.attribute:
        given = given | {"wildcard": bool(cards.wildcard), "extra": cards.extra or 0}
    return replace(actor, ready=True, sealed=Commitment(id=draft.context.new_id(), seat=draft.context.sender, **given))


@record
class Commit(Cards, OnGroup):
    do: ClassVar[str] = "commit"
    is_passing: ClassVar[bool] = True
    auto: bool = False

    def _chosen(self, hand: Hand, actor: Actor, who: Character) -> Cards:
        cards = _cards_of(self)
        if hand.stage == "aspects" and len(hand.actors) == 2 and not cards.against:
            cards = replace(cards, against=next(each.id for each in hand.actors if each.id != who.id))
        refuse_if(_fault(hand, actor, who, cards), "T14")
        return cards

    def apply(self, draft: Draft) -> None:
        hand = open_hand(draft.table)
        if hand.is_revealed:
            raise Refusal("All the cards are on the table, and the GM has yet to settle the Hand.", "T14")
        if self.auto and _cards_of(self) != Cards():
            raise Refusal("Either choose the cards or leave them to “auto”, and not both.", "T14")
        if not self.auto and len(self.who) > 1:
            raise Refusal("Choose for one character at a time, or for several with “auto”.", "T14")
        actors, chosen = {actor.id: actor for actor in hand.actors}, {}
        for who in self.each(draft, Trine):
            if not (actor := actors.get(who.id)):
                raise Refusal(f"{who.name} is not in this Hand.", "T14")
            chosen[who.id] = None if self.auto else self._chosen(hand, actor, who)
            draft.mention(who, f"{who.name} {'chooses again' if actor.ready else 'is ready'}.", "T14")
        is_last = chosen.keys() >= set(hand.awaited)
        if is_last or self.auto:
            draft.stop_preview(f"The cards are {'turned over' if is_last else 'drawn'} when this is applied.")
        for id, cards in chosen.items():
            actors[id] = _sealed(draft, actors[id], cards or _at_random(draft, hand, actors[id]))
        hand = replace(hand, actors=tuple(actors.values()))
        lay(draft, reveal(draft, hand) if is_last else hand)


def _can_play_on(actor: Actor, who: Character | None) -> bool:
    if who is None or why_not_an_actor(who):
        return False
    return actor.aspect is None or actor.aspect in Trine.of(who).playable_aspects


def _still_standing(draft: Draft, hand: Hand, actor: Actor) -> Actor:
    who = draft.character(actor.id)
    if not (actor.sealed and _fault(hand, actor, who, _cards_of(actor.sealed))):
        return actor
    draft.mention(who, f"{who.name}'s card can no longer be played, and is withdrawn.", "T14")
    return replace(actor, ready=False, sealed=None)


def upkeep(draft: Draft) -> None:
    """The Hand follows its actors, whatever has changed them."""
    if not (hand := hand_at(draft.table)) or hand.is_revealed:
        return
    if not all(_can_play_on(actor, draft.characters.get(actor.id)) for actor in hand.actors):
        drop(draft, ", as someone in it can no longer play")
    elif (actors := tuple(_still_standing(draft, hand, actor) for actor in hand.actors)) != hand.actors:
        lay(draft, replace(hand, actors=actors))
