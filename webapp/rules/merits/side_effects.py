"""M6: what a hit does besides marking boxes."""

from webapp.rules.merits.part import WaitingHarm
from webapp.rules.merits.resistance import Defences
from webapp.rules.merits.tracks import change_merits, merits_of
from webapp.rules.settings import Settings
from webapp.rules.sheet import Character
from webapp.rules.steps import sentence
from webapp.rules.turn import Turn
from webapp.rules.values import match_key, spelt_as_in

THAWING = frozenset({"flame", "bludgeoning", "blast"})
WITH_SIDE_EFFECT = frozenset({"acidic", "blast", "bludgeoning", "cold", "hacking"})
GAME_EFFECTS = frozenset({"frozen", "brutalized"})
"""The game's own lasting side-effects. One that the GM names may be any kind of word."""


def lasting_effects(settings: Settings) -> list[str]:
    written = (kind.side_effect for kind in settings.harm_types)
    return [*sorted(GAME_EFFECTS), *(each.name for each in written if each and each.lasting)]


def meaning(effect: str, who: Character, settings: Settings) -> str:
    """What a lasting side-effect does to this character."""
    if effect == "frozen":
        return "stuck fast"
    if effect == "brutalized":
        return "1 cut on their next action" if who.is_pc else "+1 aspect to whoever opposes their next action"
    written = (kind.side_effect for kind in settings.harm_types)
    return next((each.text for each in written if each and match_key(each.name) == match_key(effect)), "")


def end_effect(turn: Turn, who: Character, effect: str, lead: str = "") -> None:
    merits = merits_of(turn.characters[who.id])
    notes = {name: note for name, note in merits.effect_notes.items() if name != effect}
    change_merits(turn, who, effects=tuple(e for e in merits.effects if e != effect), effect_notes=notes)
    over = f"is no longer {effect}" if effect in GAME_EFFECTS else f"is rid of the side-effect “{effect}”"
    turn.say(who, f"{lead}{who.name} {over}.", "M6")


def follow(turn: Turn, who: Character, hit: WaitingHarm, before: Defences) -> None:
    """Thawing, and then the side-effect of each type that was not resisted before the hit."""
    if "frozen" in merits_of(who).effects and THAWING.intersection(hit.types):
        end_effect(turn, who, "frozen", "The hit breaks the ice: ")
    written = {match_key(kind.name) for kind in turn.settings.harm_types if kind.side_effect}
    for name in hit.types if hit.six else ():
        if name not in before.resists:
            _side_effect(turn, who, name, hit, before)
        elif match_key(name) in (WITH_SIDE_EFFECT - {"blast"}) | written:
            turn.say(who, f"{who.name} resists {name}, so it has no side-effect.", "M6")


def _side_effect(turn: Turn, who: Character, name: str, hit: WaitingHarm, before: Defences) -> None:
    if name == "bludgeoning":
        turn.say(who, f"Knockback: {who.name} is shoved to somewhere nearby.", "M6")
    elif name == "cold":
        _start_effect(turn, who, "frozen", hit.note)
    elif name == "hacking":
        _start_effect(turn, who, "brutalized")
    elif name == "acidic" and hit.strip:
        _strip(turn, who, hit.strip, before)
    for kind in turn.settings.harm_types:
        if (effect := kind.side_effect) and match_key(kind.name) == match_key(name):
            if effect.lasting:
                _start_effect(turn, who, effect.name)
            else:
                turn.say(who, sentence(f"{who.name} suffers the side-effect “{effect.name}”", effect.text), "M6")


def _start_effect(turn: Turn, who: Character, effect: str, note: str = "") -> None:
    merits = merits_of(turn.characters[who.id])
    effect, notes = spelt_as_in(merits.effects, effect) or effect, dict(merits.effect_notes)
    if note:
        notes[effect] = "; ".join(filter(None, (notes.get(effect), note)))
    change_merits(turn, who, effects=tuple(dict.fromkeys((*merits.effects, effect))), effect_notes=notes)
    details = ", ".join(filter(None, (meaning(effect, who, turn.settings), note)))
    still = "still " if effect in merits.effects else ""
    state = f"is {still}{effect}" if effect in GAME_EFFECTS else f"{still}has the lasting side-effect “{effect}”"
    turn.say(who, sentence(f"{who.name} {state}", details), "M6")


def _strip(turn: Turn, who: Character, resistance: str, before: Defences) -> None:
    if resistance not in before.resists:
        turn.say(who, f"{who.name} has no resistance to {resistance} for the acid to strip.", "M6")
        return
    change_merits(turn, who, stripped=(*merits_of(who).stripped, resistance))
    turn.say(who, f"The acid strips {who.name}'s resistance to {resistance} for this scene.", "M6")
