"""G9 and G10: who strikes, and whether the blow lands or waits."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from webapp.engine.action import Choice
from webapp.engine.draft import Draft
from webapp.engine.fields import Audience
from webapp.engine.headlines import HIT, Headline
from webapp.engine.refusal import Refusal
from webapp.engine.settings import Settings
from webapp.engine.sheet import FARING, Character, Part, Waiting
from webapp.engine.steps import Step

Blow = TypeVar("Blow", bound=Waiting)
FARES = "G10"
"""The rule of the step that says how a foe now fares, which no player's preview may hold."""


def able(draft: Draft, id: str, part: type[Part] | None = None) -> Character:
    """Someone who is about to act."""
    who = draft.in_play(id, part)
    if not who.can_act:
        raise Refusal(f"{who.name} is {who.states[0]}, and cannot act.", "G9")
    return who


def struck_by(blow: Blow, attacker: Character | None, weapon: str = "") -> Blow:
    return replace(blow, attacker=attacker.id, weapon=weapon) if attacker else blow


def tell_attack(draft: Draft, who: Character, blow: Waiting) -> None:
    """It names both, so only those who know of both are told."""
    if attacker := draft.characters.get(blow.attacker or ""):
        text = f"{attacker.name} attacks {who.name}{f' with {blow.weapon}' if blow.weapon else ''}"
        about = (attacker.id, who.id)
        draft.steps.append(Step(f"{text}.", "G9", Audience.NAME, about))
        if not any(each.data for each in draft.headlines):  # A roll's own headline has said so.
            draft.headlines.append(Headline(text, audience=Audience.NAME, about=about, kind=HIT.key))


def takes_hits_at_once(who: Character, settings: Settings) -> bool:
    """G10: whether a hit lands as suggested, without the GM being asked."""
    return settings.foes_take_hits and not who.is_pc


def lands_unasked(draft: Draft, who: Character) -> bool:
    return draft.is_held(who) and takes_hits_at_once(who, draft.settings)


def deliver(draft: Draft, who: Character, blow: Waiting, land: Callable[[Choice], None], choice: Choice | None) -> None:
    """Leave the blow for whoever must answer it, or have the game `land` it with the choice that came with it."""
    old = draft.replaced.get(who.id)
    if old and not blow.attacker:
        blow = replace(blow, attacker=old.attacker, weapon=old.weapon)
    tell_attack(draft, who, blow)
    if lands_unasked(draft, who):
        choice = who.book.choice(auto=True)
        if who.shown_to_players == "name":
            draft.mention(who, f"It lands on {who.name} at once.", "G3")
            draft.gm_undoes = True  # Or the undo would show what it had changed.
    elif draft.is_held(who) or (old and not (choice and choice.made)):
        draft.send(who, blow)
        return
    waiting = len(draft.characters[who.id].waiting)
    land(choice or who.book.choice())
    if len(draft.characters[who.id].waiting) <= waiting:
        draft.struck[who.id] = None


def tell_faring(draft: Draft) -> None:
    """All that players learn of a hit on a foe whom they know by name."""
    for who in map(draft.character, draft.struck if draft.settings.foes_take_hits else ()):
        if who.shown_to_players == "name":
            draft.mention(who, f"{who.name} is {who.faring}.", FARES)
            if who.faring in FARING:
                text = f"{who.name} is {who.faring}"
                draft.headlines.append(Headline(text, FARES, Audience.NAME, (who.id,), kind=HIT.key, strong=who.faring))
